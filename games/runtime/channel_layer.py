"""The channel layer that carries the hub's events, with three things that the stock one lacks."""

import asyncio
import logging
from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

from channels_redis.pubsub import RedisPubSubChannelLayer

from games.runtime.logs import OnceAMinute

_library_logger = logging.getLogger("channels_redis.pubsub")
# The library reports it as a fault when a stopping server cancels its tidying up.
_library_logger.addFilter(
    lambda record: not record.exc_info or record.exc_info[0] is not asyncio.CancelledError
)
_library_logger.addFilter(OnceAMinute())

Message = dict[str, Any]

_FIRST_PROBE_SECONDS = 0.005
# A pool made from a URL tries nothing twice, so it repeats no event.
_OPTIONS = {"protocol": 2, "socket_timeout": 5, "socket_connect_timeout": 5}


class ChannelLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    def __init__(self, url: str) -> None:
        super().__init__(hosts=[{"address": url, "redis_connect_func": self._greet, **_OPTIONS}])
        self._connections: WeakSet[Any] = WeakSet()
        self.reconnected = asyncio.Event()
        """The layer mends a broken connection by itself, but not what was sent meanwhile."""

    async def _greet(self, connection: Any) -> None:
        await connection.on_connect()
        if connection in self._connections:
            self.reconnected.set()
        self._connections.add(connection)

    async def confirm_groups(self) -> None:
        """Returns once every earlier `group_add` holds. That method only sends its request.

        Redis takes a connection's requests in order, so it is enough that a later channel works.
        """
        probe, heard, seconds = await self.new_channel(), asyncio.Event(), _FIRST_PROBE_SECONDS

        async def listen() -> None:
            # The layer gives up a channel when a wait on it is cancelled.
            while await self.receive(probe):
                heard.set()

        listening, hearing = asyncio.create_task(listen()), asyncio.create_task(heard.wait())
        try:
            while not hearing.done():
                await self.send(probe, {"type": "probe"})
                await asyncio.wait([hearing], timeout=seconds)
                seconds *= 2
        finally:
            listening.cancel()
            hearing.cancel()

    async def group_send_all(self, messages: Iterable[tuple[str, Message]]) -> None:
        """In order and in one round trip. A busy loop could not wait for each in turn."""
        [shard] = self._shards
        shard._ensure_redis()
        batch = shard._redis.pipeline(transaction=False)
        for group, message in messages:
            batch.publish(self._get_group_channel_name(group), self.serialize(message))
        await batch.execute()
