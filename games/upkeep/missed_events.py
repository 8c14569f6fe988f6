"""Stands in for the channel layer while it loses events, by reading them from the database."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.blocks import kept_apart
from games.models import ChatMessage, Game
from games.play.chat.commands import LOBBY_CHAT_TOPIC
from games.play.chat.queries import spectator_messages
from games.play.consumer import TableSocket
from games.play.queries.messages import chat_line
from games.play.queries.tables import versions
from games.runtime import database
from games.runtime.hub import MISSED_TOPIC, Event, hub, table_topic
from games.runtime.loops import repeat
from games.runtime.sockets.base import open_sockets

_ONLY_WHEN_WOKEN = 3600
_LOOK_BACK = timedelta(seconds=30)
# Only the id is indexed for all lines, so the newest are found by that.
_NEWEST = 1000


class CatchUp:
    def __init__(self) -> None:
        self._started_at = timezone.now()
        self._versions: dict[str, tuple[int, int]] = {}

    async def step(self) -> None:
        if open_sockets:
            await self._send_states()
            await self._send_chat()

    async def _send_states(self) -> None:
        sockets = [socket for socket in open_sockets if isinstance(socket, TableSocket)]
        stored = await database.read(versions, {socket.table_id for socket in sockets})
        for socket in sockets:
            if (now := stored.get(socket.table_id)) and now != self._versions.get(socket.table_id):
                await socket.beat(*now)
        self._versions = stored

    async def _send_chat(self) -> None:
        since = max(self._started_at, timezone.now() - _LOOK_BACK)
        for table_id, event in await database.read(missed_chat, since, set(hub.chat_delivered)):
            hub.deliver_here(table_topic(table_id) if table_id else LOBBY_CHAT_TOPIC, event)


async def run() -> None:
    await repeat(CatchUp().step, _ONLY_WHEN_WOKEN, wake_on=MISSED_TOPIC)


def missed_chat(
    since: datetime, delivered: Collection[tuple[int, bool]]
) -> list[tuple[str | None, Event]]:
    """The chat events since then that are not among `Hub.chat_delivered`, with their tables."""
    newest = ChatMessage.objects.order_by("-id").values_list("id", "sent_at")[:_NEWEST]
    unseen = [key for key, at in newest if at >= since and (key, False) not in delivered]
    lines = list(
        ChatMessage.objects.filter(pk__in=unseen)
        .select_related("user", "watched_game")
        .order_by("id")
    )
    apart = kept_apart({line.user_id for line in lines if line.user_id and not line.notice})
    missed: list[tuple[str | None, Event]] = []
    for line in lines:
        game = line.watched_game
        hidden = [game.black_id, game.white_id] if game else []
        hidden += [] if line.notice else apart[line.user_id or 0]
        missed.append((line.table_id, _event(line, hidden_from=hidden)))
    watched = Exists(ChatMessage.objects.filter(watched_game=OuterRef("pk")))
    for game in Game.objects.filter(watched, ended_at__gte=since):
        missed += [
            (
                line.table_id,
                _event(line, hidden_from=hidden, only_for=[game.black_id, game.white_id]),
            )
            for line, hidden in spectator_messages(game)
            if (line.pk, True) not in delivered
        ]
    return missed


def _event(line: ChatMessage, **audience: list[int]) -> Event:
    return {"kind": "chat", "line": chat_line(line), **audience}
