"""The API's answers about reviews, for the schema."""

from typing import get_args

from rest_framework.serializers import (
    CharField,
    ChoiceField,
    FloatField,
    IntegerField,
    ListField,
)

from games.engine.verdicts import Mark
from games.models.labels import COLOURS
from games.runtime.rest.shapes import Shape


class Fault(Shape):
    number = IntegerField(help_text="The move's, from 1.")
    colour = ChoiceField(list(COLOURS))
    move = CharField()
    kind = ChoiceField(get_args(Mark))
    loss = FloatField(help_text="The chance of winning that it gave away, from 0 to 1.")
    better = ListField(child=CharField(), help_text="The better move and its line.")
    win_in = IntegerField(allow_null=True, help_text="Own moves in a forced win that was there.")


class Review(Shape):
    status = ChoiceField(["queued", "running", "done", "failed"])
    progress = FloatField(help_text="From 0 to 1. The fields below are empty until it is done.")
    chances = ListField(
        child=FloatField(), help_text="Black's: at the start, then after each move."
    )
    faults = Fault(many=True)
    deciding_move = IntegerField(allow_null=True)
    summary = CharField(allow_blank=True)
