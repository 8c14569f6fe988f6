from collections.abc import Collection
from datetime import datetime

from django.db.models import Exists, OuterRef

from accounts.blocks import kept_apart
from games.models import ChatMessage, Game
from games.play.chat.queries import spectator_lines
from games.play.queries.messages import chat_line
from games.runtime.hub import Event

# Only the id is indexed for all lines, so the newest are found by that.
_NEWEST = 1000


def missed_lines(
    since: datetime, delivered: Collection[tuple[int, bool]]
) -> list[tuple[str | None, Event]]:
    """The chat events since then that are not among `Hub.lines_delivered`, with their tables."""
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
            for line, hidden in spectator_lines(game)
            if (line.pk, True) not in delivered
        ]
    return missed


def _event(line: ChatMessage, **audience: list[int]) -> Event:
    return {"kind": "chat", "line": chat_line(line), **audience}
