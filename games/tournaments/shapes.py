"""The API's answers about tournaments, for the schema."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    FloatField,
    IntegerField,
    ListField,
)

from games import models
from games.play.shapes import Terms
from games.runtime.rest.shapes import Shape
from games.tournaments.words import RESULTS, SYSTEMS, TIEBREAKS


class Tournament(Terms):
    name = CharField()
    system = ChoiceField(list(SYSTEMS))
    status = ChoiceField(models.Tournament.Status.values)
    paused = BooleanField()
    round = IntegerField(help_text="The latest that was paired.")
    rounds = IntegerField(help_text="0 in an arena, and in a round robin until it starts.")
    cycles = IntegerField()
    minutes = IntegerField()
    break_seconds = IntegerField()
    manual_rounds = BooleanField()
    win_points = FloatField()
    draw_points = FloatField()
    bye_points = FloatField()
    tiebreaks = ListField(child=ChoiceField(list(TIEBREAKS)))
    starts_at = DateTimeField(allow_null=True)
    next_round_at = DateTimeField(allow_null=True)
    ends_at = DateTimeField(allow_null=True)
    players = IntegerField()
    organiser = CharField()
    co_organiser = CharField(allow_null=True)


class TieBreaks(Shape):
    buchholz = FloatField()
    buchholz_cut = FloatField()
    buchholz_median = FloatField()
    sonneborn_berger = FloatField()
    direct_encounter = FloatField()
    wins = FloatField()


class Standing(Shape):
    rank = IntegerField()
    username = CharField()
    points = FloatField()
    tiebreaks = TieBreaks()
    status = ChoiceField(models.Entrant.Status.values)
    streak = BooleanField(help_text="In an arena: their next game counts double.")


class Pairing(Shape):
    round = IntegerField()
    board = IntegerField()
    opener = CharField()
    second = CharField(allow_null=True, help_text="Null for a bye.")
    table = CharField(allow_null=True)
    game = CharField(allow_null=True)
    result = ChoiceField(list(RESULTS), allow_null=True)
    corrected = BooleanField()
