"""The filters of a list of games, as the site and the API both read them from a query string."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import stored_name
from games.history.games.queries import GameFilter
from games.models import Tournament
from games.models.labels import OPENINGS, RATED_PACES, RULES, Pace
from games.rules import Rule
from games.rules.opening_names import NAMED_OPENINGS

RESULTS = {
    "win": _("Won"),
    "loss": _("Lost"),
    "draw": _("Drawn"),
    "black": _("Black won"),
    "white": _("White won"),
}
PACES = {**RATED_PACES, Pace.SOLO.value: _("Computer or one screen")}
OPPONENTS = {"people": _("A person"), "computer": _("Computer")}
SIZES = Rule.FREESTYLE.sizes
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


class TournamentField(forms.Field):
    """Any tournament's id will do, whichever of them the page offers."""

    widget = forms.Select

    def to_python(self, value: Any) -> Tournament | None:
        if not value:
            return None
        if tournament := Tournament.objects.filter(pk=value).first():
            return tournament
        raise forms.ValidationError(_("There is no such tournament."), UNKNOWN_NAME)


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
    against = forms.ChoiceField(
        label=_("Played against"), required=False, choices={"": _("Any"), **OPPONENTS}
    )
    rated = forms.TypedChoiceField(
        label=_("Rated"),
        required=False,
        choices={"": _("Any"), "true": _("Rated"), "false": _("Unrated")},
        coerce=lambda text: text == "true",
        empty_value=None,
    )
    pace = forms.ChoiceField(label=_("Pace"), required=False, choices={"": _("Any"), **PACES})
    opening = forms.ChoiceField(
        label=_("Opening rule"), required=False, choices={"": _("Any"), **OPENINGS}
    )
    size = forms.TypedChoiceField(
        label=_("Board size"),
        required=False,
        choices={"": _("Any"), **{str(size): f"{size}×{size}" for size in SIZES}},
        coerce=int,
        empty_value=None,
    )
    tournament = TournamentField(label=_("Tournament"), required=False)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("player") or self.has_error("player"):
            return
        if given.get("opponent") or given.get("result") in ("win", "loss"):
            self.add_error("player", _("Name a player to look for an opponent, wins or losses."))

    def offer_tournaments(self, names: dict[str, str]) -> None:
        """Once it has been validated. The one that was asked for is offered too."""
        asked = self.cleaned_data.get("tournament")
        own = {asked.id: asked.name} if asked else {}
        self.fields["tournament"].widget.choices = {"": _("Any"), **own, **names}

    def wanted(self) -> GameFilter:
        return GameFilter(**self.cleaned_data)
