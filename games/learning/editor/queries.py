from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.learning.editor.setups import Setup
from games.models.labels import COLOURS
from games.rules import Colour, Rule


def verdict_on(setup: Setup) -> dict[str, Any]:
    """`moves` is None if play cannot go on from here, and `remark` then says why."""
    position, five = setup.position(), setup.five()
    on_board = position.board().forbidden_points() if position else []
    return {
        "moves": list(position.moves) if position else None,
        "remark": _uneven(setup) if position else _impossible(setup),
        "winning_line": [str(point) for point in five],
        "forbidden": [str(point) for point in on_board] if setup.turn is Colour.BLACK else [],
    }


def _impossible(setup: Setup) -> str:
    if five := setup.five():
        sentence = _("{colour} already has five in a row, so the game is over.")
        return sentence.format(colour=COLOURS[setup.stones[five[0]]])
    if len(setup.stones) == setup.size**2:
        return _("The board is full.")
    if setup.rule is Rule.RENJU:
        return _("Black could not have placed these stones without a forbidden move.")
    return _("These stones could not have been placed without a five on the way.")


def _uneven(setup: Setup) -> str:
    surplus = setup.surplus()
    if not surplus:
        return ""
    sentence = ngettext(
        "{colour} has {count} stone more than a game would give with this side to move. "
        "It can still be analysed and played.",
        "{colour} has {count} stones more than a game would give with this side to move. "
        "It can still be analysed and played.",
        abs(surplus),
    )
    return sentence.format(colour=COLOURS["black" if surplus > 0 else "white"], count=abs(surplus))
