"""The docstrings here are the descriptions in the API's schema."""

from typing import Any

from django.db import connection, transaction
from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import user_of
from games.history.games.api_answers import summary
from games.models import Table
from games.models.labels import COLOURS
from games.my_games import queries, shapes
from games.play import requests
from games.play.commands.moves import Play, play_all
from games.play.queries import messages, timing
from games.play.queries.state import TableState, load_parts
from games.rules import Colour
from games.runtime.arrivals import request_arrived_at
from games.runtime.refusals import RefusedError
from games.runtime.rest.schema import operation
from games.runtime.rest.shapes import page_of
from games.runtime.write_queue import QUEUES

_NEEDS = {"move": "point", "propose": "point", "choose": "colour", "declare": "count"}


class TurnSerializer(serializers.Serializer[None]):
    type = serializers.ChoiceField(list(_NEEDS), default="move")
    turn_id = serializers.IntegerField(help_text="It makes a repeated request harmless.")
    point = serializers.CharField(required=False, help_text="To move or propose: `h8`, or `pass`.")
    colour = serializers.ChoiceField(list(COLOURS), required=False, help_text="To choose.")
    count = serializers.IntegerField(required=False, help_text="To declare.")

    def validate(self, attrs: dict[str, Any]) -> requests.Turn:
        kind, turn_id = attrs["type"], attrs["turn_id"]
        if _NEEDS[kind] not in attrs:
            raise serializers.ValidationError({_NEEDS[kind]: self.error_messages["required"]})
        if kind == "choose":
            return requests.Choose(type=kind, turn_id=turn_id, colour=Colour(attrs["colour"]))
        if kind == "declare":
            return requests.Declare(type=kind, turn_id=turn_id, count=attrs["count"])
        return requests.Play(type=kind, turn_id=turn_id, point=attrs["point"])


class MyGames(APIView):
    permission_classes = [IsAuthenticated]

    @operation("list_my_games", {200: page_of(shapes.MyGame)})
    def get(self, request: Request) -> Response:
        """The caller's games in progress against people, the most urgent first, on one page."""
        results = [queries.row(mine) for mine in queries.my_games(user_of(request))]
        return Response({"next": None, "previous": None, "results": results})


class Moves(APIView):
    @operation("play_move", {200: shapes.GameAfterMove}, body=TurnSerializer, writes=True)
    def post(self, request: Request, table_id: str) -> Response:
        """Play a move, or make an opening's choice. A refusal is a 409 with the socket's code."""
        user, received_at = user_of(request), request_arrived_at.get() or timezone.now()
        get_object_or_404(Table, pk=table_id)
        turn = TurnSerializer(data=request.data)
        turn.is_valid(raise_exception=True)
        try:
            asked = turn.validated_data
            play = Play(user, table_id, asked.action(), asked.turn_id, received_at=received_at)
            # One transaction, so that the answer is the game as this move left it.
            with QUEUES[connection.vendor].writing(urgent=True), transaction.atomic():
                if refusal := play_all([play])[0]:
                    raise refusal
                table = Table.objects.get(pk=table_id)
                state = TableState(table, *load_parts(table), now=timezone.now())
        except RefusedError as refusal:
            body = {"code": refusal.code, "message": refusal.message}
            return Response(body, status.HTTP_409_CONFLICT)
        assert state.game is not None
        now = messages.game_message(state, state.game)
        return Response(
            {
                **summary(state.game),
                "your_turn": now["to_act"] == user.username,
                "turn_id": now["turn_id"],
                "deadline": timing.move_due_at(state.game) or state.game.deadline,
                "step": now["step"],
                "forbidden": now["forbidden"],
                "can_pass": now["can_pass"],
            }
        )
