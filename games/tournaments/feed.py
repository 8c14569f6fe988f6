"""Reads each watched tournament once for all of this process's sockets, and sends what changed."""

import asyncio
import time
from typing import Protocol

from games.runtime import database
from games.runtime.events import Event
from games.runtime.hub import hub
from games.runtime.loops import repeat
from games.runtime.sockets import protocol
from games.tournaments.commands.locking import tournament_topic
from games.tournaments.queries import messages
from games.tournaments.queries.state import TournamentState, current

ROWS_BY_VIEW = {"page": 50, "screen": 200, "progress": 0}
_FEED_TOPIC = "tournament-feed"
_SECONDS = 1
_REST_FOR_WORK, _LEAST_REST, _LONGEST_REST = 5, 0.1, 3
_AT_A_TIME = 10


class Reading:
    """A tournament with its messages, serialised once. Make it on a database thread."""

    def __init__(self, tournament_id: str, before: "Reading | None") -> None:
        self.state: TournamentState = current(tournament_id)
        self.boards = protocol.encode(messages.boards_message(self.state))
        unchanged = before and before.state is self.state
        self.by_view: dict[str, str] = (
            before.by_view
            if before and unchanged
            else {
                view: protocol.encode(messages.tournament_message(self.state, rows))
                for view, rows in ROWS_BY_VIEW.items()
                if rows
            }
        )


class Watcher(Protocol):
    async def show(self, reading: Reading) -> None: ...


class TournamentFeed:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}
        self._latest: dict[str, Reading] = {}

    async def add(self, tournament_id: str, watcher: Watcher) -> None:
        """It reads afresh, so that someone who has just pressed a button sees what that did."""
        reading = await self._read(tournament_id)
        self._watchers.setdefault(tournament_id, set()).add(watcher)
        # This only hastens the next reading, which also finds whatever came before it.
        hub.subscribe(tournament_topic(tournament_id), _wake_feed)
        await watcher.show(reading)

    def remove(self, tournament_id: str, watcher: Watcher) -> None:
        watchers = self._watchers.get(tournament_id, set())
        watchers.discard(watcher)
        if not watchers:
            self._watchers.pop(tournament_id, None)
            self._latest.pop(tournament_id, None)
            hub.unsubscribe(tournament_topic(tournament_id), _wake_feed)

    async def tick(self) -> None:
        started = time.monotonic()
        for tournament_id in list(self._watchers):
            reading = await self._read(tournament_id)
            for served, watcher in enumerate(list(self._watchers.get(tournament_id, ())), 1):
                await watcher.show(self._latest.get(tournament_id, reading))
                if served % _AT_A_TIME == 0:
                    await asyncio.sleep(0)
        # On a busy server the standings slow down, and the games do not.
        rest = _REST_FOR_WORK * (time.monotonic() - started)
        await asyncio.sleep(min(_LONGEST_REST, max(_LEAST_REST, rest)))

    async def _read(self, tournament_id: str) -> Reading:
        reading = await database.read(Reading, tournament_id, self._latest.get(tournament_id))
        self._latest[tournament_id] = reading
        return reading


async def _wake_feed(event: Event) -> None:
    hub.deliver_here(_FEED_TOPIC, event)


feed = TournamentFeed()


async def run() -> None:
    await repeat(feed.tick, _SECONDS, wake_on=_FEED_TOPIC)
