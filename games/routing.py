import re
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.learning.studies.consumer import StudySocket
from games.lobby.consumer import LobbySocket
from games.models.terms import ID_PATTERN
from games.play.consumer import TableSocket
from games.runtime import arrivals
from games.tournaments.consumer import TournamentSocket

_MOVE_BY_HTTP = re.compile(rf"POST /api/v1/tables/({ID_PATTERN})/moves/")


class _Unrouted(AsyncWebsocketConsumer):
    channel_layer_alias = "none"

    async def connect(self) -> None:
        await self.close()


_routes: list[tuple[str, Any]] = [
    (r"^ws/lobby/$", LobbySocket),
    (rf"^ws/tables/(?P<table_id>{ID_PATTERN})/$", TableSocket),
    (rf"^ws/tournaments/(?P<tournament_id>{ID_PATTERN})/$", TournamentSocket),
    (rf"^ws/studies/(?P<study_id>{ID_PATTERN})/$", StudySocket),
    (r"", _Unrouted),
]
_patterns: Any = [re_path(pattern, consumer.as_asgi()) for pattern, consumer in _routes]
sockets = URLRouter(_patterns)


def holding_deadlines(method: str, path: str) -> AbstractContextManager[None]:
    """A move by HTTP is judged by its arrival, and no flag falls while it waits among the pages."""
    move = _MOVE_BY_HTTP.fullmatch(f"{method} {path}")
    return arrivals.waiting(move[1], arrivals.arrival_time()) if move else nullcontext()
