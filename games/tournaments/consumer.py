from typing import Annotated, Any

from django.utils import timezone
from pydantic import Field, TypeAdapter

from accounts.models import User
from games.play.chat import commands as chat
from games.play.chat.lobby_reader import LobbyChatReader
from games.play.requests import Chat
from games.runtime import database
from games.runtime.events import Event
from games.runtime.sockets.base import SiteSocket
from games.runtime.sockets.requests import Pong, Sync
from games.tournaments.feed import ROWS_BY_VIEW, Reading, feed
from games.tournaments.queries import messages, progress
from games.tournaments.queries.listing import may_organise
from games.tournaments.queries.state import TournamentState


class TournamentSocket(SiteSocket):
    accepts = TypeAdapter[Any](Annotated[Pong | Sync | Chat, Field(discriminator="type")])

    def __init__(self) -> None:
        super().__init__()
        self._tournament_id, self._view = "", "page"
        self._state: TournamentState | None = None
        self._sent: dict[str, object] = {}

    async def greet(self) -> None:
        self._tournament_id = self.scope["url_route"]["kwargs"]["tournament_id"]
        self._chat = LobbyChatReader(self, self._tournament_id)
        asked = (view for view in ROWS_BY_VIEW if f"view={view}" in self.handshake.options)
        self._view = next(asked, "page")
        if self.user and self.user.is_staff:
            # The user keeps these, so `may_organise` makes no query on the event loop.
            await database.read(self.user.get_all_permissions)
        if self._view == "page":
            await self._chat.listen()
        await self.sync()

    async def sync(self) -> None:
        self._state, self._sent = None, {}
        await feed.add(self._tournament_id, self)
        if self._view == "page":
            await self._chat.send_recent()

    def on_close(self) -> None:
        feed.remove(self._tournament_id, self)

    async def act(self, user: User, request: Chat) -> None:
        await database.run(chat.say_in_lobby, user, request.text, request.ref, self._tournament_id)

    async def on_event(self, event: Event) -> None:
        if event["kind"] == "chat":
            await self._chat.forward(event)
        else:
            await super().on_event(event)

    async def show(self, reading: Reading) -> None:
        if self._state is not reading.state:
            self._state = reading.state
            await self._show_progress(reading.state)
        if self._view in reading.by_view:
            for kind, text in (("lists", reading.by_view[self._view]), ("boards", reading.boards)):
                if self._is_news(kind, text):
                    await self.send_text(text)

    async def _show_progress(self, state: TournamentState) -> None:
        organises = may_organise(self.user, state.tournament)
        user_id = self.user.pk if self.user else None
        message = messages.progress_message(state, user_id, organises, timezone.now())
        if self._is_news("progress", {**message, "seconds": progress.counts_down_to(state)}):
            await self.send_message(message)

    def _is_news(self, kind: str, content: object) -> bool:
        news, self._sent[kind] = self._sent.get(kind) != content, content
        return news
