"""Checks every open socket against the database: is it still logged in, and is it up to date?"""

from games import database
from games.consumers.base import Close, open_sockets
from games.consumers.handshake import callers
from games.consumers.lobby import LobbySocket
from games.consumers.table import TableSocket
from games.loops import repeat
from games.queries.lobby import versions
from games.queries.pending import pending_messages

_SECONDS = 5


async def run() -> None:
    await repeat(_beat, _SECONDS)


async def _beat() -> None:
    sockets = list(open_sockets)
    if not sockets:
        return
    logged_in = await database.run(callers, {s.handshake for s in sockets if s.user})
    stored = await database.run(versions, {s.table_id for s in sockets if s.table_id})
    in_lobby = {s.user.pk for s in sockets if s.user and isinstance(s, LobbySocket)}
    pending = await database.run(pending_messages, in_lobby)
    for socket in sockets:
        if socket.user and socket.handshake not in logged_in:
            await socket.shut(Close.LOGGED_OUT)
        elif isinstance(socket, LobbySocket):
            await socket.beat(pending[socket.user.pk] if socket.user else None)
        elif isinstance(socket, TableSocket) and socket.table_id in stored:
            await socket.beat(*stored[socket.table_id])
        else:
            await socket.shut(Close.NO_SUCH_TABLE)
