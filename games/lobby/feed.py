"""Reads the lobby up to twice a second for all of this process's watchers, and sends what changed.

So the lobby's traffic and cost are bounded by time, however many games are played.
"""

import asyncio
import time

from games.lobby.queries import listing
from games.runtime import database
from games.runtime.loops import repeat
from games.runtime.sockets import protocol
from games.runtime.sockets.base import SiteSocket, open_sockets

_SECONDS = 0.5
_REST_FOR_WORK, _LONGEST_REST = 10, 3
_AT_A_TIME = 10
_PEOPLE_COUNTED_A_SECOND = 1000


class LobbyFeed:
    def __init__(self) -> None:
        self._watchers: set[SiteSocket] = set()
        self._tables: dict[str, protocol.TableSummary] = {}
        self._online = protocol.OnlineMessage(type="online", count=0, players=[])
        self._roster, self._roster_due = listing.Roster(0, ()), 0.0
        self._reading = asyncio.Lock()

    async def add(self, socket: SiteSocket) -> None:
        async with self._reading:
            if not self._watchers:
                await self._refresh()
            await socket.send_message(self._tables_message(list(self._tables.values())))
            await socket.send_message(self._online)
            self._watchers.add(socket)

    async def tick(self) -> None:
        started = time.monotonic()
        async with self._reading:
            self._watchers &= open_sockets
            if self._watchers:
                await self._refresh()
        # On a busy server the lobby slows down, and the games do not.
        await asyncio.sleep(min(_LONGEST_REST, _REST_FOR_WORK * (time.monotonic() - started)))

    async def _refresh(self) -> None:
        tables = {table["id"]: table for table in await database.read(listing.shown_tables)}
        online = await database.read(listing.online, await self._recent_roster())
        changed = [table for key, table in tables.items() if table != self._tables.get(key)]
        reordered = list(tables) != list(self._tables)
        self._tables = tables
        if changed or reordered:
            await self._broadcast(self._tables_message(changed))
        if online != self._online:
            self._online = online
            await self._broadcast(online)

    async def _recent_roster(self) -> listing.Roster:
        """A larger crowd takes longer to count, so it is counted that much less often."""
        if (now := time.monotonic()) >= self._roster_due:
            self._roster = await database.read(listing.roster)
            self._roster_due = now + self._roster.total / _PEOPLE_COUNTED_A_SECOND
        return self._roster

    def _tables_message(self, changed: list[protocol.TableSummary]) -> protocol.TablesMessage:
        return {"type": "tables", "order": list(self._tables), "changed": changed}

    async def _broadcast(self, message: protocol.ServerMessage) -> None:
        text = protocol.encode(message)
        for served, socket in enumerate(self._watchers, 1):
            await socket.send_text(text)
            if served % _AT_A_TIME == 0:
                await asyncio.sleep(0)


feed = LobbyFeed()


async def run() -> None:
    await repeat(feed.tick, _SECONDS)
