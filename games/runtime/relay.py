"""Carries events between processes through the channel layer, in one group a topic.

Redis loses events in three ways, and each ends in a call of `on_gap`. A subscriber loses its
connection, which `Subscriptions` notices. A sender fails to send, and skips a number in its pings.
Or a sender dies, and its pings stop. Pings are all that a process hears of the others' topics.
"""

import asyncio
import logging
import time
import uuid
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter

from asgiref.sync import async_to_sync
from redis import RedisError

from games.runtime.channel_layer import ChannelLayer, Message
from games.runtime.events import Event
from games.runtime.logs import OnceAMinute
from games.runtime.subscriptions import Subscriptions

logger = logging.getLogger(__name__)
logger.addFilter(OnceAMinute())

Events = list[tuple[str, Event]]

PINGS = "pings"

_BACKLOG = 10_000
_PING_SECONDS = 0.5
_SILENT_SECONDS = 1.5
_RECONNECT_SECONDS = 0.5


class Relay:
    def __init__(self, on_events: Callable[[Events], None], on_gap: Callable[[], None]) -> None:
        self._on_events, self._on_gap = on_events, on_gap
        self._name = uuid.uuid4().hex
        self._subscriptions = Subscriptions(self._receive, on_gap)
        self._subscriptions.add(PINGS)
        self._outbox: list[tuple[str, Message]] = []
        self._has_mail = asyncio.Event()
        self._running = False
        self._ping_number = 0
        # For each process, this one too: the number of its last ping, and when that came.
        self._heard: dict[str, tuple[int, float]] = {}

    def subscribe(self, topic: str) -> None:
        self._subscriptions.add(topic)

    def unsubscribe(self, topic: str) -> None:
        self._subscriptions.discard(topic)

    async def subscribed(self) -> None:
        await self._subscriptions.confirmed()

    def send(self, events: Events) -> None:
        if self._running:
            # Only neighbours share a message, so that events keep their order across topics.
            for topic, run in groupby(events, itemgetter(0)):
                self._enqueue(topic, type="hub.events", events=[event for _, event in run])

    async def run(self, url: str) -> None:
        self._running = True
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(ChannelLayer(url)))
            tasks.create_task(self._send(ChannelLayer(url)))
            tasks.create_task(self._ping())

    def _enqueue(self, topic: str, **content: object) -> None:
        if len(self._outbox) < _BACKLOG:
            self._outbox.append((topic, {"sender": self._name, "topic": topic, **content}))
            self._has_mail.set()
        else:
            self._ping_number += 1

    async def _send(self, layer: ChannelLayer) -> None:
        while True:
            await self._has_mail.wait()
            self._has_mail.clear()
            messages, self._outbox = self._outbox, []
            try:
                await layer.group_send_all(messages)
            except Exception as error:
                self._ping_number += 1
                logger.warning("Cannot send to Redis: %s", error)

    async def _listen(self, layer: ChannelLayer) -> None:
        while True:
            try:
                await self._subscriptions.keep(layer)
            except Exception as error:
                logger.warning("Cannot listen to Redis: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    def _receive(self, message: Message) -> None:
        sender, topic = message["sender"], message["topic"]
        if topic == PINGS:
            last, _when = self._heard.get(sender, (0, 0))
            self._heard[sender] = message["number"], time.monotonic()
            if message["number"] != last + 1:
                self._on_gap()
        elif sender != self._name:
            self._on_events([(topic, event) for event in message["events"]])

    async def _ping(self) -> None:
        while True:
            self._ping_number += 1
            self._enqueue(PINGS, type="hub.ping", number=self._ping_number)
            await asyncio.sleep(_PING_SECONDS)
            lately = time.monotonic() - _SILENT_SECONDS
            heard = {sender: last for sender, last in self._heard.items() if last[1] > lately}
            if len(heard) < len(self._heard) or self._name not in heard:
                self._on_gap()
            self._heard = heard


def send_once(url: str, topic: str, event: Event) -> None:
    """For a process that runs no relay, such as a management command."""
    message = {"type": "hub.events", "sender": "", "topic": topic, "events": [event]}
    try:
        async_to_sync(ChannelLayer(url).group_send)(topic, message)
    except RedisError as error:
        logger.warning("Cannot send to Redis: %s", error)
