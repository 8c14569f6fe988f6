"""Stands in for Redis while it loses events, by reading them from the database."""

from collections.abc import Collection
from datetime import datetime, timedelta
from weakref import WeakKeyDictionary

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
# Away from tables only the id is indexed, so the newest messages are found by that.
_NEWEST = 1000


class CatchUp:
    def __init__(self) -> None:
        self._started_at = timezone.now()
        self._versions: WeakKeyDictionary[TableSocket, tuple[int, int]] = WeakKeyDictionary()

    async def step(self) -> None:
        if open_sockets:
            sockets = [socket for socket in open_sockets if isinstance(socket, TableSocket)]
            table_ids = {socket.table_id for socket in sockets}
            await self._send_states(sockets, table_ids)
            await self._send_chat(table_ids)

    async def _send_states(self, sockets: list[TableSocket], table_ids: set[str]) -> None:
        stored = await database.read(versions, table_ids)
        now = {socket: stored[socket.table_id] for socket in sockets if socket.table_id in stored}
        for socket, latest in now.items():
            if latest != self._versions.get(socket):
                await socket.beat(*latest)
        # Weakly, since the next gap may be days away and must not keep closed sockets until then.
        self._versions = WeakKeyDictionary(now)

    async def _send_chat(self, table_ids: set[str]) -> None:
        since = max(self._started_at, timezone.now() - _LOOK_BACK)
        delivered = set(hub.chat_delivered)
        for topic, event in await database.read(missed_chat, since, delivered, table_ids):
            hub.deliver_here(topic, event)


async def run() -> None:
    await repeat(CatchUp().step, _ONLY_WHEN_WOKEN, wake_on=MISSED_TOPIC)


def missed_chat(
    since: datetime, delivered: Collection[tuple[int, bool]], table_ids: Collection[str]
) -> list[tuple[str, ChatEvent]]:
    """What was said since then, at these tables or at none, and is not in `Hub.chat_delivered`."""
    newest = ChatMessage.objects.order_by("-id").values_list("id", "sent_at", "table")[:_NEWEST]
    said = [key for key, at, table_id in newest if at >= since and table_id is None]
    at_tables = ChatMessage.objects.filter(table__in=table_ids, sent_at__gte=since)
    said += at_tables.values_list("id", flat=True)
    unseen = [key for key in said if (key, False) not in delivered]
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
    for game in Game.objects.filter(watched, table__in=table_ids, ended_at__gte=since):
        missed += [
            (table_topic(game.table_id), event)
            for event in spectator_events(game)
            if (event["message"]["id"], True) not in delivered
        ]
    return missed
