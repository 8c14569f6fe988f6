"""Stands in for the channel layer while it loses events, by reading them from the database."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.blocks import kept_apart
from games.models import ChatMessage, Game
from games.play.chat.queries import spectator_events, topic_of
from games.play.consumer import TableSocket
from games.play.queries.events import chat_event
from games.play.queries.tables import versions
from games.runtime import database
from games.runtime.events import ChatEvent
from games.runtime.hub import MISSED_TOPIC, hub, table_topic
from games.runtime.loops import repeat
from games.runtime.sockets.base import open_sockets

_ONLY_WHEN_WOKEN = 3600
_LOOK_BACK = timedelta(seconds=30)
# Only the id is indexed for all messages, so the newest are found by that.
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
        for topic, event in await database.read(missed_chat, since, set(hub.chat_delivered)):
            hub.deliver_here(topic, event)


async def run() -> None:
    await repeat(CatchUp().step, _ONLY_WHEN_WOKEN, wake_on=MISSED_TOPIC)


def missed_chat(
    since: datetime, delivered: Collection[tuple[int, bool]]
) -> list[tuple[str, ChatEvent]]:
    """The chat events since then that are not among `Hub.chat_delivered`, with their topics."""
    newest = ChatMessage.objects.order_by("-id").values_list("id", "sent_at")[:_NEWEST]
    unseen = [key for key, at in newest if at >= since and (key, False) not in delivered]
    messages = list(
        ChatMessage.objects.filter(pk__in=unseen)
        .select_related("user", "watched_game")
        .order_by("id")
    )
    apart = kept_apart(
        {message.user_id for message in messages if message.user_id and not message.notice}
    )
    missed: list[tuple[str, ChatEvent]] = []
    for message in messages:
        game = message.watched_game
        hidden = [game.black_id, game.white_id] if game else []
        hidden += [] if message.notice else apart[message.user_id or 0]
        missed.append((topic_of(message), chat_event(message, hidden)))
    watched = Exists(ChatMessage.objects.filter(watched_game=OuterRef("pk")))
    for game in Game.objects.filter(watched, ended_at__gte=since):
        missed += [
            (table_topic(game.table_id), event)
            for event in spectator_events(game)
            if (event["message"]["id"], True) not in delivered
        ]
    return missed
