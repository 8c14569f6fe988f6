"""What a player of slow games keeps beside them."""

import math
from datetime import timedelta

from django.db import models

from accounts.models import User


class Plan(models.Model):
    """One player's conditional moves and notes in one game. Nobody else ever sees them."""

    game = models.ForeignKey("Game", models.CASCADE, related_name="plans", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    lines = models.JSONField(
        default=list, blank=True, help_text="Each begins with the opponent's next move."
    )
    notes = models.TextField(blank=True)
    notes_version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_plan_a_player")]

    def __str__(self) -> str:
        return f"#{self.pk}"


class Vacation(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(help_text="Planned, or else when they came back early.")

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def days(self) -> int:
        """What it takes from the allowance. A day that has begun counts."""
        return math.ceil((self.ends_at - self.starts_at) / timedelta(days=1))
