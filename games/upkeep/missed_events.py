"""Stands in for the channel layer while it loses events, by reading them from the database."""

from datetime import timedelta

from django.utils import timezone

from games.lobby.queries.listing import versions
from games.play.chat.commands import LOBBY_CHAT_TOPIC
from games.play.consumer import TableSocket
from games.runtime import database
from games.runtime.hub import MISSED_TOPIC, hub, table_topic
from games.runtime.loops import repeat
from games.runtime.sockets.base import open_sockets
from games.upkeep.missed_chat import missed_lines

_ONLY_WHEN_WOKEN = 3600
_LOOK_BACK = timedelta(seconds=30)


class CatchUp:
    def __init__(self) -> None:
        self._started_at = timezone.now()
        self._versions: dict[str, tuple[int, int]] = {}

    async def step(self) -> None:
        if open_sockets:
            await self._send_states()
            await self._send_lines()

    async def _send_states(self) -> None:
        sockets = [socket for socket in open_sockets if isinstance(socket, TableSocket)]
        stored = await database.read(versions, {socket.table_id for socket in sockets})
        for socket in sockets:
            if (now := stored.get(socket.table_id)) and now != self._versions.get(socket.table_id):
                await socket.beat(*now)
        self._versions = stored

    async def _send_lines(self) -> None:
        since = max(self._started_at, timezone.now() - _LOOK_BACK)
        for table_id, event in await database.read(missed_lines, since, set(hub.lines_delivered)):
            hub.deliver_here(table_topic(table_id) if table_id else LOBBY_CHAT_TOPIC, event)


async def run() -> None:
    await repeat(CatchUp().step, _ONLY_WHEN_WOKEN, wake_on=MISSED_TOPIC)
