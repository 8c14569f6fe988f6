"""Clears away what people and dead processes left behind in the last seconds or minutes."""

from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Attempts, User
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
    dead = Process.objects.filter(seen_at__lt=now - PRESUMED_DEAD)
    left_behind = Connection.objects.filter(process__in=dead).values_list("id", flat=True)
    return [
        *(partial(challenges.end_if_lapsed, key) for key in challenges.lapsed_ids()),
        *(partial(_depart_if_dead, key) for key in left_behind),
        *([partial(_forget_processes, dead)] if dead.exists() else []),
        *(partial(_free_abandoned_seats, key) for key in _tables_with_abandoned_seats()),
        *(partial(_withdraw_if_old, seat.table_id) for seat in _old_slow_offers()),
        *(partial(_close_if_empty, key) for key in _unused_tables()),
        *deletion_of(ChatMessage.objects.filter(said_at(None), sent_at__lt=now - _LOBBY_CHAT_KEPT)),
        *deletion_of(Attempts.objects.filter(expires_at__lt=now)),
    ]


def _depart_if_dead(connection_id: UUID) -> None:
    silent_since = timezone.now() - PRESUMED_DEAD
    if Connection.objects.filter(pk=connection_id, process__seen_at__lt=silent_since).exists():
        presence.depart(connection_id)


def _forget_processes(dead: QuerySet[Process]) -> None:
    dead.filter(connections=None).delete()


def _tables_with_abandoned_seats() -> set[str]:
    now = timezone.now()
    overdue = Q(table__private=False, away_since__lt=now - _SEAT_KEPT) | Q(
        away_since__lt=now - _PRIVATE_SEAT_KEPT
    )
    seats = Seat.objects.filter(overdue, table__in=Table.objects.filter(OPEN_AND_NOT_SLOW))
    return set(seats.exclude(AT_A_LIVE_GAME).values_list("table", flat=True))


def _old_slow_offers() -> QuerySet[Seat]:
    return Seat.objects.filter(
        table__in=Table.objects.filter(SLOW_AND_NOT_BEGUN),
        ready_at__lt=timezone.now() - SLOW_INVITATIONS_WAIT,
    )


def _withdraw_if_old(table_id: str) -> None:
    with lock_table(table_id) as locked:
        for seat in _old_slow_offers().filter(table=table_id):
            vacate(locked, seat.user)


def _free_abandoned_seats(table_id: str) -> None:
    with lock_table(table_id) as locked:
        limit = locked.now - (_PRIVATE_SEAT_KEPT if locked.table.private else _SEAT_KEPT)
        seats = [] if locked.live_game else locked.seats.values()
        for user in {seat.user for seat in seats if (seat.absent_from or limit) < limit}:
            vacate(locked, user)


def _unused_tables() -> list[str]:
    people = Seat.objects.filter(table=OuterRef("pk")).exclude(user__kind=User.Kind.COMPUTER)
    old = Table.objects.filter(~Exists(people), created_at__lt=timezone.now() - _UNUSED_TABLE_KEPT)
    return [
        table_id
        for kind in (OPEN_AND_NOT_SLOW, SLOW_AND_NOT_BEGUN)
        for table_id in old.filter(kind).values_list("id", flat=True)
    ]


def _close_if_empty(table_id: str) -> None:
    # A piece that returned True would be run again.
    close_if_empty(table_id)
