from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet
from django.utils import timezone, translation

from accounts.models import User
from accounts.prepared import prepared
from games.models import Notification
from games.notifications.words import sentence
from games.runtime.sockets import protocol

Kind = Notification.Kind

INBOX_PATH = "/inbox/"
CLEARED_BY_SIGHT = frozenset(Kind) - {Kind.YOUR_MOVE, Kind.LOW_TIME, Kind.OFFER, Kind.CHALLENGE}
"""These go once their page has been looked at. The others go when their cause does."""

MOST_SHOWN = 300
_KEPT = timedelta(days=60)


class Counts(NamedTuple):
    """Any change to an inbox changes these."""

    your_turn: int = 0
    unread: int = 0
    stored: int = 0
    newest_at: datetime | None = None


def counts(user_ids: Collection[int]) -> dict[int, Counts]:
    found = {key: Counts(*rest) for key, *rest in _counts(user_ids)}
    return dict.fromkeys(user_ids, Counts()) | found


@prepared
def _counts(user_ids: Collection[int]) -> QuerySet[Notification, Any]:
    rows = Notification.objects.filter(user__in=user_ids).values_list("user")
    return rows.annotate(
        your_turn=Count("pk", filter=Q(kind=Kind.YOUR_MOVE)),
        unread=Count("pk", filter=Q(read=False)),
        stored=Count("pk"),
        newest_at=Max("at"),
    )


def inbox_of(user: User) -> QuerySet[Notification]:
    return user.notifications.select_related("about").order_by("-at", "-pk")


def inbox_message(user: User, language: str) -> tuple[Counts, protocol.InboxMessage]:
    now = counts([user.pk])[user.pk]
    waiting = inbox_of(user).filter(Q(read=False) | Q(kind__in=CLEARED_BY_SIGHT))
    to_see = list(waiting[:MOST_SHOWN]) if now.stored else []
    with translation.override(language):
        latest = next((sentence(row) for row in to_see if not row.read), None)
    return now, {
        "type": "inbox",
        "your_turn": now.your_turn,
        "unread": now.unread,
        "to_see": sorted({row.path for row in to_see}),
        "latest": latest,
    }


def too_old() -> QuerySet[Notification]:
    return Notification.objects.filter(kind__in=CLEARED_BY_SIGHT, at__lt=timezone.now() - _KEPT)
