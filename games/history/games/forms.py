"""The filters of a list of games, as the site and the API both read them from a query string."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import stored_name
from games.history.games.queries import GameFilter
from games.models.labels import RULES
from games.rules.opening_names import NAMED_OPENINGS

RESULTS = {
    "win": _("Won"),
    "loss": _("Lost"),
    "draw": _("Drawn"),
    "black": _("Black won"),
    "white": _("White won"),
}
UNKNOWN_NAME = "unknown_name"


class PlayerField(forms.Field):
    def to_python(self, value: Any) -> User | None:
        name = (value or "").strip()
        if not name:
            return None
        named = User.objects.named
        if player := named(name).first() or named(stored_name(name)).first():
            return player
        raise forms.ValidationError(
            _("Nobody here is named “%(name)s”."), UNKNOWN_NAME, {"name": name}
        )


class DayField(forms.DateField):
    input_formats = ["%Y-%m-%d"]
    widget = forms.DateInput({"type": "date"})
    default_error_messages = {"invalid": _("A date is written like 2030-12-31.")}


class GameFilterForm(forms.Form):
    player = PlayerField(label=_("Player"), required=False)
    opponent = PlayerField(label=_("Opponent"), required=False)
    rule = forms.ChoiceField(label=_("Rules"), required=False, choices={"": _("Any"), **RULES})
    named_opening = forms.ChoiceField(
        label=_("Named opening"),
        required=False,
        choices={"": _("Any"), **{code: str(named) for code, named in NAMED_OPENINGS.items()}},
    )
    result = forms.ChoiceField(label=_("Result"), required=False, choices={"": _("Any"), **RESULTS})
    since = DayField(label=_("From"), required=False)
    until = DayField(label=_("To"), required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("player") or self.has_error("player"):
            return
        if given.get("opponent") or given.get("result") in ("win", "loss"):
            self.add_error("player", _("Name a player to look for an opponent, wins or losses."))

    def wanted(self) -> GameFilter:
        return GameFilter(**self.cleaned_data)
