"""Carries events between processes through Redis, on one channel a topic.

Redis loses events in three ways, and each ends in a call of `on_gap`. A subscriber loses its
connection, which `Subscriptions` notices. A sender fails to send, and skips a number in its pings.
Or a sender dies, and its pings stop. Pings are all that a process hears of the others' topics.

This is not Channels' layer, which does not say when a subscription holds or that one was lost.
"""

import asyncio
import json
import logging
import time
import uuid
from collections.abc import Callable
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import redis
import redis.asyncio

from games.runtime.events import Event
from games.runtime.logs import OnceAMinute
from games.runtime.subscriptions import Subscriptions

logger = logging.getLogger(__name__)
logger.addFilter(OnceAMinute())

Events = list[tuple[str, Event]]

PREFIX = "gomoku:"
PINGS = f"{PREFIX}pings"

_BACKLOG = 10_000
_PING_SECONDS = 0.5
_SILENT_SECONDS = 1.5
_RECONNECT_SECONDS = 0.5
# A client made from a URL tries nothing twice, so it neither repeats an event nor hides a break.
_OPTIONS: dict[str, Any] = {"protocol": 2, "socket_timeout": 5, "socket_connect_timeout": 5}


class Relay:
    def __init__(self, on_events: Callable[[Events], None], on_gap: Callable[[], None]) -> None:
        self._on_events, self._on_gap = on_events, on_gap
        self._name = uuid.uuid4().hex.encode()
        self._subscriptions = Subscriptions(self._receive, on_gap)
        self._subscriptions.add(PINGS)
        self._outbox: list[tuple[str, object]] = []
        self._has_mail = asyncio.Event()
        self._running = False
        self._ping_number = 0
        # For each process, this one too: the number of its last ping, and when that came.
        self._heard: dict[bytes, tuple[int, float]] = {}

    def subscribe(self, topic: str) -> None:
        self._subscriptions.add(PREFIX + topic)

    def unsubscribe(self, topic: str) -> None:
        self._subscriptions.discard(PREFIX + topic)

    async def subscribed(self) -> None:
        await self._subscriptions.confirmed()

    def send(self, events: Events) -> None:
        if self._running:
            # Only neighbours share a message, so that events keep their order across topics.
            for topic, run in groupby(events, itemgetter(0)):
                self._enqueue(PREFIX + topic, [event for _, event in run])

    async def run(self, url: str) -> None:
        self._running = True
        async with (
            redis.asyncio.Redis.from_url(url, **_OPTIONS) as client,
            asyncio.TaskGroup() as tasks,
        ):
            tasks.create_task(self._listen(client))
            tasks.create_task(self._send(client))
            tasks.create_task(self._ping())

    def _enqueue(self, channel: str, content: object) -> None:
        if len(self._outbox) < _BACKLOG:
            self._outbox.append((channel, content))
            self._has_mail.set()
        else:
            self._ping_number += 1

    async def _send(self, client: redis.asyncio.Redis) -> None:
        while True:
            await self._has_mail.wait()
            self._has_mail.clear()
            messages, self._outbox = self._outbox, []
            try:
                batch = client.pipeline(transaction=False)
                for channel, content in messages:
                    batch.publish(channel, _encode(self._name, content))
                await batch.execute()
            except Exception as error:
                self._ping_number += 1
                logger.warning("Cannot send to Redis: %s", error)

    async def _listen(self, client: redis.asyncio.Redis) -> None:
        while True:
            try:
                async with client.pubsub() as connection:
                    await self._subscriptions.keep(connection)
            except Exception as error:
                logger.warning("Cannot listen to Redis: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _receive(self, channel: str, data: bytes) -> None:
        sender, _, content = data.partition(b" ")
        if channel == PINGS:
            last, _when = self._heard.get(sender, (0, 0))
            self._heard[sender] = int(content), time.monotonic()
            if int(content) != last + 1:
                self._on_gap()
        elif sender != self._name:
            topic = channel.removeprefix(PREFIX)
            self._on_events([(topic, event) for event in json.loads(content)])

    async def _ping(self) -> None:
        while True:
            self._ping_number += 1
            self._enqueue(PINGS, self._ping_number)
            await asyncio.sleep(_PING_SECONDS)
            lately = time.monotonic() - _SILENT_SECONDS
            heard = {sender: last for sender, last in self._heard.items() if last[1] > lately}
            if len(heard) < len(self._heard) or self._name not in heard:
                self._on_gap()
            self._heard = heard


def send_once(url: str, topic: str, event: Event) -> None:
    """For a process that runs no relay, such as a management command."""
    try:
        _client(url).publish(PREFIX + topic, _encode(b"", [event]))
    except redis.RedisError as error:
        logger.warning("Cannot send to Redis: %s", error)


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, **_OPTIONS)


def _encode(sender: bytes, content: object) -> bytes:
    """The sender comes first, so that a process skips its own events without parsing them."""
    return b"%s %s" % (sender, json.dumps(content, separators=(",", ":")).encode())
