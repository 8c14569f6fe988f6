"""The API's answers about one's own games in progress, for the schema."""

from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    IntegerField,
    ListField,
)

from games.history.games.shapes import Game
from games.models.labels import COLOURS
from games.play.shapes import Terms
from games.runtime.rest.shapes import Shape


class Step(Shape):
    name = CharField()
    place = BooleanField()
    area = ListField(child=CharField(), allow_null=True)
    square = IntegerField(allow_null=True)
    choose = BooleanField()
    declare = IntegerField(allow_null=True)
    declared = IntegerField(allow_null=True)
    propose = IntegerField(allow_null=True)
    proposals = ListField(child=CharField())


class Turn(Shape):
    your_turn = BooleanField()
    turn_id = IntegerField()
    deadline = DateTimeField(allow_null=True, help_text="For whoever is to act.")
    step = Step(allow_null=True, help_text="What the opening rule asks for now.")
    forbidden = ListField(child=CharField())
    can_pass = BooleanField()


class MyGame(Terms, Turn):
    id = None  # type: ignore[assignment]  # DRF's way to leave out an inherited field.
    table = CharField()
    game = CharField()
    opponent = CharField()
    colour = ChoiceField(list(COLOURS), help_text="The caller's.")
    moves = ListField(child=CharField())


class GameAfterMove(Game, Turn):
    pass
