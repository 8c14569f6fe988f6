from games.play.chat.history import SentHistory
from games.play.chat.queries import lobby_topic, recent_lobby_messages
from games.play.queries.messages import chat_message
from games.runtime import database
from games.runtime.events import ChatEvent
from games.runtime.sockets.base import SiteSocket


class LobbyChatReader:
    """Sends one socket the chat of the site's lobby, or of a tournament's."""

    def __init__(self, socket: SiteSocket, tournament_id: str | None = None) -> None:
        self._socket, self._tournament_id = socket, tournament_id
        self._history = SentHistory()

    async def listen(self) -> None:
        await self._socket.listen(lobby_topic(self._tournament_id))

    async def send_recent(self) -> None:
        recent = await database.read(recent_lobby_messages, self._socket.user, self._tournament_id)
        self._history = SentHistory(message.pk for message in recent)
        for message in recent:
            await self._socket.send_message(chat_message(message))

    async def forward(self, event: ChatEvent) -> None:
        """Unless a block hides it, or it came with the recent messages."""
        user = self._socket.user
        hidden = user is not None and user.pk in event["hidden_from"]
        if not hidden and not self._history.covers(event):
            await self._socket.send_message(event["message"])
