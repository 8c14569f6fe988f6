"""Records that sockets have closed, and excuses the players where that was not their doing."""

import asyncio
from collections import deque
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import Error
from django.utils import timezone

from games.play.commands import excuses, presence
from games.play.commands.excuses import TableConnection
from games.runtime import database
from games.runtime.loops import in_background

# So many people do not leave at once by choice: a proxy or a network has dropped them.
_CROWD, _SHARE_OF_SOCKETS, _AT_ONCE = 20, 0.1, timedelta(seconds=2)


class Departures:
    def __init__(self) -> None:
        self._recent: deque[tuple[datetime, TableConnection]] = deque()
        self._cut: list[tuple[datetime, TableConnection]] = []
        self._crowd_left_at: datetime | None = None
        self._excusing = False
        self._listening: asyncio.Task[Any] | None = None

    def expect_when_cancelled(self, task: asyncio.Task[Any] | None) -> None:
        """A server that is stopping cancels this task, and then closes every socket."""
        self._listening = task

    def leave_lobby(self, connection_id: UUID) -> None:
        in_background(self._depart(connection_id, None))

    def leave_table(self, lost: TableConnection, sent_away: bool, sockets_open: int) -> None:
        now = timezone.now()
        with_a_crowd = self._crowd_left_at and now - self._crowd_left_at < _AT_ONCE
        if sent_away or with_a_crowd or (self._listening and self._listening.cancelling()):
            self._excuse((now, lost))
        else:
            in_background(self._depart(lost.connection_id, (now, lost)))
            self._look_for_a_crowd(now, lost, sockets_open)

    def _look_for_a_crowd(self, now: datetime, lost: TableConnection, sockets_open: int) -> None:
        recent = self._recent
        recent.append((now, lost))
        while now - recent[0][0] > _AT_ONCE:
            recent.popleft()
        many = len(recent) >= _SHARE_OF_SOCKETS * sockets_open
        if many and len({gone.user_id for _, gone in recent}) >= _CROWD:
            self._crowd_left_at = now
            self._excuse(*recent)
            recent.clear()

    def _excuse(self, *cuts: tuple[datetime, TableConnection]) -> None:
        self._cut += cuts
        if not self._excusing:
            self._excusing = True
            in_background(self._store_excuses())

    async def _store_excuses(self) -> None:
        try:
            while self._cut:
                moments, connections = zip(*self._cut, strict=True)
                try:
                    await database.run_first(excuses.depart_excused, connections, min(moments))
                    del self._cut[: len(connections)]
                except Error:
                    await asyncio.sleep(1)
        finally:
            self._excusing = False

    async def _depart(
        self, connection_id: UUID, cut: tuple[datetime, TableConnection] | None
    ) -> None:
        """Keeps trying, or someone who left while the database was down would stay present."""
        while True:
            try:
                return await database.run(presence.depart, connection_id)
            except Error:
                if cut:
                    # They cannot come back meanwhile.
                    return self._excuse(cut)
                await asyncio.sleep(1)


departures = Departures()
