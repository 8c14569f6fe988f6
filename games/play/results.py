"""What a finished game counts for, and what its result is called.

Pages use these words directly, and scripts get them through the `vocabulary` tag.
"""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.names import shown_name
from games.models import Game
from games.models.labels import UNSCORED, Reason
from games.rules import Colour

DRAWN = Q(ended_at__isnull=False, winner="") & ~Q(reason__in=UNSCORED)
COUNTED = Q(ended_at__isnull=False, given=0, coached=False, one_screen=False) & ~Q(
    reason__in=UNSCORED
)
"""A condition on games. `is_counted` asks the same of one."""

TALLIES = ("wins", "draws", "losses")
"""The columns of a score, and of a head-to-head record."""

HEADLINES: dict[str, Any] = {
    "won": _("{name} won"),
    "black": _("Black won"),
    "white": _("White won"),
    "draw": _("Draw"),
    "": _("No result"),
}
"""But for `won`, the keys are the results that a record file can state."""

WITHOUT_A_WINNER = {reason.value: "" if reason in UNSCORED else "draw" for reason in Reason}
"""The key in `HEADLINES`, by the reason for which nobody won."""


def is_counted(game: Game) -> bool:
    """Whether it is in its players' scores."""
    return game.is_scored and not game.one_screen


def points(game: Game, colour: Colour) -> float:
    return float(game.winner == colour) if game.winner else 0.5


def tally(game: Game, colour: Colour) -> str:
    """Which of `TALLIES` the game adds to for this colour."""
    return "wins" if game.winner == colour else "losses" if game.winner else "draws"


def as_in_a_record(game: Game) -> str:
    """`black`, `white`, `draw`, or empty."""
    return game.winner or WITHOUT_A_WINNER.get(game.reason, "")


def headline(game: Game) -> str:
    if game.winner and not game.one_screen:
        return str(HEADLINES["won"]).format(name=shown_name(game.player(game.winner).username))
    return str(HEADLINES[as_in_a_record(game)])
