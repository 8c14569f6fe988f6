from django import forms
from django.utils.translation import gettext_lazy as _

from games.learning.analysis.forms import PositionForm
from games.learning.analysis.queries import checked_board
from games.learning.editor.setups import Setup
from games.models.labels import COLOURS
from games.rules import Colour, MalformedMoveError, Point, Rule
from games.rules.position import Position
from games.runtime.refusals import RefusedError


class SetupForm(PositionForm):
    """The stones of each colour, written like moves, on top of any that `moves` has placed."""

    black = forms.CharField(label=_("Black"), required=False, max_length=2000)
    white = forms.CharField(label=_("White"), required=False, max_length=2000)
    turn = forms.ChoiceField(label=_("Who moves"), choices=COLOURS, required=False)

    def setup(self) -> Setup:
        start = self.position()
        stones = checked_board(start).stones
        for colour in Colour:
            for name in Position.parse(start.rule, start.size, self.cleaned_data[colour]).moves:
                point = _point_on(start.size, name)
                if stones.setdefault(point, colour) is not colour:
                    raise RefusedError("two_stones", point=str(point))
        turn = Colour(self.cleaned_data["turn"] or start.turn)
        return Setup(Rule(start.rule), start.size, stones, turn)


def _point_on(size: int, name: str) -> Point:
    try:
        point = Point.parse(name)
    except MalformedMoveError:
        raise RefusedError("no_such_point", point=name[:8], size=size) from None
    if not 0 <= min(point) <= max(point) < size:
        raise RefusedError("no_such_point", point=name[:8], size=size)
    return point
