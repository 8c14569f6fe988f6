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


class LineMove(Shape):
    move = CharField()
    text = CharField(help_text="What it makes and what it stops.")
    stones = ListField(child=CharField())


class Explanation(Shape):
    text = CharField(help_text="For people.")
    stones = ListField(child=CharField(), help_text="Those of the shape.")
    points = ListField(child=CharField(), help_text="Empty points that matter.")
    line = LineMove(many=True)


class Ending(Explanation):
    after_moves = IntegerField(help_text="The position that it is about.")


class Cause(Ending):
    cause = CharField(help_text="Such as `left_three`, `missed_fours` or `allowed_four_three`.")


class LessonLink(Shape):
    title = CharField()
    path = CharField()


class Moment(Shape):
    number = IntegerField(help_text="The move's, from 1.")
    colour = ChoiceField(list(COLOURS))
    move = CharField()
    reason = Cause()
    better = Explanation(help_text="Of the position before the move.")
    accepted = ListField(child=CharField(), help_text="Moves that are known to be better.")
    good_enough = FloatField(allow_null=True, help_text="The chance that another move must keep.")
    lesson = LessonLink(allow_null=True, help_text="One that helps.")


class Fault(Shape):
    number = IntegerField(help_text="The move's, from 1.")
    colour = ChoiceField(list(COLOURS))
    move = CharField()
    kind = ChoiceField(get_args(Mark))
    loss = FloatField(help_text="The chance of winning that it gave away, from 0 to 1.")
    better = ListField(child=CharField(), help_text="The better move and its line.")
    win_in = IntegerField(allow_null=True, help_text="Own moves in a forced win that was there.")
    reason = Cause()


class Review(Shape):
    status = ChoiceField(["queued", "running", "done", "failed"])
    progress = FloatField(help_text="From 0 to 1. The fields below are empty until it is done.")
    chances = ListField(
        child=FloatField(), help_text="Black's: at the start, then after each move."
    )
    faults = Fault(many=True)
    deciding_move = IntegerField(allow_null=True)
    summary = CharField(allow_blank=True)
    moments = Moment(many=True, help_text="Up to three moves that mattered most.")
    ending = Ending(allow_null=True, help_text="The shape that led to the five.")
