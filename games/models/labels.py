"""The stored vocabulary, with the words that people see for it."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.rules import Colour, Rule
from games.rules.openings import Opening

COLOURS = {Colour.BLACK.value: _("Black"), Colour.WHITE.value: _("White")}

RULES = {
    Rule.FREESTYLE.value: _("Freestyle"),
    Rule.STANDARD.value: _("Standard"),
    Rule.RENJU.value: _("Renju"),
    Rule.CARO.value: _("Caro"),
}

OPENINGS = {
    Opening.FREE.value: _("Free opening"),
    Opening.PRO.value: _("Pro"),
    Opening.LONG_PRO.value: _("Long pro"),
    Opening.SWAP1.value: _("Swap1"),
    Opening.SWAP.value: _("Swap"),
    Opening.SWAP2.value: _("Swap2"),
    Opening.RIF.value: _("RIF"),
    Opening.YAMAGUCHI.value: _("Yamaguchi"),
    Opening.SOOSYRV8.value: _("Soosyrv-8"),
    Opening.TARAGUCHI10.value: _("Taraguchi-10"),
}


LEVELS = {
    0: _("First game"),
    1: _("Learner"),
    2: _("Beginner"),
    3: _("Casual"),
    4: _("Keen"),
    5: _("Club"),
    6: _("Strong"),
    7: _("Expert"),
    8: _("Full strength"),
}


# The computer has a face for each level, in static/faces.
OPPONENTS = {
    0: _("Chick"),
    1: _("Rabbit"),
    2: _("Frog"),
    3: _("Cat"),
    4: _("Panda"),
    5: _("Fox"),
    6: _("Owl"),
    7: _("Tiger"),
    8: _("Dragon"),
}


class ColourChoice(models.TextChoices):
    SEATS = "seats", _("As seated, then alternating")
    RANDOM = "random", _("Random")
    FIRST_READY = "first_ready", _("First to press Start is black")


class Pace(models.TextChoices):
    LIVE = "live"
    SLOW = "slow"
    """Days for each move, between two people who need never be online together."""
    SOLO = "solo"
    """Against the computer, or on one screen: nobody else is kept waiting."""


RATED_PACES = {Pace.LIVE.value: _("Live games"), Pace.SLOW.value: _("Slow games")}


class Source(models.TextChoices):
    LOBBY = "lobby"
    INVITATION = "invitation"
    """A private table, whose link one person sends to another."""
    TOURNAMENT = "tournament"


class OfferKind(models.TextChoices):
    UNDO = "undo", _("Takeback")
    DRAW = "draw", _("Draw")
    RESTART = "restart", _("Restart")


class Reason(models.TextChoices):
    FIVE = "five", _("Five in a row")
    RESIGNED = "resigned", _("Resignation")
    TIMEOUT = "timeout", _("Out of time")
    LEFT = "left", _("Left the table")
    DISCONNECTED = "disconnected", _("Disconnection")
    AGREED = "agreed", _("By agreement")
    BOARD_FULL = "board_full", _("Full board")
    PASSES = "passes", _("Both passed")
    ABORTED = "aborted", _("Aborted")
    RESTARTED = "restarted", _("Restarted")
    ABANDONED = "abandoned", _("Both players were gone")
    FORFEITED = "forfeited", _("Forfeit")


UNSCORED = (Reason.ABORTED, Reason.RESTARTED, Reason.ABANDONED, Reason.FORFEITED)


def days_a_move(days: int) -> str:
    return ngettext("%(days)d day a move", "%(days)d days a move", days) % {"days": days}
