import secrets
from typing import Any

from django import forms

from games.commands.tables import ComputerSeat, TableSettings
from games.labels import COLOURS, RULES
from games.rules import Colour


class ComputerGameForm(forms.Form):
    """Every field is optional, so that one click starts a game."""

    rule = forms.ChoiceField(choices=RULES, required=False)
    size = forms.IntegerField(required=False)
    colour = forms.ChoiceField(choices={**COLOURS, "random": "random"}, required=False)

    def settings(self) -> TableSettings:
        given: dict[str, Any] = {name: value for name, value in self.cleaned_data.items() if value}
        colour = given.pop("colour", Colour.BLACK)
        own = secrets.choice(list(Colour)) if colour == "random" else Colour(colour)
        return TableSettings(**given, computer=ComputerSeat(seat=own.other))
