from django.db import models

from accounts.models import User
from games.models.labels import COLOURS, RULES


class Score(models.Model):
    """A player's results with one colour under one rule set."""

    user = models.ForeignKey(User, models.CASCADE, related_name="scores", db_index=False)
    rule = models.CharField(max_length=12, choices=RULES)
    colour = models.CharField(max_length=5, choices=COLOURS)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "rule", "colour"], name="one_score")]

    def __str__(self) -> str:
        return f"{self.user} as {self.colour} in {self.rule}"


class Rivalry(models.Model):
    """A player's results against one opponent, as an audience may see them."""

    class Audience(models.TextChoices):
        PUBLIC = "public"
        # The two players, for whom their private games count too.
        PLAYERS = "players"

    user = models.ForeignKey(User, models.CASCADE, related_name="rivalries", db_index=False)
    opponent = models.ForeignKey(User, models.CASCADE, related_name="+")
    audience = models.CharField(max_length=7, choices=Audience)
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "rivalries"
        constraints = [
            models.UniqueConstraint(fields=["user", "opponent", "audience"], name="one_rivalry")
        ]
        indexes = [models.Index(fields=["user", "audience", "-games", "opponent"], name="rivals")]

    def __str__(self) -> str:
        return f"{self.user} against {self.opponent}"


class Streak(models.Model):
    """Wins in a row."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    current = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.user}: {self.current}"
