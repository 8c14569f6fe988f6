"""Carries events from the thread that committed them to every listener, in every process.

Listeners in this process are called directly. With Redis, the relay brings the other processes'
events on the topics that have listeners here. When some may be lost, `MISSED_TOPIC` is woken.
"""

import asyncio
import hashlib
import logging
import uuid
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable
from functools import partial

from django.conf import settings
from django.db import transaction

from games.runtime.events import WAKE, ChatEvent, Event
from games.runtime.relay import Events, Relay, send_once

logger = logging.getLogger(__name__)

Listener = Callable[[Event], Awaitable[None]]

PROCESS_ID = uuid.uuid4().hex
PROCESS_TOPIC = f"process:{PROCESS_ID}"
DEADLINE_TOPIC = "deadline"
COMPUTER_TOPIC = "computer"
PAIRING_TOPIC = "pairing"
MISSED_TOPIC = "missed"
EVERYONE_TOPIC = "everyone"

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
        self._published: deque[tuple[str, Event]] = deque()
        self._waking = False
        self._relay = Relay(self._inbox.put_nowait, self._note_gap)
        # How often events may have been lost. Whoever saw a lower number must read again.
        self.gaps = 0
        # A chat message's id, and whether this was its release to the players after their game.
        self.chat_delivered: OrderedDict[tuple[int, bool], None] = OrderedDict()

    def subscribe(self, topic: str, listener: Listener) -> None:
        """To events from every process. Await `subscribed` before reading what they change."""
        self.subscribe_here(topic, listener)
        self._relay.subscribe(topic)

    def subscribe_here(self, topic: str, listener: Listener) -> None:
        """To this process's own events."""
        self._listeners.setdefault(topic, set()).add(listener)

    async def subscribed(self) -> None:
        """Whatever is published after this returns either arrives, or is counted in `gaps`."""
        await self._relay.subscribed()

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)
            self._relay.unsubscribe(topic)

    def listener_count(self, topic: str) -> int:
        return len(self._listeners.get(topic, ()))

    def publish(self, topic: str, event: Event) -> None:
        """Send an event, from any thread. Events from one thread arrive in order."""
        if self._loop is None:
            if settings.REDIS_URL:
                send_once(settings.REDIS_URL, topic, event)
            return
        self._published.append((topic, event))
        # Waking the loop is a system call, which the events of one commit can share.
        if not self._waking:
            self._waking = True
            self._loop.call_soon_threadsafe(self._collect)

    def deliver_here(self, topic: str, event: Event) -> None:
        """To this process's listeners only. Call it on the loop."""
        self._inbox.put_nowait([(topic, event)])

    async def run(self, *woken_by_others: str) -> None:
        """On the topics given, loops are woken by other processes as well as by this one."""
        self._loop = asyncio.get_running_loop()
        for topic in woken_by_others:
            self._relay.subscribe(topic)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._deliver())
            if settings.REDIS_URL:
                tasks.create_task(self._relay.run(settings.REDIS_URL))

    def _collect(self) -> None:
        self._waking = False
        events = [self._published.popleft() for _ in range(len(self._published))]
        self._inbox.put_nowait(events)
        self._relay.send(events)

    def _note_gap(self) -> None:
        self.gaps += 1
        self.deliver_here(MISSED_TOPIC, WAKE)

    async def _deliver(self) -> None:
        while True:
            for topic, event in await self._inbox.get():
                if event["kind"] == "chat" and not self._first_delivery(event):
                    continue
                for listener in list(self._listeners.get(topic, ())):
                    try:
                        await listener(event)
                    except Exception:
                        logger.exception("A listener failed on a %s event", event["kind"])

    def _first_delivery(self, event: ChatEvent) -> bool:
        """After a gap, a message may come both from the database and from Redis."""
        key = event["message"]["id"], bool(event["only_for"])
        if key in self.chat_delivered:
            return False
        self.chat_delivered[key] = None
        if len(self.chat_delivered) > _CHAT_REMEMBERED:
            self.chat_delivered.popitem(last=False)
        return True


hub = Hub()


def publish_on_commit(topic: str, event: Event) -> None:
    transaction.on_commit(partial(hub.publish, topic, event))
