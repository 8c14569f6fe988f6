from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.labels import RULES
from games.models.terms import new_id
from games.records.judge import RecordBoard
from games.records.limits import MAX_NAME_LENGTH
from games.records.problems import Problem
from games.records.record import Draft, Record, flipped
from games.rules import Board, Rule
from games.rules.point import parse_move

_NAMES = ("black", "white", "event", "date", "copyright")
# The other notes come from a replay, and are made again by the next.
_NOTES_ON_THE_FILE = ("variations", "setup_as_moves", "setup_with_passes")


class ImportedGame(models.Model):
    """A game from a record file. It is no `Game`, so that nothing can count it in a score."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id, editable=False)
    owner = models.ForeignKey(User, models.CASCADE, related_name="imported_games")
    rule = models.CharField(max_length=12, choices=RULES)
    size = models.PositiveSmallIntegerField()
    line = models.TextField(blank=True, help_text="The moves, separated by spaces.")
    imported_at = models.DateTimeField(default=timezone.now)

    black = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    white = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    event = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    date = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="As written.")
    copyright = models.TextField(blank=True)
    comments = models.JSONField(default=dict, blank=True, help_text="By the count of moves.")
    notes = models.JSONField(default=list, blank=True, help_text="Codes with their details.")
    result = models.CharField(max_length=5, blank=True, help_text="A colour, draw, or unknown.")
    foul = models.CharField(max_length=3, blank=True, help_text="An illegal move after the line.")

    # What it takes to read the game again under another rule set or size.
    stated_result = models.CharField(max_length=5, blank=True)
    rows_from_top = models.BooleanField(default=False)
    refereed = models.BooleanField(default=False)

    fingerprint = models.CharField(max_length=64, blank=True, help_text="Tells a second import.")
    origin = models.CharField(
        max_length=64, blank=True, help_text="Tells its file's game, read in another encoding."
    )
    weight = models.PositiveIntegerField(default=0, help_text="Characters of comment.")
    explored = models.BooleanField(default=False, help_text="Cleared by a change to its play.")

    class Meta:
        indexes = [
            models.Index(fields=["owner", "-imported_at", "-id"], name="imports_by_owner"),
            models.Index(
                fields=["-imported_at"],
                condition=models.Q(explored=False),
                name="unexplored_imports",
            ),
            models.Index(fields=["owner", "fingerprint", "weight"], name="imports_by_fingerprint"),
            models.Index(fields=["owner", "origin"], name="imports_by_origin"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("imported_game", args=[self.id])

    @property
    def moves(self) -> list[str]:
        return self.line.split()

    @property
    def record(self) -> Record:
        return Record(
            **{name: getattr(self, name) for name in (*_NAMES, "size", "result", "foul")},
            rule=Rule(self.rule),
            moves=self.moves,
            comments={int(count): text for count, text in self.comments.items()},
            notes=[Problem(note["code"], note["details"]) for note in self.notes],
        )

    def draft(self) -> Draft:
        """The game as its file had it."""
        record = self.record
        moves = [parse_move(move) for move in record.listed_moves]
        return Draft(
            **{name: getattr(self, name) for name in (*_NAMES, "rows_from_top", "refereed")},
            moves=[flipped(move, self.size) for move in moves] if self.rows_from_top else moves,
            comments=record.comments,
            result=self.stated_result,
            unordered=record.moves_set_up,
            notes=[note for note in record.notes if note.code in _NOTES_ON_THE_FILE],
        )

    def board(self) -> Board:
        """The last position. Unlike a game played here, any rule set may have a pass in it."""
        board = RecordBoard(self.size, self.rule)
        for move in self.moves:
            board.play(move)
        return board
