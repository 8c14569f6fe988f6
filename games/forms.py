import secrets
from dataclasses import replace

from django import forms

from games.commands.settings import ComputerSeat, TableSettings
from games.engine.levels import CLASSIC
from games.labels import COLOURS, OPENINGS, RULES
from games.refusals import RefusedError
from games.rules import Colour, Rule
from games.rules.clock import TimeControl
from games.rules.position import Position
from games.rules.rule_sets import DEFAULT_SIZE


class SoloGameForm(forms.Form):
    """A game on one screen. Every field is optional, so that one click can start it."""

    rule = forms.ChoiceField(choices=RULES, required=False)
    size = forms.IntegerField(required=False)
    opening = forms.ChoiceField(choices=OPENINGS, required=False)
    minutes = forms.FloatField(required=False, min_value=0, max_value=10_000)
    increment = forms.IntegerField(required=False)
    per_move = forms.IntegerField(required=False)

    def settings(self) -> TableSettings:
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
    colour = forms.ChoiceField(choices={**COLOURS, "random": "random"}, required=False)
    level = forms.IntegerField(required=False)

    def settings(self) -> TableSettings:
        colour = self.cleaned_data["colour"] or Colour.BLACK
        own = secrets.choice(list(Colour)) if colour == "random" else Colour(colour)
        level = self.cleaned_data["level"]
        computer = ComputerSeat(CLASSIC if level is None else level, own.other)
        return replace(super().settings(), one_screen=False, computer=computer)


class PositionForm(forms.Form):
    rule = forms.ChoiceField(choices=RULES, required=False)
    size = forms.IntegerField(required=False)
    moves = forms.CharField(required=False, max_length=4000)

    def position(self) -> Position:
        """Raises a refusal unless the rule set and the size go together."""
        if not self.is_valid():
            raise RefusedError("invalid", field=next(iter(self.errors)))
        rule, size = self.cleaned_data["rule"] or Rule.FREESTYLE, self.cleaned_data["size"]
        settings = TableSettings(rule, DEFAULT_SIZE if size is None else size)
        settings.check_board()
        return Position.parse(str(rule), settings.size, self.cleaned_data["moves"])
