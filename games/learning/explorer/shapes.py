"""The explorer's answer, for the schema."""

from rest_framework.serializers import CharField, IntegerField

from games.history.games.shapes import NamedOpening
from games.runtime.rest.shapes import Shape


class Results(Shape):
    games = IntegerField(help_text="Includes imported games that state no result.")
    black = IntegerField(help_text="Wins for black.")
    draws = IntegerField()
    white = IntegerField()


class ExploredMove(Results):
    move = CharField(help_text="It stands for every move that symmetry makes the same.")


class SampleGame(Shape):
    id = CharField(help_text="Its page is /games/ID/, or /imports/ID/ for an import.")
    black = CharField(allow_blank=True)
    white = CharField(allow_blank=True)
    result = CharField(allow_blank=True, help_text="`black`, `white`, `draw`, or empty.")
    date = CharField(allow_blank=True, help_text="The day in UTC, or as an import wrote it.")


class ExploredPosition(Results):
    opening = NamedOpening(allow_null=True)
    moves = ExploredMove(many=True)
    samples = SampleGame(many=True)
