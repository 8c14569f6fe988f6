"""When requests reached this process, and when turns left it, so that clocks skip its delays.

The event loop writes all of this, and the threads that run commands read it.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from django.utils import timezone

_TICK = timedelta(milliseconds=50)
# One for the loop to read its sockets, one for a consumer to wake, and one to spare.
_LOOP_ROUNDS_TO_READ = 3

request_arrived_at: ContextVar[datetime | None] = ContextVar("request_arrived_at", default=None)
"""Of the request that is being carried out. `games.runtime.database` hands it on to the command."""

deadlines_judged_until: datetime | None = None
"""The other servers leave this one's players alone until it has looked at their deadlines."""


@dataclass
class SentTurn:
    turn_id: int
    at: datetime


_read_until: datetime | None = None
_waiting: dict[str, list[datetime]] = {}
_sent_turns: WeakValueDictionary[str, SentTurn] = WeakValueDictionary()


async def watch_the_loop() -> None:
    """Keeps track of the moment up to which everything that has arrived has been read."""
    global _read_until
    try:
        while True:
            woke_at = timezone.now()
            for _ in range(_LOOP_ROUNDS_TO_READ):
                await asyncio.sleep(0)
            _read_until = woke_at
            await asyncio.sleep(_TICK.total_seconds())
    finally:
        _read_until = None


def arrival_time() -> datetime:
    """Of a message read just now. If the loop has stalled, it may have come as the stall began."""
    now = timezone.now()
    return min(now, _read_until + _TICK) if _read_until else now


@contextmanager
def waiting(table_id: str, arrived_at: datetime) -> Iterator[None]:
    """While the block runs, no deadline at this table that is later than the arrival may fire."""
    _waiting.setdefault(table_id, []).append(arrived_at)
    token = request_arrived_at.set(arrived_at)
    try:
        yield
    finally:
        request_arrived_at.reset(token)
        # Not at once: the socket's next message may be in its queue, and must be listed first.
        asyncio.get_running_loop().call_soon(_forget, table_id, arrived_at)


def handled_until(table_id: str | None = None) -> datetime:
    """Every request to this table, or to any, that arrived before this has been carried out."""
    until = _read_until or timezone.now()
    queues = [_waiting.get(table_id, [])] if table_id else list(_waiting.values())
    return min([until, *(arrived_at for queue in queues for arrived_at in list(queue))])


def note_turn_sent(table_id: str, turn_id: int) -> SentTurn:
    """The player to act has been sent this turn. It is remembered while the caller keeps it."""
    sent = _sent_turns.get(table_id)
    if sent is None or sent.turn_id < turn_id:
        sent = _sent_turns[table_id] = SentTurn(turn_id, timezone.now())
    return sent


def sending_delay(table_id: str, turn_id: int, turn_started_at: datetime) -> timedelta:
    """How long this turn's clock ran before its player could know of it."""
    sent = _sent_turns.get(table_id)
    if sent is None or sent.turn_id != turn_id:
        return timedelta(0)
    return max(timedelta(0), sent.at - turn_started_at)


def _forget(table_id: str, arrived_at: datetime) -> None:
    _waiting[table_id].remove(arrived_at)
    if not _waiting[table_id]:
        del _waiting[table_id]
