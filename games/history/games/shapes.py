"""The API's answers about games, for the schema."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)

from games.models.labels import COLOURS, Reason
from games.play.shapes import Terms
from games.runtime.rest.shapes import Shape


class OpeningChoice(Shape):
    after = IntegerField(help_text="The number of moves before it.")
    by = CharField()
    type = ChoiceField(["choose", "declare", "propose"])
    colour = ChoiceField(list(COLOURS), required=False)
    count = IntegerField(required=False)
    point = CharField(required=False)


class NamedOpening(Shape):
    code = CharField(help_text="`D1` to `D13`, or `I1` to `I13`.")
    name = CharField(help_text="In Chinese, and then romanised Japanese.")


class RatingChange(Shape):
    before = IntegerField()
    change = IntegerField()


class RatingChanges(Shape):
    black = RatingChange()
    white = RatingChange()


class Game(Terms):
    table = CharField()
    black = CharField()
    white = CharField()
    moves = ListField(child=CharField(), help_text="Points such as `h8`, or `pass`.")
    named_opening = NamedOpening(allow_null=True)
    opening_choices = OpeningChoice(many=True)
    rating_changes = RatingChanges(allow_null=True)
    winner = ChoiceField(list(COLOURS), allow_null=True)
    reason = ChoiceField(Reason.values, allow_null=True)
    given = IntegerField()
    scored = BooleanField()
    started_at = DateTimeField()
    ended_at = DateTimeField(allow_null=True)


class SecondsLeft(Shape):
    black = FloatField()
    white = FloatField()


class TimedMove(Shape):
    move = CharField()
    by = CharField()
    at = DateTimeField()
    seconds = FloatField(help_text="The time that it took.")
    clocks = SecondsLeft(allow_null=True, help_text="After the move.")


class TimedGame(Game):
    timed_moves = TimedMove(many=True)
