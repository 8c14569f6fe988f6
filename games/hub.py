"""Carries events from the thread that committed them to every listener, in every process.

Listeners in this process are called directly. The channel layer, where there is one, relays to
the other processes through one subscription each. It may lose an event; heartbeats heal that.
"""

import asyncio
import hashlib
import logging
import uuid
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Events = list[tuple[str, Event]]
Listener = Callable[[Event], Awaitable[None]]

PROCESS_ID = uuid.uuid4().hex
PROCESS_TOPIC = f"process:{PROCESS_ID}"
DEADLINE_TOPIC = "deadline"
COMPUTER_TOPIC = "computer"
STUDY_TOPIC = "study"
PAIRING_TOPIC = "pairing"

_GROUP = "gomoku"
_RELAY_BACKLOG = 10_000
_RELAYED_TOGETHER = 500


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

    async def run(self) -> None:
        self._relays = get_channel_layer() is not None
        self._loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._deliver())
            if self._relays:
                tasks.create_task(self._relay_out())
                tasks.create_task(self._relay_in())

    def _collect(self) -> None:
        self._waking = False
        events = [self._published.popleft() for _ in range(len(self._published))]
        self._inbox.put_nowait(events)
        if self._relays and not self._outbox.full():
            self._outbox.put_nowait(events)

    async def _deliver(self) -> None:
        while True:
            for topic, event in await self._inbox.get():
                for listener in list(self._listeners.get(topic, ())):
                    try:
                        await listener(event)
                    except Exception:
                        logger.exception("A listener failed on a %s event", event.get("kind"))

    async def _relay_out(self) -> None:
        while True:
            events = list(await self._outbox.get())
            while not self._outbox.empty() and len(events) < _RELAYED_TOGETHER:
                events += self._outbox.get_nowait()
            await _relay(events)

    async def _relay_in(self) -> None:
        layer: Any = get_channel_layer()
        while True:
            try:
                channel = await layer.new_channel()
                await layer.group_add(_GROUP, channel)
                while True:
                    message = await layer.receive(channel)
                    if message["origin"] != PROCESS_ID:
                        self._inbox.put_nowait(message["events"])
            except Exception as error:
                logger.warning("Cannot listen to the channel layer: %s", error)
                await asyncio.sleep(1)


async def _relay(events: Events) -> None:
    message = {"type": "hub.events", "origin": PROCESS_ID, "events": events}
    layer: Any = get_channel_layer()
    try:
        await layer.group_send(_GROUP, message)
    except Exception as error:
        logger.warning("Cannot send to the channel layer: %s", error)


hub = Hub()
