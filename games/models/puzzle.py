from django.db import models
from django.urls import reverse

from accounts.models import User
from games.models.engine_work import StoredPosition
from games.rules.rating import Glicko


class Rated(models.Model):
    """Puzzles and those who solve them are rated against each other."""

    START = 1000.0

    rating = models.FloatField(default=START)
    deviation = models.FloatField(default=Glicko.deviation)
    volatility = models.FloatField(default=Glicko.volatility)

    class Meta:
        abstract = True

    @property
    def glicko(self) -> Glicko:
        return Glicko(self.rating, self.deviation, self.volatility)

    @glicko.setter
    def glicko(self, new: Glicko) -> None:
        self.rating, self.deviation, self.volatility = new.rating, new.deviation, new.volatility


class Puzzle(StoredPosition, Rated):
    """A position in which the side to move has a proved win, or only one defence."""

    class Goal(models.TextChoices):
        WIN = "win"
        DEFEND = "defend"

    id = models.CharField(primary_key=True, max_length=12, help_text="A digest of the position.")
    goal = models.CharField(max_length=6, choices=Goal, default=Goal.WIN.value)
    length = models.PositiveSmallIntegerField(help_text="The winner's moves, with the five.")
    solution = models.TextField(help_text="One winning line, separated by spaces.")
    themes = models.CharField(max_length=100, blank=True, help_text="Separated by spaces.")
    book = models.JSONField(null=True, blank=True, help_text="Moves that were judged in advance.")
    listed = models.BooleanField(help_text="Offered to everyone: it is from no private game.")
    game = models.ForeignKey("Game", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["listed", "length", "id"], name="puzzles_by_length"),
            models.Index(fields=["listed", "rating"], name="puzzles_by_rating"),
        ]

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
    hinted = models.BooleanField(default=False)
    solved_at = models.DateTimeField(null=True, blank=True)
    rating_change = models.FloatField(null=True, blank=True, help_text="If the first try counted.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="When a failed one comes back.")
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


class Solver(Rated):
    """The rating is `START` plus the changes in the person's attempts."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    best_run = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.user}: {self.rating:.0f}"


class SolvedDay(models.Model):
    """Someone solved the daily puzzle of this date, by their own calendar."""

    user = models.ForeignKey(User, models.CASCADE, related_name="solved_days", db_index=False)
    date = models.DateField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "date"], name="one_daily_puzzle")]

    def __str__(self) -> str:
        return f"{self.user} on {self.date}"


class Run(models.Model):
    """A person's latest timed run."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True)
    ends_at = models.DateTimeField()
    puzzles = models.JSONField(help_text="Their ids, the easiest first.")
    results = models.JSONField(default=list, help_text="Whether each so far was solved.")

    def __str__(self) -> str:
        return f"{self.user}: {sum(self.results)}"
