"""The docstrings here are the descriptions in the API's schema."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import user_of
from games.models.labels import OPENINGS, RULES
from games.play.serializers import ClockSettingSerializer
from games.play.settings import TableSettings
from games.runtime.rest.pagination import paged
from games.runtime.rest.schema import CURSOR, operation
from games.runtime.rest.shapes import page_of
from games.tournaments import shapes
from games.tournaments.commands import entries, organising
from games.tournaments.queries import listing, messages
from games.tournaments.queries.state import current
from games.tournaments.settings import TournamentSettings
from games.tournaments.words import SYSTEMS, TIEBREAKS


class GameSettingsSerializer(serializers.Serializer[Any]):
    rule = serializers.ChoiceField(list(RULES), required=False)
    size = serializers.IntegerField(required=False)
    opening = serializers.ChoiceField(list(OPENINGS), required=False)
    clock = ClockSettingSerializer(required=False, allow_null=True)
    rated = serializers.BooleanField(required=False)


class TournamentSettingsSerializer(GameSettingsSerializer):
    name = serializers.CharField()
    system = serializers.ChoiceField(list(SYSTEMS))
    settings = GameSettingsSerializer(required=False, help_text="Or give these beside `name`.")
    private = serializers.BooleanField(required=False)
    rounds = serializers.IntegerField(required=False, allow_null=True)
    cycles = serializers.IntegerField(required=False)
    minutes = serializers.IntegerField(required=False, allow_null=True)
    break_seconds = serializers.IntegerField(required=False)
    manual_rounds = serializers.BooleanField(required=False)
    starts_at = serializers.DateTimeField(required=False, allow_null=True)
    win_points = serializers.FloatField(required=False)
    draw_points = serializers.FloatField(required=False)
    bye_points = serializers.FloatField(required=False)
    tiebreaks = serializers.ListField(
        child=serializers.ChoiceField(list(TIEBREAKS)), required=False
    )

    def validate(self, attrs: dict[str, Any]) -> TournamentSettings:
        beside = {
            name: attrs.pop(name) for name in GameSettingsSerializer().get_fields() if name in attrs
        }
        game = TableSettings(**beside | attrs.pop("settings", {}))
        given = {name: value for name, value in attrs.items() if value is not None}
        return TournamentSettings(game=game, **given)


class RoundQuerySerializer(serializers.Serializer[None]):
    round = serializers.IntegerField(required=False, help_text="All of them, if left out.")


def _shown(tournament_id: str, code: int = status.HTTP_200_OK) -> Response:
    state = current(tournament_id)
    return Response(messages.summary(state.tournament, len(state.field)), code)


def _one_page(rows: Iterable[object]) -> Response:
    return Response({"results": list(rows), "next": None, "previous": None})


def _listed(tournament: Any) -> dict[str, Any]:
    return messages.summary(tournament, tournament.players)


class TournamentList(APIView):
    @operation("list_tournaments", {200: page_of(shapes.Tournament)}, CURSOR)
    def get(self, request: Request) -> Response:
        """Public tournaments, newest first."""
        return paged(request, listing.listed_for(None), "-created_at", _listed)

    @operation(
        "create_tournament",
        {201: shapes.Tournament},
        body=TournamentSettingsSerializer,
        writes=True,
    )
    def post(self, request: Request) -> Response:
        """Make a tournament. The caller organises it, and is not entered."""
        settings = TournamentSettingsSerializer(data=request.data)
        settings.is_valid(raise_exception=True)
        made = organising.create(user_of(request), settings.validated_data)
        return _shown(made.id, status.HTTP_201_CREATED)


class TournamentDetail(APIView):
    @operation("get_tournament", {200: shapes.Tournament})
    def get(self, request: Request, tournament_id: str) -> Response:
        """One tournament."""
        return _shown(tournament_id)


class Join(APIView):
    @operation("join_tournament", {200: shapes.Tournament}, writes=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter, or come back after a pause or a withdrawal."""
        entries.join(user_of(request), tournament_id)
        return _shown(tournament_id)


class Withdraw(APIView):
    @operation("withdraw_from_tournament", {200: shapes.Tournament}, writes=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """Be paired no more. A game that has begun goes on."""
        entries.withdraw(user_of(request), tournament_id)
        return _shown(tournament_id)


class Start(APIView):
    @operation("start_tournament", {200: shapes.Tournament}, writes=True)
    def post(self, request: Request, tournament_id: str) -> Response:
        """For an organiser: start it now."""
        organising.start(user_of(request), tournament_id)
        return _shown(tournament_id)


class Standings(APIView):
    @operation("list_standings", {200: page_of(shapes.Standing)})
    def get(self, request: Request, tournament_id: str) -> Response:
        """Every player, best first. Those whom no tie-break parts share a rank."""
        state = current(tournament_id)
        return _one_page(messages.standing_row(state, user_id) for user_id in state.standings)


class Pairings(APIView):
    @operation("list_pairings", {200: page_of(shapes.Pairing)}, RoundQuerySerializer)
    def get(self, request: Request, tournament_id: str) -> Response:
        """By round and board. A round that is not yet paired has none."""
        query = RoundQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        state, wanted = current(tournament_id), query.validated_data.get("round")
        boards = (board for board in state.boards if wanted in (None, board.round))
        return _one_page(messages.pairing_row(state, board) for board in boards)
