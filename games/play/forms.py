import secrets
from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.levels import CLASSIC
from games.models.labels import COLOURS, OPENINGS, RULES
from games.play.settings import ComputerSeat, TableSettings
from games.rules import Colour, Rule
from games.rules.clock import TimeControl
from games.runtime.refusals import RefusedError


class BoardForm(forms.Form):
    rule = forms.ChoiceField(label=_("Rules"), choices=RULES, required=False)
    size = forms.IntegerField(required=False)

    def require_valid(self) -> None:
        """The refusal is for a person, who knows the fields by their labels."""
        if self.is_valid():
            return
        if "size" in self.errors:
            rule = self.cleaned_data.get("rule") or Rule.FREESTYLE
            # No rule set has this size, so the refusal says which sizes there are.
            TableSettings(rule, size=0).check_board()
        raise RefusedError("invalid", field=self[next(iter(self.errors))].label)


class SoloGameForm(BoardForm):
    """A game on one screen. Every field is optional, so that one click can start it."""

    opening = forms.ChoiceField(label=_("Opening"), choices=OPENINGS, required=False)
    minutes = forms.FloatField(label=_("Clock"), required=False, min_value=0, max_value=10_000)
    increment = forms.IntegerField(label=_("Clock"), required=False)
    per_move = forms.IntegerField(label=_("Clock"), required=False)

    def settings(self) -> TableSettings:
        self.require_valid()
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in ("", None)
        }
        clock = None
        if "minutes" in given:
            seconds = round(given["minutes"] * 60)
            clock = TimeControl(seconds, given.get("increment", 0), given.get("per_move"))
        board = {name: given[name] for name in ("rule", "size", "opening") if name in given}
        return TableSettings(**board, clock=clock, one_screen=True)


class ComputerGameForm(SoloGameForm):
    colour = forms.ChoiceField(
        label=_("Your colour"), choices={**COLOURS, "random": "random"}, required=False
    )
    level = forms.IntegerField(label=_("Level"), required=False)

    def settings(self) -> TableSettings:
        self.require_valid()
        colour = self.cleaned_data["colour"] or Colour.BLACK
        own = secrets.choice(list(Colour)) if colour == "random" else Colour(colour)
        level = self.cleaned_data["level"]
        computer = ComputerSeat(CLASSIC if level is None else level, own.other)
        return replace(super().settings(), one_screen=False, computer=computer)
