from datetime import datetime, timedelta

from django.db import models

from accounts.models import User
from games.models.labels import RULES, Pace
from games.rules.rating import Glicko

# With this period, a settled rating turns provisional after about a year away.
RATING_PERIOD = timedelta(days=5)


class Rating(models.Model):
    """A player's Glicko-2 figures for one rule set and pace, as their last game left them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    rule = models.CharField(max_length=12, choices=RULES)
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.LIVE.value)
    rating = models.FloatField()
    deviation = models.FloatField()
    volatility = models.FloatField()
    games = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField()
    established_until = models.DateTimeField(help_text="When absence makes it provisional.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "rule", "pace"], name="one_rating_a_pace")
        ]
        indexes = [models.Index(fields=["rule", "pace", "-rating"], name="leaders")]

    def __str__(self) -> str:
        return f"{self.user} in {self.rule}"

    def as_of(self, now: datetime) -> Glicko:
        stored = Glicko(self.rating, self.deviation, self.volatility)
        return stored.after_absence((now - self.played_at) / RATING_PERIOD)
