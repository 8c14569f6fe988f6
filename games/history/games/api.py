"""The docstrings here are the descriptions in the schema."""

from functools import partial
from typing import Any

from django.http import QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from rest_framework import status
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.views import user_of, viewer_of
from games.history.games import api_answers, ndjson, paging, shapes
from games.history.games import queries as history
from games.history.games.forms import UNKNOWN_NAME, GameFilterForm
from games.history.games.shapes import page_of
from games.history.profiles import queries as stats
from games.learning.reviews.commands import request_review
from games.learning.reviews.queries import review_report
from games.lobby.queries import listing
from games.models import Review, Table
from games.play.commands.tables import create_table
from games.play.queries import messages
from games.play.ratings import queries as ratings
from games.play.serializers import (
    LeaderboardQuerySerializer,
    RatingQuerySerializer,
    TableSettingsSerializer,
)
from games.runtime.downloads import streamed
from games.runtime.rest.pagination import paged, paged_games
from games.runtime.rest.schema import CURSOR, FILTERS, PLAYER, operation
from games.runtime.rest.throttles import ExportThrottle


def _named(name: str) -> User:
    return get_object_or_404(User.objects.named(name))


def _query(request: Request, serializer: type[RatingQuerySerializer]) -> dict[str, Any]:
    query = serializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)


def _filtered(request: Request, query: QueryDict) -> paging.Sources:
    form = GameFilterForm(query)
    if form.is_valid():
        return history.matching(viewer_of(request), form.wanted())
    problems: dict[str, Any] = {field: list(errors) for field, errors in form.errors.items()}
    for field in problems:
        if form.has_error(field, UNKNOWN_NAME):
            raise NotFound(problems[field][0])
    raise ValidationError(problems)


class TableList(APIView):
    @operation("list_tables", {200: page_of(shapes.Table)}, CURSOR)
    def get(self, request: Request) -> Response:
        """Open public tables, newest first."""
        return paged(request, listing.open_tables(), "-created_at", listing.table_summary)

    @operation("create_table", {201: shapes.Table}, body=TableSettingsSerializer, writes=True)
    def post(self, request: Request) -> Response:
        """Make a table. The caller is not seated yet."""
        settings = TableSettingsSerializer(data=request.data)
        settings.is_valid(raise_exception=True)
        table = create_table(user_of(request), settings.validated_data)
        return Response(listing.table_summary(table), status.HTTP_201_CREATED)


class TableDetail(APIView):
    @operation("get_table", {200: shapes.Table})
    def get(self, request: Request, table_id: str) -> Response:
        """One table."""
        return Response(listing.table_summary(get_object_or_404(Table, pk=table_id)))


class GameList(APIView):
    @operation("list_games", {200: page_of(shapes.Game)}, PLAYER, *FILTERS, CURSOR)
    def get(self, request: Request) -> Response:
        """Finished games, newest first. Private and one-screen ones only for their players."""
        return paged_games(request, _filtered(request, request.query_params), api_answers.summary)


class GameDetail(APIView):
    @operation("get_game", {200: shapes.TimedGame})
    def get(self, request: Request, game_id: str) -> Response:
        """One game, finished or not, with the time of each move."""
        game = get_object_or_404(history.games(), pk=game_id)
        return Response(api_answers.with_times([game])[0])


class GameReview(APIView):
    @operation("get_review", {200: shapes.Review})
    def get(self, request: Request, game_id: str) -> Response:
        """The engine's review of a game, or its progress. 404 if nobody has asked for one."""
        return Response(review_report(get_object_or_404(Review, game=game_id)))

    @operation("request_review", {200: shapes.Review, 202: shapes.Review}, writes=True)
    def post(self, request: Request, game_id: str) -> Response:
        """Ask for a review of a finished game. 202 until it is done, and then 200."""
        review = request_review(user_of(request), get_object_or_404(history.games(), pk=game_id))
        report = review_report(review)
        done = report["status"] == "done"
        return Response(report, status.HTTP_200_OK if done else status.HTTP_202_ACCEPTED)


class GameExport(APIView):
    throttle_classes = [ExportThrottle]

    @operation("export_games", {(200, ndjson.MEDIA_TYPE): bytes}, *FILTERS)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """All of a player's finished games, newest first: a `TimedGame` on each line."""
        query = request.query_params.copy()
        query["player"] = _named(name).username
        lines = streamed(ndjson.lines(_filtered(request, query)))
        return StreamingHttpResponse(lines, content_type=ndjson.MEDIA_TYPE)


class Me(APIView):
    permission_classes = [IsAuthenticated]

    @operation("get_me", {200: shapes.Person})
    def get(self, request: Request) -> Response:
        """Whose token or session this is."""
        return Response(messages.person(user_of(request)))


class PlayerStats(APIView):
    @operation("get_stats", {200: shapes.Stats})
    def get(self, request: Request, name: str) -> Response:
        """A player's results and ratings."""
        return Response(stats.player_stats(_named(name)))


class HeadToHead(APIView):
    @operation("get_head_to_head", {200: shapes.HeadToHead})
    def get(self, request: Request, name: str, opponent: str) -> Response:
        """Results from the first player's side. Private games count only for these two."""
        return Response(stats.head_to_head(_named(name), _named(opponent), viewer_of(request)))


class RatingHistory(APIView):
    @operation("list_ratings", {200: page_of(shapes.RatingPoint)}, RatingQuerySerializer, CURSOR)
    def get(self, request: Request, name: str) -> Response:
        """A player's rating after each rated game, newest first."""
        player = _named(name)
        games = stats.rated_games(player, _query(request, RatingQuerySerializer)["rule"])
        return paged_games(request, games, partial(stats.rating_point, player))


class Leaderboard(APIView):
    @operation("list_leaders", {200: page_of(shapes.Leader)}, LeaderboardQuerySerializer, CURSOR)
    def get(self, request: Request) -> Response:
        """The players of a rule set, highest rating first."""
        ranked = ratings.leaderboard(**_query(request, LeaderboardQuerySerializer))
        return paged(request, ranked, "-rating", ratings.leaderboard_row)
