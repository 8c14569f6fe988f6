"""Keeps this process in the channel layer's groups that are wanted, and in no others.

Redis keeps nothing for a subscriber that is late or away. So whenever a reader may have read the
database before its subscription held, `on_gap` is called as soon as it does hold.
"""

import asyncio
from collections.abc import Callable

from games.runtime.channel_layer import ChannelLayer, Message

_PATIENCE_SECONDS = 1
# The relay hears its own ping twice a second, so a connection that is silent for this long is dead.
_DEAD_SECONDS = 5


class Subscriptions:
    def __init__(self, on_message: Callable[[Message], None], on_gap: Callable[[], None]):
        self._on_message, self._on_gap = on_message, on_gap
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._has_work = asyncio.Event()
        self._connected = False
        # The next batch of changes ends with `on_gap`. Always so while there is no connection.
        self._gap_owed = True
        # Each is set once Redis has confirmed a batch: the next, and the last with a new group.
        self._next_batch = self._last_batch = asyncio.Event()

    def add(self, group: str) -> None:
        if group not in self._wanted:
            self._wanted.add(group)
            self._last_batch = self._next_batch
            self._note_change(group)

    def discard(self, group: str) -> None:
        if group in self._wanted:
            self._wanted.remove(group)
            self._note_change(group)

    def _note_change(self, group: str) -> None:
        if self._connected:
            self._changed.add(group)
            self._has_work.set()

    async def confirmed(self) -> None:
        """From its return, what is sent to a wanted group arrives, or else `on_gap` follows."""
        if self._gap_owed:
            return
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._last_batch.wait()
        except TimeoutError:
            # A Redis that hangs must not keep a player from their game.
            self._gap_owed = True
            self._has_work.set()

    async def keep(self, layer: ChannelLayer) -> None:
        """Runs until the connection fails, and leaves the layer as new."""
        tasks = []
        try:
            layer.reconnected.clear()
            channel = await layer.new_channel()
            self._connected, self._changed = True, set(self._wanted)
            work = self._send_changes(layer, channel), self._read(layer, channel), _broken(layer)
            tasks = [asyncio.create_task(each) for each in work]
            failed, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*failed)
        finally:
            self._connected, self._gap_owed = False, True
            for task in tasks:
                task.cancel()
            await layer.flush()

    async def _send_changes(self, layer: ChannelLayer, channel: str) -> None:
        """One batch at a time, so that a confirmation is never taken for a later one's."""
        while True:
            self._has_work.clear()
            added, dropped = self._changed & self._wanted, self._changed - self._wanted
            batch, gap = self._next_batch, self._gap_owed
            self._changed, self._next_batch, self._gap_owed = set(), asyncio.Event(), False
            try:
                for group in added:
                    await layer.group_add(group, channel)
                for group in dropped:
                    await layer.group_discard(group, channel)
                if added:
                    await layer.confirm_groups()
            finally:
                batch.set()
            if gap:
                self._on_gap()
            await self._has_work.wait()

    async def _read(self, layer: ChannelLayer, channel: str) -> None:
        try:
            while True:
                async with asyncio.timeout(_DEAD_SECONDS):
                    self._on_message(await layer.receive(channel))
        except TimeoutError:
            raise TimeoutError(f"nothing came for {_DEAD_SECONDS} s") from None


async def _broken(layer: ChannelLayer) -> None:
    await layer.reconnected.wait()
    raise ConnectionError("the connection broke")
