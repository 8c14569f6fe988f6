import asyncio
from typing import assert_never

from accounts.models import User
from games.lobby import requests
from games.lobby.commands import challenges, seeks
from games.lobby.feed import feed
from games.lobby.queries.pending import pending_messages
from games.notifications import commands as notifications
from games.notifications.queries import Counts, inbox_message
from games.play.chat import commands as chat
from games.play.chat.lobby_reader import LobbyChatReader
from games.play.commands import presence
from games.play.departures import departures
from games.play.requests import Chat
from games.runtime import database
from games.runtime.events import Event
from games.runtime.loops import in_background
from games.runtime.sockets.base import SiteSocket
from games.runtime.sockets.protocol import PendingMessage


class LobbySocket(SiteSocket):
    accepts = requests.LOBBY_REQUESTS

    def __init__(self) -> None:
        super().__init__()
        self._pending: PendingMessage | None = None
        self._refreshing = asyncio.Lock()
        self._counts: Counts | None = None
        self._inbox_waits = False
        self._chat = LobbyChatReader(self)

    @property
    def _shows_lobby(self) -> bool:
        """Other pages keep this socket open too, for presence and challenges."""
        return "feed=0" not in self.handshake.options

    @property
    def shows_inbox(self) -> bool:
        return self.user is not None and "inbox=1" in self.handshake.options

    async def greet(self) -> None:
        if self._shows_lobby:
            await self._chat.listen()
        if self.user is not None:
            await database.run(presence.enter_lobby, self.connection_id, self.user)
        await self.sync()

    def on_close(self) -> None:
        if self.user is not None:
            departures.leave_lobby(self.connection_id)

    async def sync(self) -> None:
        self._pending = self._counts = None
        await self._refresh()
        await self._refresh_inbox()
        if self._shows_lobby:
            await self._chat.send_recent()
            await feed.add(self)

    async def beat(self, pending: PendingMessage | None, counts: Counts | None) -> None:
        if pending != self._pending:
            in_background(self._refresh())
        if counts != self._counts:
            in_background(self._refresh_inbox())
        await self.send_message(self.next_heartbeat())

    async def act(self, user: User, request: requests.LobbyAction) -> None:
        match request:
            case requests.Seek():
                await database.run(seeks.seek, user, self.connection_id, request.settings())
            case requests.CancelSeek():
                await database.run(seeks.cancel_seek, user)
            case requests.Challenge():
                await database.run(
                    challenges.challenge, user, request.to, request.colour, request.settings()
                )
            case requests.AnswerChallenge():
                await database.run(
                    challenges.answer_challenge, user, request.challenge, request.accept
                )
            case requests.WithdrawChallenge():
                await database.run(challenges.withdraw_challenge, user, request.challenge)
            case requests.Seen():
                await database.run(notifications.seen, user, request.path)
            case Chat():
                await database.run(chat.say_in_lobby, user, request.text, request.ref)
            case _:
                assert_never(request)

    async def on_event(self, event: Event) -> None:
        if event["kind"] == "chat":
            await self._chat.forward(event)
        elif event["kind"] == "pending":
            if event["message"]:
                await self.send_message(event["message"])
            # The hub delivers moves too, and must not wait for the database.
            in_background(self._refresh())
        elif event["kind"] == "inbox":
            in_background(self._refresh_inbox())
        else:
            await super().on_event(event)

    async def _refresh(self) -> None:
        if self.user is None:
            return
        async with self._refreshing:
            pending = (await database.read(pending_messages, [self.user.pk]))[self.user.pk]
            if pending != self._pending:
                self._pending = pending
                await self.send_message(pending)

    async def _refresh_inbox(self) -> None:
        """A burst of changes is read once, by whichever call is already waiting."""
        if self.user is None or not self.shows_inbox or self._inbox_waits:
            return
        self._inbox_waits = True
        async with self._refreshing:
            self._inbox_waits = False
            counts, message = await database.read(inbox_message, self.user, self.handshake.language)
            if counts != self._counts:
                self._counts = counts
                await self.send_message(message)
