"""The stored vocabulary, with the words that people see for it."""

from django.db import models
from django.utils.translation import gettext_lazy as _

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
    Opening.SWAP.value: _("Swap"),
    Opening.SWAP2.value: _("Swap2"),
    Opening.RIF.value: _("RIF"),
    Opening.SOOSYRV8.value: _("Soosyrv-8"),
    Opening.TARAGUCHI10.value: _("Taraguchi-10"),
}


LEVELS = {
    1: _("First game"),
    2: _("Beginner"),
    3: _("Casual"),
    4: _("Keen"),
    5: _("Club"),
    6: _("Strong"),
    7: _("Expert"),
    8: _("Full strength"),
}

GRADES = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}


class ColourChoice(models.TextChoices):
    SEATS = "seats", _("As seated, then alternating")
    RANDOM = "random", _("Random")
    FIRST_READY = "first_ready", _("First to press Start is black")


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


UNSCORED = (Reason.ABORTED, Reason.RESTARTED, Reason.ABANDONED)

# The system lines of a table's chat. Each reader gets them in their own language.
NOTICES = {
    "joined": _("{name} joined."),
    "sat_black": _("{name} sat down as black."),
    "sat_white": _("{name} sat down as white."),
    "left": _("{name} left the seat."),
    "started": _("The game began. {name} is black."),
    "chose_black": _("{name} took black."),
    "chose_white": _("{name} took white."),
    "declared": _("{name} declared the number of fifth moves: {text}."),
    "offered_undo": _("{name} asked for a takeback."),
    "offered_draw": _("{name} offered a draw."),
    "offered_restart": _("{name} asked to restart."),
    "accepted": _("{name} accepted."),
    "declined": _("{name} declined."),
    "withdrew": _("{name} withdrew the offer."),
    "offer_void": _("The offer lapsed, because a move was played."),
    "won_five": _("{name} won with five in a row."),
    "won_resigned": _("{name} won by resignation."),
    "won_timeout": _("{name} won on time."),
    "won_left": _("{name} won: the opponent left."),
    "won_disconnected": _("{name} won: the opponent did not come back."),
    "black_won": _("Black won."),
    "white_won": _("White won."),
    "ended_disconnected": _("Draw: a player did not come back."),
    "ended_agreed": _("Draw by agreement."),
    "ended_board_full": _("Draw: the board is full."),
    "ended_passes": _("Draw: both players passed."),
    "ended_aborted": _("The game was aborted and does not count."),
    "ended_restarted": _("The game was restarted and does not count."),
    "ended_abandoned": _("Both players were gone, so the game does not count."),
}
