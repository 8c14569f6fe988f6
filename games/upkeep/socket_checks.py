"""Checks every open socket against the database: is it still logged in, and is it up to date?"""

import asyncio
import time

from games.learning.studies.consumer import StudySocket
from games.lobby.consumer import LobbySocket
from games.lobby.queries.pending import pending_messages
from games.notifications.queries import counts
from games.play.consumer import TableSocket
from games.play.departures import departures
from games.play.queries.tables import versions
from games.runtime import database
from games.runtime.loops import repeat
from games.runtime.sockets.base import Close, SiteSocket, open_sockets
from games.runtime.sockets.handshake import callers
from games.upkeep import missed_events

_SECONDS = 5
_AT_A_TIME = 50


async def run() -> None:
    departures.expect_when_cancelled(asyncio.current_task())
    await asyncio.gather(repeat(_beat, _SECONDS), missed_events.run())


async def _beat() -> float:
    """A crowd is spread over the interval, so that no move waits behind all of it."""
    sockets, started = list(open_sockets), time.monotonic()
    for first in range(0, len(sockets), _AT_A_TIME):
        await asyncio.sleep(started + _SECONDS * first / len(sockets) - time.monotonic())
        await _check(sockets[first : first + _AT_A_TIME])
    return started + _SECONDS - time.monotonic()


async def _check(sockets: list[SiteSocket]) -> None:
    logged_in = await database.read(callers, {s.handshake for s in sockets if s.user})
    at_tables = {s.table_id for s in sockets if isinstance(s, TableSocket)}
    stored = await database.read(versions, at_tables)
    in_lobby = {s.user.pk for s in sockets if s.user and isinstance(s, LobbySocket)}
    pending = await database.read(pending_messages, in_lobby)
    reading = {
        s.user.pk for s in sockets if isinstance(s, LobbySocket) and s.user and s.shows_inbox
    }
    inboxes = await database.read(counts, reading)
    for socket in sockets:
        if socket.user and socket.handshake not in logged_in:
            await socket.shut(Close.LOGGED_OUT)
        elif isinstance(socket, LobbySocket):
            user_id = socket.user.pk if socket.user else 0
            await socket.beat(pending.get(user_id), inboxes.get(user_id))
        elif isinstance(socket, StudySocket):
            await socket.beat()
        elif not isinstance(socket, TableSocket):
            await socket.send_message(socket.next_heartbeat())
        elif socket.table_id in stored:
            await socket.beat(*stored[socket.table_id])
        else:
            await socket.shut(Close.NO_SUCH_TABLE)
