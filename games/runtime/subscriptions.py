"""Keeps one connection to Redis subscribed to the channels that are wanted, and to no others.

Redis keeps nothing for a subscriber that is late or away. So whenever a reader may have read the
database before its subscription held, `on_gap` is called as soon as it does hold.
"""

import asyncio
from collections.abc import Callable

from redis.asyncio.client import PubSub

_PATIENCE_SECONDS = 1
# The relay hears its own ping twice a second, so a connection that is silent for this long is dead.
_DEAD_SECONDS = 5


class Subscriptions:
    def __init__(self, on_message: Callable[[str, bytes], None], on_gap: Callable[[], None]):
        self._on_message, self._on_gap = on_message, on_gap
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._has_work = asyncio.Event()
        self._connected = False
        # The next batch of changes ends with `on_gap`. Always so while there is no connection.
        self._gap_owed = True
        # Each is set once Redis has confirmed a batch: the next, and the last with a new channel.
        self._next_batch = self._last_batch = asyncio.Event()

    def add(self, channel: str) -> None:
        if channel not in self._wanted:
            self._wanted.add(channel)
            self._last_batch = self._next_batch
            self._note_change(channel)

    def discard(self, channel: str) -> None:
        if channel in self._wanted:
            self._wanted.remove(channel)
            self._note_change(channel)

    def _note_change(self, channel: str) -> None:
        if self._connected:
            self._changed.add(channel)
            self._has_work.set()

    async def confirmed(self) -> None:
        """From its return, what is sent on a wanted channel arrives, or else `on_gap` follows."""
        if self._gap_owed:
            return
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._last_batch.wait()
        except TimeoutError:
            # A Redis that hangs must not keep a player from their game.
            self._gap_owed = True
            self._has_work.set()

    async def keep(self, connection: PubSub) -> None:
        """Runs until the connection fails."""
        await connection.connect()  # type: ignore[no-untyped-call]
        confirmations: asyncio.Queue[None] = asyncio.Queue()
        self._connected, self._changed = True, set(self._wanted)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._send_changes(connection, confirmations))
                tasks.create_task(self._read(connection, confirmations))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        finally:
            self._connected, self._gap_owed = False, True

    async def _send_changes(self, connection: PubSub, confirmations: asyncio.Queue[None]) -> None:
        """One batch at a time, so that a confirmation is never taken for a later one's."""
        while True:
            self._has_work.clear()
            added, dropped = self._changed & self._wanted, self._changed - self._wanted
            batch, gap = self._next_batch, self._gap_owed
            self._changed, self._next_batch, self._gap_owed = set(), asyncio.Event(), False
            try:
                if added:
                    await connection.subscribe(*added)
                if dropped:
                    await connection.unsubscribe(*dropped)
                # `subscribe` only sends. Redis answers once for each channel.
                for _ in added:
                    await confirmations.get()
            finally:
                batch.set()
            if gap:
                self._on_gap()
            await self._has_work.wait()

    async def _read(self, connection: PubSub, confirmations: asyncio.Queue[None]) -> None:
        while message := await connection.get_message(timeout=_DEAD_SECONDS):
            if message["type"] == "message":
                self._on_message(message["channel"].decode(), message["data"])
            elif message["type"] == "subscribe":
                confirmations.put_nowait(None)
        raise TimeoutError(f"nothing came for {_DEAD_SECONDS} s")
