from collections.abc import Collection
from datetime import datetime

from django.db.models import Q

from accounts.blocks import kept_apart_from
from games.hub import Event
from games.models import ChatMessage, Game
from games.queries.messages import chat_line

# Only the id is indexed for all lines, so the newest are found by that.
_NEWEST = 1000


def missed_lines(
    since: datetime, delivered: Collection[tuple[int, bool]]
) -> list[tuple[str | None, Event]]:
    """The chat events since then that are not among `Hub.lines_delivered`, with their tables."""
    newest = ChatMessage.objects.order_by("-id").values_list("id", "sent_at")[:_NEWEST]
    unseen = [key for key, at in newest if at >= since and (key, False) not in delivered]
    ended = Game.objects.filter(ended_at__gte=since)
    lines = ChatMessage.objects.filter(
        Q(pk__in=unseen) | Q(watched_game__in=list(ended.values_list("pk", flat=True)))
    )
    missed: list[tuple[str | None, Event]] = []
    for line in lines.select_related("user", "watched_game").order_by("id"):
        game = line.watched_game
        players = [game.black_id, game.white_id] if game else []
        fresh = line.pk in unseen
        released = game is not None and not game.is_live and (line.pk, True) not in delivered
        if not (fresh or released):
            continue
        apart = kept_apart_from(line.user) if line.user and not line.notice else []
        event = {"kind": "chat", "line": chat_line(line)}
        if fresh:
            missed.append((line.table_id, {**event, "hidden_from": players + apart}))
        if released:
            missed.append((line.table_id, {**event, "hidden_from": apart, "only_for": players}))
    return missed
