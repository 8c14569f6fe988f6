"""The engine's work outside live games. What is unfinished has a job in the queue."""

from django.db import models

from accounts.models import User
from games.models.labels import RULES
from games.models.terms import new_id
from games.rules.position import Position


class StoredPosition(models.Model):
    rule = models.CharField(max_length=12, choices=RULES)
    size = models.PositiveSmallIntegerField()
    line = models.TextField(blank=True, help_text="The moves, separated by spaces.")

    class Meta:
        abstract = True

    @property
    def position(self) -> Position:
        return Position(self.rule, self.size, tuple(self.line.split()))

    @position.setter
    def position(self, position: Position) -> None:
        self.rule, self.size, self.line = position.rule, position.size, " ".join(position.moves)


class Review(StoredPosition):
    asked_at = models.DateTimeField()
    game = models.OneToOneField("Game", models.CASCADE, null=True, blank=True)
    imported = models.OneToOneField("ImportedGame", models.CASCADE, null=True, blank=True)
    unjudged = models.PositiveSmallIntegerField(help_text="How many moves the opening rule shaped.")
    verdicts = models.JSONField(default=list, help_text="From the last position backwards.")

    def __str__(self) -> str:
        return f"Review of {self.game_id or self.imported_id}"

    @property
    def is_done(self) -> bool:
        return len(self.verdicts) > len(self.position.moves)


class Analysis(StoredPosition):
    """A question that someone is waiting on. Each person has one at a time."""

    class Kind(models.TextChoices):
        LINES = "lines"
        WIN = "win"
        DEFENCE = "defence"
        """To a pupil's move in a puzzle."""
        DEFENCES = "defences"

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    asked_at = models.DateTimeField()
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    puzzle = models.ForeignKey("Puzzle", models.CASCADE, null=True, blank=True, related_name="+")
    round = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of a search for lines that goes deeper each time."
    )
    answer = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "analyses"

    def __str__(self) -> str:
        return self.id
