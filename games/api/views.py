from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.shortcuts import get_object_or_404
from rest_framework import status
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from accounts.views import user_of, viewer_of
from games.api.serializers import RatingQuerySerializer, TableSettingsSerializer, game_record
from games.commands.tables import create_table
from games.models import Table
from games.queries import history, lobby, ratings, stats

M = TypeVar("M", bound=Model)


def paged(
    request: Request, rows: QuerySet[M], ordering: str, show: Callable[[M], dict[str, Any]]
) -> Response:
    pages = CursorPagination()
    pages.page_size, pages.ordering = 50, (ordering, "-id")
    try:
        page = pages.paginate_queryset(rows, request) or []
    except (ValidationError, ValueError, OverflowError):
        # DRF passes the position inside a cursor to the query unchecked.
        raise NotFound(pages.invalid_cursor_message) from None
    return pages.get_paginated_response([show(row) for row in page])


def _named(name: str) -> User:
    return get_object_or_404(User.objects.named(name))


def _rating_query(request: Request) -> dict[str, Any]:
    query = RatingQuerySerializer(data=request.query_params)
    query.is_valid(raise_exception=True)
    return dict(query.validated_data)


class TableList(APIView):
    def get(self, request: Request) -> Response:
        return paged(request, lobby.open_tables(), "-created_at", lobby.table_summary)

    def post(self, request: Request) -> Response:
        settings = TableSettingsSerializer(data=request.data)
        settings.is_valid(raise_exception=True)
        table = create_table(user_of(request), settings.validated_data)
        return Response(lobby.table_summary(table), status.HTTP_201_CREATED)


class TableDetail(APIView):
    def get(self, request: Request, table_id: str) -> Response:
        return Response(lobby.table_summary(get_object_or_404(Table, pk=table_id)))


class GameList(APIView):
    def get(self, request: Request) -> Response:
        name = request.query_params.get("player")
        player = _named(name) if name else None
        games = history.finished_games(viewer_of(request), player)
        return paged(request, games, "-ended_at", game_record)


class GameDetail(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        return Response(game_record(get_object_or_404(history.games(), pk=game_id)))


class PlayerStats(APIView):
    def get(self, request: Request, name: str) -> Response:
        return Response(stats.player_stats(_named(name)))


class HeadToHead(APIView):
    def get(self, request: Request, name: str, opponent: str) -> Response:
        return Response(stats.head_to_head(_named(name), _named(opponent), viewer_of(request)))


class RatingHistory(APIView):
    def get(self, request: Request, name: str) -> Response:
        player = _named(name)
        games = stats.rated_games(player, _rating_query(request)["rule"])
        return paged(request, games, "-ended_at", partial(stats.rating_point, player))


class Leaderboard(APIView):
    def get(self, request: Request) -> Response:
        ranked = ratings.leaderboard(**_rating_query(request))
        return paged(request, ranked, "-rating", ratings.leaderboard_row)


class Unrouted(APIView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        raise NotFound
