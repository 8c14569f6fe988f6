"""The docstring of `Explorer.get` is its description in the schema."""

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.views import viewer_of
from games.history.games.api import require_valid
from games.learning.analysis.forms import PositionForm
from games.learning.analysis.queries import checked_board, rulings
from games.learning.engine_jobs import require_fair_play
from games.learning.explorer import queries, shapes
from games.learning.explorer.forms import SOURCES, SourceForm
from games.models.labels import COLOURS, OPENINGS, RULES
from games.rules.opening_names import named_opening
from games.rules.position import Position
from games.runtime.rest.schema import operation
from games.runtime.rest.script_views import ScriptView
from games.runtime.rest.shapes import Error

_PARAMETERS = [
    OpenApiParameter("rule", enum=list(RULES), default="freestyle"),
    OpenApiParameter("size", int, default=15),
    OpenApiParameter("moves", description="Such as `h8h9i9`. None for the empty board."),
    OpenApiParameter("opening", enum=list(OPENINGS), description="Only under this opening rule."),
    OpenApiParameter("player", description="A name: only their games."),
    OpenApiParameter("colour", enum=list(COLOURS), description="The player's."),
    OpenApiParameter("source", enum=list(SOURCES), description="`imports` are the caller's own."),
]


class Explorer(APIView):
    @operation("explore", {200: shapes.ExploredPosition, 409: Error}, *_PARAMETERS)
    def get(self, request: Request) -> Response:
        """The moves played in a position, commonest first, with results and sample games."""
        position, source = _asked(request)
        checked_board(position)
        return Response(queries.explore(position, source))


class PageExplorer(ScriptView):
    def get(self, request: Request) -> Response:
        position, source = _asked(request)
        ruled = rulings(checked_board(position))
        answer = queries.explore(position, source)
        if len(position.moves) == 2:
            for move in answer["moves"]:
                opening = named_opening(position.size, [*position.moves, move["move"]])
                move["name"] = opening and opening.name
        if isinstance(source, queries.Imports):
            answer["uncounted"] = queries.uncounted_imports().filter(owner=source.owner).count()
        return Response({**answer, "rulings": ruled})


def _asked(request: Request) -> tuple[Position, queries.SiteGames | queries.Imports]:
    if viewer := viewer_of(request):
        require_fair_play(viewer)
    form = SourceForm(request.query_params)
    require_valid(form)
    if (source := form.wanted(viewer)) is None:
        raise NotAuthenticated
    return PositionForm(request.query_params).position(), source
