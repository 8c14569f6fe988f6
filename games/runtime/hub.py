"""Carries events from the thread that committed them to every listener, in every process.

Listeners in this process are called directly. The channel layer, where there is one, relays to
the other processes through one subscription each. It may lose events, so each process numbers
what it sends and is never silent for long. A gap or a silence is announced on `MISSED_TOPIC`.
"""

import asyncio
import hashlib
import logging
import time
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction

from games.runtime.events import WAKE, Event
from games.runtime.logs import OnceAMinute

logger = logging.getLogger(__name__)
# While Redis is down these two retry every second, and the library logs a traceback each time.
_relay_logger = logger.getChild("relay")
_relay_logger.addFilter(OnceAMinute())
logging.getLogger("channels_redis.pubsub").addFilter(OnceAMinute())

Events = list[tuple[str, Event]]
Listener = Callable[[Event], Awaitable[None]]

PROCESS_ID = uuid.uuid4().hex
PROCESS_TOPIC = f"process:{PROCESS_ID}"
DEADLINE_TOPIC = "deadline"
COMPUTER_TOPIC = "computer"
PAIRING_TOPIC = "pairing"
MISSED_TOPIC = "missed"
EVERYONE_TOPIC = "everyone"

_GROUP = "gomoku"
_RELAY_BACKLOG = 10_000
_RELAYED_TOGETHER = 500
_PING_SECONDS = 0.5
_SILENT_SECONDS = 1.5
_CHAT_REMEMBERED = 5000


def table_topic(table_id: str) -> str:
    return f"table:{table_id}"


def user_topic(user_id: int) -> str:
    return f"user:{user_id}"


def session_topic(session_key: str) -> str:
    # Hashed because topics travel through Redis and the key is a credential.
    return f"session:{hashlib.sha256(session_key.encode()).hexdigest()}"


class Hub:
    def __init__(self) -> None:
        self._listeners: dict[str, set[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._inbox: asyncio.Queue[Events] = asyncio.Queue()
        self._outbox: asyncio.Queue[Events] = asyncio.Queue(_RELAY_BACKLOG)
        self._published: deque[tuple[str, Event]] = deque()
        self._relays = self._waking = False
        self._sent = 0
        # For each process, this one too: the number of its last message, and when that came.
        self._heard: dict[str, tuple[int, float]] = {}
        # A chat message's id, and whether this was its release to the players after their game.
        self.chat_delivered: deque[tuple[int, bool]] = deque(maxlen=_CHAT_REMEMBERED)

    def subscribe(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    def listener_count(self, topic: str) -> int:
        return len(self._listeners.get(topic, ()))

    def publish(self, topic: str, event: Event) -> None:
        """Send an event, from any thread. Events from one thread arrive in order."""
        if self._loop is None:
            if get_channel_layer() is not None:
                async_to_sync(_relay)([(topic, event)])
            return
        self._published.append((topic, event))
        # Waking the loop is a system call, which the events of one commit can share.
        if not self._waking:
            self._waking = True
            self._loop.call_soon_threadsafe(self._collect)

    def deliver_here(self, topic: str, event: Event) -> None:
        """To this process's listeners only. Call it on the loop."""
        self._inbox.put_nowait([(topic, event)])

    async def run(self) -> None:
        self._relays = get_channel_layer() is not None
        self._loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._deliver())
            if self._relays:
                tasks.create_task(self._relay_out())
                tasks.create_task(self._relay_in())
                tasks.create_task(self._watch_for_silence())

    def _collect(self) -> None:
        self._waking = False
        events = [self._published.popleft() for _ in range(len(self._published))]
        self._inbox.put_nowait(events)
        if self._outbox.full():
            self._sent += 1
        elif self._relays:
            self._outbox.put_nowait(events)

    async def _deliver(self) -> None:
        while True:
            for topic, event in await self._inbox.get():
                if event["kind"] == "chat":
                    self.chat_delivered.append((event["message"]["id"], bool(event["only_for"])))
                for listener in list(self._listeners.get(topic, ())):
                    try:
                        await listener(event)
                    except Exception:
                        logger.exception("A listener failed on a %s event", event["kind"])

    async def _relay_out(self) -> None:
        while True:
            events = list(await self._outbox.get())
            while not self._outbox.empty() and len(events) < _RELAYED_TOGETHER:
                events += self._outbox.get_nowait()
            self._sent += 1
            await _relay(events, self._sent)

    async def _relay_in(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(_GROUP, channel)
                while True:
                    self._receive(await layer.receive(channel))
            except Exception as error:
                _relay_logger.warning("Cannot listen to the channel layer: %s", error)
                await asyncio.sleep(1)

    def _receive(self, message: dict[str, Any]) -> None:
        origin, number = message["origin"], message.get("number")
        if origin != PROCESS_ID and message["events"]:
            self._inbox.put_nowait(message["events"])
        if number is not None:
            last, _ = self._heard.get(origin, (0, 0))
            self._heard[origin] = number, time.monotonic()
            if number != last + 1:
                self.deliver_here(MISSED_TOPIC, WAKE)

    async def _watch_for_silence(self) -> None:
        while True:
            if self._outbox.empty():
                self._outbox.put_nowait([])
            await asyncio.sleep(_PING_SECONDS)
            lately = time.monotonic() - _SILENT_SECONDS
            heard = {origin: last for origin, last in self._heard.items() if last[1] > lately}
            if len(heard) < len(self._heard) or PROCESS_ID not in heard:
                self.deliver_here(MISSED_TOPIC, WAKE)
            self._heard = heard


async def _relay(events: Events, number: int | None = None) -> None:
    message = {"type": "hub.events", "origin": PROCESS_ID, "number": number, "events": events}
    layer: Any = get_channel_layer()
    try:
        await layer.group_send(_GROUP, message)
    except Exception as error:
        _relay_logger.warning("Cannot send to the channel layer: %s", error)


hub = Hub()


def publish_on_commit(topic: str, event: Event) -> None:
    transaction.on_commit(partial(hub.publish, topic, event))
