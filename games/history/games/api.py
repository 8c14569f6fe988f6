"""The docstrings here are the descriptions in the schema."""

from collections.abc import Callable
from typing import Any

from django.forms import Form
from django.http import QueryDict, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.views import viewer_of
from games.history.games import api_answers, paging, shapes
from games.history.games import queries as history
from games.history.games.forms import OPPONENTS, PACES, RESULTS, SIZES, UNKNOWN_NAME, GameFilterForm
from games.history.profiles.queries import player_or_404
from games.models import Game
from games.models.labels import OPENINGS, RULES
from games.play.queries.games import games
from games.rules.opening_names import NAMED_OPENINGS
from games.runtime.downloads import streamed
from games.runtime.rest.pagination import PAGE_SIZE
from games.runtime.rest.schema import CURSOR, operation
from games.runtime.rest.shapes import page_of
from games.runtime.rest.throttles import ExportThrottle

PLAYER = OpenApiParameter("player", description="A name.")
FILTERS = [
    OpenApiParameter("opponent", description="A name. Needs a player."),
    OpenApiParameter("rule", enum=list(RULES)),
    OpenApiParameter("named_opening", enum=list(NAMED_OPENINGS), description="Its code."),
    OpenApiParameter("result", enum=list(RESULTS), description="`win` and `loss` need a player."),
    OpenApiParameter("since", OpenApiTypes.DATE, description="Ended on or after this day, in UTC."),
    OpenApiParameter("until", OpenApiTypes.DATE, description="Ended on or before this day."),
    OpenApiParameter("rated", bool),
    OpenApiParameter("opening", enum=list(OPENINGS), description="The opening rule."),
    OpenApiParameter("size", int, enum=list(SIZES)),
    OpenApiParameter("pace", enum=list(PACES), description="`solo`: the computer, or one screen."),
    OpenApiParameter("tournament", description="Its id. It opens a private one's games too."),
    OpenApiParameter("against", enum=list(OPPONENTS), description="One screen is neither."),
]


def paged_games(
    request: Request, sources: paging.Sources, show: Callable[[Game], dict[str, Any]]
) -> Response:
    """DRF pages one query, and a player's games are merged from two."""
    text = request.query_params.get("cursor")
    try:
        page = paging.page(sources, PAGE_SIZE, paging.Cursor.parse(text) if text else None)
    except ValueError:
        raise NotFound(CursorPagination.invalid_cursor_message) from None
    links = {
        name: cursor and replace_query_param(request.build_absolute_uri(), "cursor", str(cursor))
        for name, cursor in (("next", page.older), ("previous", page.newer))
    }
    return Response({**links, "results": [show(game) for game in page.games]})


def _filtered(request: Request, query: QueryDict) -> paging.Sources:
    form = GameFilterForm(query)
    require_valid(form)
    return history.matching(viewer_of(request), form.wanted())


def require_valid(form: Form) -> None:
    """For a form of filters. An unknown name is not found, and any other fault is invalid."""
    if form.is_valid():
        return
    problems: dict[str, Any] = {field: list(errors) for field, errors in form.errors.items()}
    for field in problems:
        if form.has_error(field, UNKNOWN_NAME):
            raise NotFound(problems[field][0])
    raise ValidationError(problems)


class GameList(APIView):
    @operation("list_games", {200: page_of(shapes.Game)}, PLAYER, *FILTERS, CURSOR)
    def get(self, request: Request) -> Response:
        """Finished games, newest first. Private and one-screen ones only for their players."""
        return paged_games(request, _filtered(request, request.query_params), api_answers.summary)


class GameDetail(APIView):
    @operation("get_game", {200: shapes.TimedGame})
    def get(self, request: Request, game_id: str) -> Response:
        """One game, finished or not, with the time of each move."""
        game = get_object_or_404(games(), pk=game_id)
        return Response(api_answers.with_times([game])[0])


class GameExport(APIView):
    throttle_classes = [ExportThrottle]

    @operation("export_games", {(200, api_answers.MEDIA_TYPE): bytes}, *FILTERS)
    def get(self, request: Request, name: str) -> StreamingHttpResponse:
        """All of a player's finished games, newest first: a `TimedGame` on each line."""
        query = request.query_params.copy()
        query["player"] = player_or_404(name).username
        lines = streamed(api_answers.lines(_filtered(request, query)))
        return StreamingHttpResponse(lines, content_type=api_answers.MEDIA_TYPE)
