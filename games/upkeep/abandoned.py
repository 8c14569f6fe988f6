"""Clears away what people and dead processes left behind in the last seconds or minutes."""

from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Attempts, User
from accounts.prepared import prepared
from games.lobby.commands import challenges
from games.models import ChatMessage, Connection, Process, Seat, Table
from games.play.chat.queries import said_at
from games.play.commands import presence
from games.play.commands.seats import vacate
from games.play.commands.tables import close_if_empty
from games.play.locked_table import lock_table
from games.play.queries.tables import AT_A_LIVE_GAME, OPEN_AND_NOT_SLOW, SLOW_AND_NOT_BEGUN
from games.play.queries.timing import PRESUMED_DEAD
from games.play.slow.queries import SLOW_INVITATIONS_WAIT
from games.runtime.pieces import Piece, deletion_of

_SEAT_KEPT = timedelta(minutes=3)
# The host of a private table is often off in another app, sending the link.
_PRIVATE_SEAT_KEPT = timedelta(days=1)
_UNUSED_TABLE_KEPT = timedelta(minutes=5)
_LOBBY_CHAT_KEPT = timedelta(days=1)


def plan() -> list[Piece]:
    """Only reads. Each piece looks again under its lock."""
    now = timezone.now()
    silent_since = now - PRESUMED_DEAD
    overdue = _tables_with_abandoned_seats(now - _SEAT_KEPT, now - _PRIVATE_SEAT_KEPT)
    return [
        *(partial(challenges.end_if_lapsed, key) for key in challenges.lapsed_ids()),
        *(partial(_depart_if_dead, key) for key in _left_behind(silent_since)),
        *(partial(_forget_process, key, silent_since) for key in _dead(silent_since)),
        *(partial(_free_abandoned_seats, key) for key in set(overdue)),
        *(partial(_withdraw_if_old, key) for key in _old_slow_offers(now - SLOW_INVITATIONS_WAIT)),
        *(
            partial(_close_if_empty, key)
            for slow in (False, True)
            for key in _unused_tables(slow, now - _UNUSED_TABLE_KEPT)
        ),
        *deletion_of(ChatMessage.objects.filter(said_at(None), sent_at__lt=now - _LOBBY_CHAT_KEPT)),
        *deletion_of(Attempts.objects.filter(expires_at__lt=now)),
    ]


@prepared
def _dead(silent_since: datetime) -> QuerySet[Process, str]:
    return Process.objects.filter(seen_at__lt=silent_since).values_list("pk", flat=True)


@prepared
def _left_behind(silent_since: datetime) -> QuerySet[Connection, UUID]:
    dead = Process.objects.filter(seen_at__lt=silent_since)
    return Connection.objects.filter(process__in=dead).values_list("id", flat=True)


def _depart_if_dead(connection_id: UUID) -> None:
    silent_since = timezone.now() - PRESUMED_DEAD
    if Connection.objects.filter(pk=connection_id, process__seen_at__lt=silent_since).exists():
        presence.depart(connection_id)


def _forget_process(key: str, silent_since: datetime) -> None:
    Process.objects.filter(pk=key, seen_at__lt=silent_since, connections=None).delete()


@prepared
def _tables_with_abandoned_seats(public: datetime, private: datetime) -> QuerySet[Seat, str]:
    overdue = Q(table__private=False, away_since__lt=public) | Q(away_since__lt=private)
    seats = Seat.objects.filter(overdue, table__in=Table.objects.filter(OPEN_AND_NOT_SLOW))
    return seats.exclude(AT_A_LIVE_GAME).values_list("table", flat=True)


def _slow_offers(before: datetime) -> QuerySet[Seat]:
    waiting = Table.objects.filter(SLOW_AND_NOT_BEGUN)
    return Seat.objects.filter(table__in=waiting, ready_at__lt=before)


@prepared
def _old_slow_offers(before: datetime) -> QuerySet[Seat, str]:
    return _slow_offers(before).values_list("table", flat=True)


def _withdraw_if_old(table_id: str) -> None:
    with lock_table(table_id) as locked:
        for seat in _slow_offers(locked.now - SLOW_INVITATIONS_WAIT).filter(table=table_id):
            vacate(locked, seat.user)


def _free_abandoned_seats(table_id: str) -> None:
    with lock_table(table_id) as locked:
        limit = locked.now - (_PRIVATE_SEAT_KEPT if locked.table.private else _SEAT_KEPT)
        seats = [] if locked.live_game else locked.seats.values()
        for user in {seat.user for seat in seats if (seat.absent_from or limit) < limit}:
            vacate(locked, user)


@prepared
def _unused_tables(slow: bool, before: datetime) -> QuerySet[Table, str]:
    people = Seat.objects.filter(table=OuterRef("pk")).exclude(user__kind=User.Kind.COMPUTER)
    old = Table.objects.filter(~Exists(people), created_at__lt=before)
    kind = SLOW_AND_NOT_BEGUN if slow else OPEN_AND_NOT_SLOW
    return old.filter(kind).values_list("id", flat=True)


def _close_if_empty(table_id: str) -> None:
    # A piece that returned True would be run again.
    close_if_empty(table_id)
