from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from games.models.labels import COLOURS, UNSCORED, OfferKind, Reason
from games.models.terms import Terms
from games.rules import PASS, Colour
from games.rules.actions import Action
from games.rules.match import Match

_CHOICES = [f"choose:{colour}" for colour in Colour]
_FINISHED = Q(ended_at__isnull=False)
_RATED = Q(black_rating_after__isnull=False)


def _newest_first(name: str, *columns: str, only: Q | None = None) -> models.Index:
    return models.Index(fields=[*columns, "-ended_at", "-id"], condition=only, name=name)


class Game(Terms):
    table = models.ForeignKey("Table", models.PROTECT, related_name="games")
    # After a swap these are exchanged, so they always name the holders of the colours.
    black = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    white = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)

    line = models.TextField(blank=True, help_text="The live Move rows, separated by spaces.")
    given = models.PositiveSmallIntegerField(default=0, help_text="Moves set up, not played.")
    to_act = models.CharField(max_length=5, choices=COLOURS, default=Colour.BLACK.value)
    coached = models.BooleanField(default=False, help_text="The coach was turned on in it.")
    underway = models.BooleanField(default=False, help_text="It can no longer be aborted.")
    version = models.PositiveIntegerField(default=0)
    turn_id = models.PositiveIntegerField(default=0)

    turn_started_at = models.DateTimeField()
    black_ms = models.PositiveIntegerField(null=True, blank=True)
    white_ms = models.PositiveIntegerField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    warned = models.BooleanField(default=False, help_text="Of little time left, in this turn.")
    computer_due_at = models.DateTimeField(null=True, blank=True)

    winner = models.CharField(max_length=5, choices=COLOURS, blank=True)
    reason = models.CharField(max_length=12, choices=Reason, blank=True)
    black_rating_before = models.FloatField(null=True, blank=True)
    black_rating_after = models.FloatField(null=True, blank=True)
    white_rating_before = models.FloatField(null=True, blank=True)
    white_rating_after = models.FloatField(null=True, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)
    opening_code = models.CharField(max_length=3, blank=True, help_text="Such as D4, once it ends.")
    explored = models.BooleanField(
        null=True, blank=True, help_text="The explorer has counted it, or has left it out."
    )

    _replayed: tuple[str, Match] | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=Q(ended_at=None), name="one_live_game_a_table"
            ),
            models.CheckConstraint(
                condition=Q(ended_at=None, reason="", winner="")
                | Q(ended_at__isnull=False) & ~Q(reason=""),
                name="a_result_only_at_the_end",
            ),
        ]
        indexes = [
            _newest_first("history"),
            _newest_first("history_as_black", "black"),
            _newest_first("history_as_white", "white"),
            # These leave out games in progress, so that a move does not pay for them.
            _newest_first("history_of_rule", "rule", only=_FINISHED),
            _newest_first("history_of_rule_as_black", "black", "rule", only=_FINISHED),
            _newest_first("history_of_rule_as_white", "white", "rule", only=_FINISHED),
            _newest_first("history_of_pair", "black", "white", only=_FINISHED),
            _newest_first("history_of_opening", "opening_code", only=_FINISHED),
            _newest_first("unexplored", only=_FINISHED & Q(explored=None)),
            _newest_first("ratings_as_black", "black", "rule", only=_RATED),
            _newest_first("ratings_as_white", "white", "rule", only=_RATED),
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="timed"),
            models.Index(
                fields=["clock_days", "deadline"],
                condition=Q(clock_days__isnull=False, deadline__isnull=False, warned=False),
                name="slow_and_unwarned",
            ),
            models.Index(
                fields=["computer_due_at"],
                condition=Q(computer_due_at__isnull=False),
                name="computer_to_move",
            ),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.id])

    @property
    def actions(self) -> list[str]:
        return self.line.split()

    @property
    def moves(self) -> list[str]:
        """The actions without the opening's choices."""
        return [a for a in self.actions if ":" not in a] if ":" in self.line else self.actions

    @property
    def is_live(self) -> bool:
        return self.ended_at is None

    @property
    def was_played_out(self) -> bool:
        return not self.is_live and self.reason not in UNSCORED and not self.given

    @property
    def is_scored(self) -> bool:
        return self.was_played_out and not self.coached

    def match(self) -> Match:
        """To be read only. It is replayed again only when the line has changed under it."""
        if self._replayed is None or self._replayed[0] != self.line:
            replay = Match(self.size, self.rule, self.opening, self.actions, self.given)
            self._replayed = self.line, replay
        return self._replayed[1]

    def act(self, action: Action) -> None:
        """A refused action leaves the game as it was."""
        match = self.match()
        match.act(action)
        self.line = f"{self.line} {action}".lstrip()
        self._replayed = self.line, match

    def player(self, colour: str) -> User:
        return self.black if colour == Colour.BLACK else self.white

    def colour_of(self, user: User) -> Colour | None:
        """On one screen the user holds both, and speaks for the one to act."""
        to_act = Colour(self.to_act)
        return next((c for c in (to_act, to_act.other) if self.player(c) == user), None)

    def takes_back_for(self, asker: Colour) -> Colour:
        """On one screen, a takeback is for whoever has just moved."""
        return asker.other if self.one_screen else asker

    def clock_ms(self, colour: str) -> int:
        """The time that a colour had when this turn began."""
        return (self.black_ms if colour == Colour.BLACK else self.white_ms) or 0

    def set_clock_ms(self, colour: str, ms: int) -> None:
        setattr(self, f"{colour}_ms", ms)


class Move(models.Model):
    """Every move ever played. A takeback marks rows and deletes none."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="move_rows")
    number = models.PositiveSmallIntegerField()
    action = models.CharField(max_length=16)
    player = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    played_at = models.DateTimeField()
    spent_ms = models.PositiveBigIntegerField()
    black_ms = models.PositiveIntegerField(null=True, blank=True, help_text="After the move.")
    white_ms = models.PositiveIntegerField(null=True, blank=True, help_text="After the move.")
    taken_back_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "number"], condition=Q(taken_back_at=None), name="one_move_a_turn"
            ),
            models.UniqueConstraint(
                fields=["game", "action"],
                condition=Q(taken_back_at=None) & ~Q(action=PASS) & ~Q(action__in=_CHOICES),
                name="one_stone_a_point",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.action}"


class Offer(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        VOID = "void"

    game = models.ForeignKey(Game, models.CASCADE, related_name="offers")
    kind = models.CharField(max_length=8, choices=OfferKind)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    made_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game"], condition=Q(status="open"), name="one_open_offer_a_game"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} in {self.game_id}"
