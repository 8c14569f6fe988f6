"""Clears away what people and dead processes left behind."""

from datetime import timedelta

from django.utils import timezone

from accounts import throttle
from games.commands import presence
from games.commands.challenges import expire_challenges
from games.commands.room import locked_room
from games.commands.seats import vacate
from games.models import ChatMessage, Connection, Process, Seat, Table
from games.queries.pending import AT_A_LIVE_GAME
from games.queries.timing import PRESUMED_DEAD

_CONNECTIONS_AT_A_TIME = 5
_SEAT_KEPT = timedelta(minutes=3)
# The host of a private table is often off in another app, sending the link.
_PRIVATE_SEAT_KEPT = timedelta(days=1)
_UNUSED_TABLE_KEPT = timedelta(minutes=5)
_LOBBY_CHAT_KEPT = timedelta(days=1)


def sweep() -> None:
    clear_dead_processes()
    _free_abandoned_seats()
    _close_unused_tables()
    expire_challenges()
    ChatMessage.objects.filter(table=None, sent_at__lt=timezone.now() - _LOBBY_CHAT_KEPT).delete()
    throttle.clear_expired()


def clear_dead_processes() -> bool:
    """A few of their connections at a time, so that moves pass. True if some may be left."""
    dead = Process.objects.filter(seen_at__lt=timezone.now() - PRESUMED_DEAD)
    left_behind = Connection.objects.filter(process__in=dead).values_list("id", flat=True)
    connection_ids = list(left_behind[:_CONNECTIONS_AT_A_TIME])
    for connection_id in connection_ids:
        presence.depart(connection_id)
    dead.filter(connections=None).delete()
    return len(connection_ids) == _CONNECTIONS_AT_A_TIME


def _free_abandoned_seats() -> None:
    now = timezone.now()
    idle = Seat.objects.exclude(AT_A_LIVE_GAME)
    for private, kept in ((False, _SEAT_KEPT), (True, _PRIVATE_SEAT_KEPT)):
        overdue = idle.filter(table__private=private, away_since__lt=now - kept)
        for table_id in set(overdue.values_list("table_id", flat=True)):
            with locked_room(table_id) as room:
                seats = [] if room.live_game else room.seats.values()
                gone = {s.user for s in seats if s.away_since and s.away_since < now - kept}
                for user in gone:
                    vacate(room, user)


def _close_unused_tables() -> None:
    old = Table.objects.filter(closed_at=None, created_at__lt=timezone.now() - _UNUSED_TABLE_KEPT)
    people = Seat.objects.exclude(user__kind="computer")
    for table_id in old.exclude(seats__in=people).values_list("id", flat=True):
        with locked_room(table_id) as room:
            if all(seat.user.is_computer for seat in room.seats.values()):
                room.table.closed_at = room.now
                room.table_changed = True
