"""Who is here. Presence is open sockets, so closing one of two tabs is no disconnection."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared, remove, store
from games.models import Challenge, ChatMessage, Connection, Seat, Table
from games.models.labels import Pace
from games.play.chat import queries as chat
from games.play.commands.excuses import mark_present
from games.play.commands.players import lock_players
from games.play.locked_table import LockedTable, lock_table
from games.play.queries import events, messages, timing
from games.play.queries.tables import is_present
from games.rules import Colour
from games.runtime.arrivals import request_arrived_at
from games.runtime.events import Event, StateEvent
from games.runtime.hub import PROCESS_ID

_ANNOUNCE_AGAIN_AFTER = timedelta(minutes=30)


@transaction.atomic
def enter_lobby(connection_id: UUID, user: User) -> None:
    lock_players(user)
    Connection.objects.create(id=connection_id, process_id=PROCESS_ID, user=user)
    Challenge.objects.filter(sender=user).update(sender_left_at=None)


def enter(connection_id: UUID, user: User | None, table_id: str) -> list[Event]:
    """Returns the events that bring the newcomer up to date, read under the lock so they agree."""
    with lock_table(table_id) as locked:
        if user is not None:
            _arrive(locked, connection_id, user)
        recent = chat.recent_messages(locked, user)
        return [*_state(locked, locked.flush()), *map(events.chat_event, recent)]


def _arrive(locked: LockedTable, connection_id: UUID, user: User) -> None:
    was_here = is_present(user, locked.table)
    store(Connection(id=connection_id, process_id=PROCESS_ID, user=user, table=locked.table))
    # An excused player's old connection may not have been cleared yet.
    if was_here and not any(seat.away_since for seat in locked.seats_of(user)):
        return
    _note_presence(locked, user, present=True)
    if locked.table_changed and not locked.seats_of(user):
        since = locked.now - _ANNOUNCE_AGAIN_AFTER
        if not _chat_by_or_about(user, locked.table, since):
            locked.announce("joined", user)


def depart(connection_id: UUID) -> None:
    connection = next(iter(_connection(connection_id)), None)
    if connection is None:
        return
    if connection.table_id is None:
        with transaction.atomic():
            # Its seek goes with it, and must not be in the middle of being matched.
            lock_players(connection.user)
            connection.delete()
            if not connection.user.connections.filter(table=None).exists():
                sent = Challenge.objects.filter(
                    sender=connection.user, sender_left_at=None, pace=Pace.LIVE
                )
                sent.update(sender_left_at=timezone.now())
        return
    with lock_table(connection.table_id) as locked:
        remove(connection)
        if not is_present(connection.user, locked.table):
            _note_presence(locked, connection.user, present=False)


def snapshot(table_id: str) -> list[StateEvent]:
    with lock_table(table_id) as locked:
        return _state(locked, [])


def _state(locked: LockedTable, published: list[StateEvent]) -> list[StateEvent]:
    """What has just been published is not made a second time."""
    made = {event["kind"]: event for event in published}
    state = [made.get("table") or events.table_event(locked)]
    if locked.game:
        state.append(made.get("game") or events.game_event(locked, locked.game))
    return state


def _note_presence(locked: LockedTable, user: User, present: bool) -> None:
    own = locked.seats_of(user)
    for seat in own:
        if not locked.policy.needs_presence:
            seat.away_since = None if present else seat.away_since or locked.now
        elif present:
            _welcome(locked, seat)
        else:
            # A game must not begin, and a clock run, for someone who has gone.
            seat.away_since, seat.ready_at = seat.away_since or locked.now, None
        store(seat)
    if own:
        locked.table_changed = True
        locked.game_changed = locked.live_game is not None
    elif not _crowd_at(locked.table):
        # In a crowd, telling everyone of each arrival would cost the square of its size.
        locked.table_changed = True


def _welcome(locked: LockedTable, seat: Seat) -> None:
    """A player's clock does not run before they first see the game, or while they are let in."""
    game, absent_from = locked.live_game, seat.absent_from
    own_turn = game is not None and game.to_act == seat.colour
    clock_begins = game is not None and (
        timing.no_show_deadline(game, locked.seats) is not None
        or (own_turn and seat.awaited and not game.underway)
    )
    if game and own_turn and absent_from and absent_from <= locked.now:
        waited = locked.now - max(request_arrived_at.get() or locked.now, game.turn_started_at)
        game.turn_started_at += max(timedelta(0), waited)
    mark_present(locked, seat)
    seat.awaited = False
    if game and clock_begins:
        game.turn_started_at = max(
            locked.now, locked.seats[Colour(game.to_act)].excused_until or locked.now
        )


@prepared
def _connection(connection_id: UUID) -> QuerySet[Connection]:
    return Connection.objects.filter(pk=connection_id).select_related("user")


@prepared
def _crowd_at(table: Table) -> QuerySet[Connection, UUID]:
    """The first connection beyond those of the players and of the spectators who are named."""
    named = messages.MAX_SPECTATORS_NAMED + 2
    return Connection.objects.filter(table=table).values_list("pk", flat=True)[named : named + 1]


@prepared
def _chat_by_or_about(user: User, table: Table, since: datetime) -> QuerySet[ChatMessage, int]:
    said = ChatMessage.objects.filter(table=table, user=user, sent_at__gt=since)
    return said.values_list("pk", flat=True)[:1]
