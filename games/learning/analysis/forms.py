from django import forms
from django.utils.translation import gettext_lazy as _

from games.learning.engine_jobs import ROUND_SECONDS
from games.models.labels import COLOURS
from games.play.forms import BoardForm
from games.play.settings import TableSettings
from games.rules import Colour, Rule
from games.rules.position import Position
from games.rules.rule_sets import DEFAULT_SIZE


class PositionForm(BoardForm):
    moves = forms.CharField(label=_("Moves"), required=False, max_length=4000)

    def position(self) -> Position:
        """Raises a refusal unless the rule set and the size go together."""
        self.require_valid()
        rule, size = self.cleaned_data["rule"] or Rule.FREESTYLE, self.cleaned_data["size"]
        settings = TableSettings(rule, DEFAULT_SIZE if size is None else size)
        settings.check_board()
        return Position.parse(str(rule), settings.size, self.cleaned_data["moves"])


class QuestionForm(PositionForm):
    round = forms.IntegerField(required=False, min_value=0, max_value=len(ROUND_SECONDS) - 1)


class PlayFromForm(PositionForm):
    colour = forms.ChoiceField(label=_("Your colour"), choices=COLOURS, required=False)

    def own_colour(self) -> Colour | None:
        self.require_valid()
        return Colour(self.cleaned_data["colour"]) if self.cleaned_data["colour"] else None
