"""One table socket's part in voice calls. docs/voice.md describes the messages."""

import time
from typing import assert_never

from accounts.models import User
from games.play import requests
from games.play.voice import commands as calls
from games.play.voice.queries import CREDENTIAL_SECONDS, open_call, resume_key, rtc_configuration
from games.runtime import database
from games.runtime.events import CallEvent
from games.runtime.loops import in_background
from games.runtime.sockets.base import SiteSocket
from games.runtime.sockets.protocol import CallMessage

_RENEW_SECONDS = CREDENTIAL_SECONDS / 3


class VoiceCalls:
    def __init__(self, socket: SiteSocket, user: User, table_id: str) -> None:
        self._socket, self._user, self._table_id = socket, user, table_id
        self._open: CallMessage | None = None
        self._seen = (0, 0)
        self._sent_at = 0.0

    async def greet(self) -> None:
        if await database.read(open_call, self._table_id):
            await self._check_now()

    def check(self) -> None:
        """Have an open call looked at again: time has passed, or the table has changed."""
        if self._open:
            in_background(self._check_now())

    async def act(self, request: requests.CallAction) -> None:
        user, table, connection = self._user, self._table_id, self._socket.connection_id
        match request:
            case requests.Ring():
                await database.run(calls.ring, user, table, connection)
            case requests.AcceptCall():
                await database.run(calls.accept, user, table, connection, request.call)
            case requests.HangUp():
                await database.run(calls.hang_up, user, table, request.call, request.reason)
            case requests.ResumeCall():
                await database.run(calls.resume, user, table, connection, request.call, request.key)
            case requests.Signal():
                signal = request.relayed()
                await database.read(calls.relay, user, table, connection, request.call, signal)
            case _:
                assert_never(request)

    async def on_event(self, event: CallEvent) -> None:
        call = event["message"]
        here = str(self._socket.connection_id) in event["connections"]
        order = (call["id"], event["version"])
        renew = self._open is not None and time.monotonic() > self._sent_at + _RENEW_SECONDS
        if order > self._seen or (order == self._seen and renew):
            self._seen = order
            await self._send({**call, "here": here})
        if "signal" in event and self._open and self._open["here"] and here:
            await self._socket.send_message(event["signal"])

    async def _check_now(self) -> None:
        known = self._open
        found = await database.run(calls.check_call, self._table_id)
        # The event that told of its end was lost.
        if known and known is self._open and found != known["id"]:
            await self._send({**known, "state": "ended", "reason": "gone"})

    async def _send(self, call: CallMessage) -> None:
        self._open = None if call["state"] == "ended" else call
        self._sent_at = time.monotonic()
        message = call.copy()
        if self._open and call["here"]:
            message["key"] = resume_key(call["id"], self._user.pk)
            if call["state"] == "active":
                message["rtc"] = rtc_configuration(self._user.pk)
        await self._socket.send_message(message)
