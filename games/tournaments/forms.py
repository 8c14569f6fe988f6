from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import Tournament
from games.models.labels import OPENINGS, RULES, days_a_move
from games.play.settings import TableSettings
from games.rules import Rule
from games.rules.clock import DAYS_A_MOVE, DaysAMove, TimeControl
from games.tournaments.settings import MAX_NAME_LENGTH, TournamentSettings
from games.tournaments.systems.results import System
from games.tournaments.words import SYSTEMS, TIEBREAKS

_SIZES = {size: f"{size}×{size}" for size in Rule.FREESTYLE.sizes}
_TIEBREAK_FIELDS = [f"tiebreak_{place}" for place in (1, 2, 3, 4)]
_AS_STORED = (
    *("name", "system", "private", "rounds", "cycles", "minutes", "break_seconds"),
    *("manual_rounds", "starts_at", "win_points", "draw_points", "bye_points"),
)


def _points(label: Any) -> forms.FloatField:
    widget = forms.NumberInput({"step": 0.5, "min": 0, "placeholder": _("Usual")})
    return forms.FloatField(label=label, required=False, widget=widget)


def _tiebreak(label: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices={"": "—", **TIEBREAKS})


class TournamentForm(forms.Form):
    """It only reads the fields. `TournamentSettings.check` says which values go."""

    name = forms.CharField(label=_("Name of the event"), max_length=MAX_NAME_LENGTH)
    system = forms.ChoiceField(label=_("System"), choices=SYSTEMS)
    rounds = forms.IntegerField(label=_("Rounds"), initial=5, required=False)
    cycles = forms.TypedChoiceField(
        label=_("Games against each opponent"), choices={1: "1", 2: "2"}, coerce=int, required=False
    )
    minutes = forms.IntegerField(label=_("Length, minutes"), initial=45, required=False)
    rule = forms.ChoiceField(label=_("Rules"), choices=RULES)
    opening = forms.ChoiceField(label=_("Opening"), choices=OPENINGS)
    days = forms.TypedChoiceField(
        label=_("Pace"),
        required=False,
        choices=lambda: [
            ("", _("Live, round by round")),
            *((n, days_a_move(n)) for n in DAYS_A_MOVE),
        ],
        coerce=int,
    )
    clock_minutes = forms.FloatField(
        label=_("Minutes each"),
        initial=10,
        required=False,
        max_value=10_000,
        min_value=0,
        widget=forms.NumberInput({"step": "any", "placeholder": _("No clock")}),
    )
    increment = forms.IntegerField(label=_("Increment, s"), initial=5, required=False)
    starts_at = forms.DateTimeField(
        label=_("Start time"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        help_text=_("Leave this empty to start it yourself, when everyone has joined."),
    )
    rated = forms.BooleanField(label=_("Rated"), required=False)
    private = forms.BooleanField(label=_("Only by its link"), required=False)

    size = forms.TypedChoiceField(label=_("Board"), choices=_SIZES, coerce=int, initial=15)
    per_move = forms.IntegerField(label=_("Move limit, s"), required=False)
    break_seconds = forms.IntegerField(
        label=_("Break between rounds, s"), initial=30, required=False
    )
    manual_rounds = forms.BooleanField(label=_("I begin each round myself"), required=False)
    win_points = _points(_("Points for a win"))
    draw_points = _points(_("Points for a draw"))
    bye_points = _points(_("Points for a bye"))
    tiebreak_1 = _tiebreak(_("First tie-break"))
    tiebreak_2 = _tiebreak(_("Second tie-break"))
    tiebreak_3 = _tiebreak(_("Third tie-break"))
    tiebreak_4 = _tiebreak(_("Fourth tie-break"))

    @classmethod
    def showing(cls, tournament: Tournament, **changes: Any) -> "TournamentForm":
        """What the system would choose anyway is left empty, so it follows a change of system."""
        usual = TournamentSettings(tournament.name, tournament.system).columns()
        names = (*_AS_STORED, "rule", "opening", "size", "rated")
        initial = {name: getattr(tournament, name) for name in names}
        points = ("win_points", "draw_points", "bye_points")
        if all(initial[name] == usual[name] for name in points):
            initial |= dict.fromkeys(points)
        if tournament.tiebreaks != usual["tiebreaks"]:
            initial |= zip(_TIEBREAK_FIELDS, tournament.tiebreaks.split(), strict=False)
        seconds = tournament.clock_initial
        initial |= {
            "rounds": tournament.rounds if usual["rounds"] else 5,
            "clock_minutes": f"{seconds / 60:g}" if seconds else "",
            "days": tournament.clock_days,
            "increment": tournament.clock_increment,
            "per_move": tournament.clock_per_move,
        }
        return cls(initial=initial | changes)

    @property
    def main_fields(self) -> list[forms.BoundField]:
        return list(self)[: list(self.fields).index("size")]

    @property
    def further_fields(self) -> list[forms.BoundField]:
        return list(self)[list(self.fields).index("size") :]

    def settings(self) -> TournamentSettings:
        sent = self.cleaned_data
        clock: TimeControl | DaysAMove | None = None
        if sent["days"] and sent["system"] == System.ROUND_ROBIN:
            clock = DaysAMove(sent["days"])
        elif sent["clock_minutes"] is not None:
            seconds = round(sent["clock_minutes"] * 60)
            clock = TimeControl(seconds, sent["increment"] or 0, sent["per_move"])
        return TournamentSettings(
            game=TableSettings(sent["rule"], sent["size"], sent["opening"], clock, sent["rated"]),
            tiebreaks=tuple(filter(None, (sent[name] for name in _TIEBREAK_FIELDS))),
            **{name: sent[name] for name in _AS_STORED if sent[name] not in (None, "")},
        )
