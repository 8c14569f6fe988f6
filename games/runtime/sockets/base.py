"""What every socket does: identify its user, limit and answer requests, and pass on events."""

import asyncio
import logging
import time
import uuid
from contextlib import AbstractContextManager, nullcontext
from enum import IntEnum
from typing import Any, ClassVar

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import translation
from pydantic import TypeAdapter

from accounts.models import User
from accounts.site.models import current
from games.runtime import arrivals, database
from games.runtime.events import WAKE, Event
from games.runtime.hub import (
    EVERYONE_TOPIC,
    MISSED_TOPIC,
    PROCESS_TOPIC,
    hub,
    session_topic,
    user_topic,
)
from games.runtime.logs import log_failure
from games.runtime.refusals import RefusedError
from games.runtime.sockets import protocol
from games.runtime.sockets.handshake import Handshake, callers
from games.runtime.sockets.limits import MAX_MESSAGE_BYTES, MessageBudget
from games.runtime.sockets.requests import Pong, Sync, parse

logger = logging.getLogger(__name__)

open_sockets: set["SiteSocket"] = set()
# A crowd waits here. In the readers' queue it would hold up players whose clocks run again.
_identifying = asyncio.Semaphore(2)


class Close(IntEnum):
    RECONNECT = 4000
    LOGGED_OUT = 4001
    NO_SUCH_TABLE = 4004
    FLOODED = 4029


class SiteSocket(AsyncWebsocketConsumer):
    """Events come from the hub, so a socket needs no channel of its own."""

    accepts: ClassVar[TypeAdapter[Any]]

    def __init__(self) -> None:
        super().__init__()
        self.user: User | None = None
        self.lag_ms = 0
        self.budget = MessageBudget()
        self.connection_id = uuid.uuid4()
        self._topics: list[str] = []
        self._closed = self.sent_away = False
        self._heartbeats = 0
        self._heartbeat_sent_at: float | None = None

    async def greet(self) -> None:
        """Send the state that a new client needs."""
        raise NotImplementedError

    async def sync(self) -> None:
        """Send the current state again."""
        raise NotImplementedError

    async def act(self, user: User, request: Any) -> None:
        raise NotImplementedError

    def on_close(self) -> None:
        """Called once, however the socket ended. It must not wait."""

    def table_played_at(self) -> str | None:
        """The table at which this socket's user has a seat, or may turn out to have one."""
        return None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            self.scope, self.base_send = scope, send
            # The stock loop makes a task for each message, in order to watch a channel as well.
            while (message := await receive())["type"] != "websocket.disconnect":
                with self._holding_deadlines(message):
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # Not in disconnect(), which is skipped when the consumer fails or is cancelled.
            open_sockets.discard(self)
            for topic in self._topics:
                hub.unsubscribe(topic, self.on_event)
            self.on_close()

    def _holding_deadlines(self, message: dict[str, Any]) -> AbstractContextManager[None]:
        """A player's request is judged by its arrival, and no flag falls while it waits."""
        table_id = self.table_played_at()
        if table_id is None:
            return nullcontext()
        return arrivals.waiting(table_id, message.get("arrived_at") or arrivals.arrival_time())

    async def connect(self) -> None:
        self.handshake = Handshake.read(self.scope)
        if not self.handshake.trusted:
            await self.close()
            return
        await self.accept()
        gaps = hub.gaps
        await self.listen(PROCESS_TOPIC, EVERYONE_TOPIC)
        try:
            await self._identify()
            await self.greet()
        except RefusedError as refusal:
            await self.refuse(refusal)
            logged_out = refusal.code in ("bad_token", "login_required")
            await self.shut(Close.LOGGED_OUT if logged_out else Close.NO_SUCH_TABLE)
        except Error as error:
            logger.warning("A socket could not be opened: %s", error)
            await self.shut(Close.RECONNECT)
        else:
            open_sockets.add(self)
            if hub.gaps != gaps:
                # The catching up that followed the gap did not yet know of this socket.
                hub.deliver_here(MISSED_TOPIC, WAKE)

    async def _identify(self) -> None:
        handshake = self.handshake
        if handshake.session_key:
            await self.listen(session_topic(handshake.session_key))
        if handshake.session_key or handshake.token_digest:
            async with _identifying:
                self.user = (await database.read(callers, [handshake])).get(handshake)
        if handshake.token_digest and self.user is None:
            raise RefusedError("bad_token")
        if self.user is not None and self.user.is_guest and not current().guests_may_stay:
            self.user = None
        if self.user is None and (current().login_required or "logged_in" in handshake.options):
            raise RefusedError("login_required")
        if self.user is not None:
            await self.listen(user_topic(self.user.pk))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._closed:
            return
        ref, within_budget = "", self.budget.spend()
        try:
            request = self._parse(text_data)
            ref = request.ref
            if not within_budget:
                raise RefusedError("rate_limited")
            await self._handle(request)
        except RefusedError as refusal:
            await self.refuse(refusal if within_budget else RefusedError("rate_limited"), ref)
            if self.budget.flooded:
                await self.shut(Close.FLOODED)
        except Exception as error:
            log_failure("A request failed", error)
            await self.refuse(RefusedError("unavailable"), ref)
        else:
            if ref:
                await self.send_message({"type": "ack", "ref": ref})

    def _parse(self, text: str | None) -> Any:
        if text is None:
            raise RefusedError("bad_json")
        if len(text.encode()) > MAX_MESSAGE_BYTES:
            raise RefusedError("too_large")
        return parse(self.accepts, text)

    async def _handle(self, request: Any) -> None:
        if isinstance(request, Pong):
            self._measure_lag(request.id)
        elif isinstance(request, Sync):
            await self.sync()
        elif self.user is None:
            raise RefusedError("login_required")
        else:
            await self.act(self.user, request)

    async def listen(self, *topics: str) -> None:
        """Listen first and then read the state, and no change falls between the two."""
        for topic in topics:
            self._topics.append(topic)
            hub.subscribe(topic, self.on_event)
        await hub.subscribed()

    async def on_event(self, event: Event) -> None:
        if event["kind"] == "logged_out":
            await self.shut(Close.LOGGED_OUT)
        elif event["kind"] == "chat_removed":
            await self.send_message(event["message"])
        elif event["kind"] == "reconnect":
            await self.shut(Close.RECONNECT)

    def next_heartbeat(self) -> protocol.HeartbeatMessage:
        """Send it at once: the time until its answer is taken as the client's lag."""
        self._heartbeats += 1
        self._heartbeat_sent_at = time.monotonic()
        return {"type": "heartbeat", "id": self._heartbeats}

    def _measure_lag(self, heartbeat_id: int) -> None:
        if heartbeat_id == self._heartbeats and self._heartbeat_sent_at is not None:
            self.lag_ms = int((time.monotonic() - self._heartbeat_sent_at) * 1000)
            self._heartbeat_sent_at = None

    async def refuse(self, refusal: RefusedError, ref: str = "") -> None:
        with translation.override(self.handshake.language):
            message = refusal.message
        error = protocol.ErrorMessage(type="error", code=refusal.code, message=message)
        if ref:
            error["ref"] = ref
        await self.send_message(error)

    async def send_message(self, message: protocol.ServerMessage) -> None:
        await self.send_text(protocol.encode(message))

    async def send_text(self, text: str) -> None:
        if self._closed:
            return
        try:
            await self.send(text)
        except Exception as error:
            # Daphne raises while the peer is closing, before it tells the consumer.
            logger.debug("A message was not sent: %s", error)

    async def shut(self, code: Close) -> None:
        if not self._closed:
            self._closed, self.sent_away = True, code is Close.RECONNECT
            await self.close(code.value)
