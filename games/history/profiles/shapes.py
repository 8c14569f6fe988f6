"""The API's answers about players, for the schema."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    IntegerField,
)

from games.play.shapes import Rating
from games.runtime.rest.shapes import Shape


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
    ratings = DictField(child=Rating(), help_text="From live games, by rule set.")
    slow_ratings = DictField(child=Rating(), help_text="From slow games, by rule set.")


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
