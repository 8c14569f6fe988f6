"""The API's answers about tables, for the schema."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    IntegerField,
    ListField,
)

from accounts.models import User
from games.models.labels import OPENINGS, RULES, ColourChoice
from games.runtime.rest.shapes import Shape


class Rating(Shape):
    rating = IntegerField()
    deviation = IntegerField()
    provisional = BooleanField()
    games = IntegerField()


class Clock(Shape):
    initial = IntegerField()
    increment = IntegerField()
    per_move = IntegerField(allow_null=True)
    days = IntegerField(required=False, help_text="Only in a slow game.")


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
