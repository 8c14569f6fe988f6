from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.labels import RULES
from games.models.terms import new_id


class ImportedGame(models.Model):
    """A game from a record file. It is no `Game`, so that nothing can count it in a score."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="imported_games")
    rule = models.CharField(max_length=12, choices=RULES)
    size = models.PositiveSmallIntegerField()
    line = models.TextField(blank=True, help_text="The moves, separated by spaces.")
    imported_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("imported_game", args=[self.id])

    @property
    def moves(self) -> list[str]:
        return self.line.split()
