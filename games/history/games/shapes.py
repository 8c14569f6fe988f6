"""The types of the API's answers, for the schema.

The queries build the answers, as they do for the sockets. The tests hold real answers to these
types, and fail on a field that is not declared here.
"""

from functools import cache
from typing import Any, get_args

from drf_spectacular.utils import inline_serializer
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    FloatField,
    IntegerField,
    ListField,
    Serializer,
)

from accounts.models import User
from games.engine.verdicts import Mark
from games.models.labels import COLOURS, OPENINGS, RULES, ColourChoice, Reason


class Shape(Serializer[Any]):
    pass


class Error(Shape):
    code = CharField(help_text="Stable. For programs.")
    message = CharField(help_text="For people.")
    fields = DictField(  # type: ignore[assignment]  # DRF collects it before it can hide its own.
        child=CharField(), required=False, help_text="With `invalid`: each bad field's problem."
    )


class Rating(Shape):
    rating = IntegerField()
    deviation = IntegerField()
    provisional = BooleanField()
    games = IntegerField()


class Clock(Shape):
    initial = IntegerField()
    increment = IntegerField()
    per_move = IntegerField(allow_null=True)


class Terms(Shape):
    id = CharField()
    rule = ChoiceField(list(RULES))
    size = IntegerField()
    opening = ChoiceField(list(OPENINGS))
    clock = Clock(allow_null=True)
    rated = BooleanField()
    private = BooleanField()
    computer_level = IntegerField(allow_null=True)
    one_screen = BooleanField()


class Person(Shape):
    username = CharField()
    avatar = CharField()
    kind = ChoiceField(User.Kind.values)
    bot = BooleanField()


class Seat(Person):
    ready = BooleanField()
    connected = BooleanField()
    rating = Rating(allow_null=True)


class Seats(Shape):
    black = Seat(allow_null=True)
    white = Seat(allow_null=True)


class Table(Terms):
    colours = ChoiceField(ColourChoice.values)
    seats = Seats()
    game = CharField(allow_null=True, help_text="The id of its latest game.")
    playing = BooleanField()
    moves = ListField(child=CharField())


class OpeningChoice(Shape):
    after = IntegerField(help_text="The number of moves before it.")
    by = CharField()
    type = ChoiceField(["choose", "declare", "propose"])
    colour = ChoiceField(list(COLOURS), required=False)
    count = IntegerField(required=False)
    point = CharField(required=False)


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


class Tally(Shape):
    games = IntegerField()
    wins = IntegerField()
    draws = IntegerField()
    losses = IntegerField()


class TallyByColour(Shape):
    black = Tally()
    white = Tally()


class Streak(Shape):
    current = IntegerField()
    best = IntegerField()


class Stats(Tally):
    username = CharField()
    bot = BooleanField()
    by_colour = TallyByColour()
    streak = Streak()
    ratings = DictField(child=Rating(), help_text="By rule set.")


class HeadToHead(Tally):
    opponent = CharField()


class RatingPoint(Shape):
    at = DateTimeField()
    rating = IntegerField()
    change = IntegerField()


class Leader(Rating):
    username = CharField()
    avatar = CharField()
    bot = BooleanField()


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


@cache
def page_of(shape: type[Shape]) -> Any:
    links = {name: CharField(allow_null=True, help_text="A URL.") for name in ("next", "previous")}
    return inline_serializer(f"{shape.__name__}Page", {"results": shape(many=True), **links})
