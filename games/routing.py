from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import re_path

from games.learning.studies.consumer import StudySocket
from games.lobby.consumer import LobbySocket
from games.models.terms import ID_PATTERN
from games.play.consumer import TableSocket
from games.tournaments.consumer import TournamentSocket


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
