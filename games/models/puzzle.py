from django.db import models
from django.urls import reverse

from accounts.models import User
from games.models.engine_work import StoredPosition


class Puzzle(StoredPosition):
    """A position in which the side to move has a proved win."""

    id = models.CharField(primary_key=True, max_length=12, help_text="A digest of the position.")
    length = models.PositiveSmallIntegerField(help_text="The winner's moves, with the five.")
    solution = models.TextField(help_text="One winning line, separated by spaces.")
    listed = models.BooleanField(help_text="Offered to everyone: it is from no private game.")
    game = models.ForeignKey("Game", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["listed", "length", "id"], name="puzzles_by_length")]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])


class Attempt(models.Model):
    """How far a player has got with a puzzle."""

    user = models.ForeignKey(User, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    line = models.TextField(blank=True, help_text="A row for each line that the defence played.")
    slips = models.PositiveIntegerField(default=0, help_text="Wrong moves and looks at the answer.")
    solved_at = models.DateTimeField(null=True, blank=True)
    missed_in = models.ForeignKey("Game", models.SET_NULL, null=True, blank=True, related_name="+")
    missed_in_import = models.ForeignKey(
        "ImportedGame", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    changed_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.user} at {self.puzzle_id}"

    @property
    def lines(self) -> list[list[str]]:
        """The moves after the puzzle's position, by both sides. The newest line is first."""
        return [row.split() for row in self.line.splitlines()]

    @lines.setter
    def lines(self, lines: list[list[str]]) -> None:
        self.line = "\n".join(" ".join(moves) for moves in lines)
