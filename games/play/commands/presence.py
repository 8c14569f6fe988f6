"""Who is here. Presence is open sockets, so closing one of two tabs is no disconnection."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Challenge, Connection, Seat
from games.play.chat import queries as chat
from games.play.commands.excuses import mark_present
from games.play.commands.players import lock_players
from games.play.locked_table import Room, locked_room, state_event
from games.play.queries import messages
from games.runtime.arrivals import request_arrived_at
from games.runtime.hub import PROCESS_ID, Event

_ANNOUNCE_AGAIN_AFTER = timedelta(minutes=30)


@transaction.atomic
def enter_lobby(connection_id: UUID, user: User) -> None:
    lock_players(user)
    Connection.objects.create(id=connection_id, process_id=PROCESS_ID, user=user)
    Challenge.objects.filter(sender=user).update(sender_left_at=None)


def enter(connection_id: UUID, user: User | None, table_id: str) -> list[Event]:
    """Returns the events that bring the newcomer up to date, read under the lock so they agree."""
    with locked_room(table_id) as room:
        if user is not None:
            _arrive(room, connection_id, user)
        lines = chat.recent_lines(room, user)
        state = {event["kind"]: event for event in room.flush()}
        return _state(room, state) + [
            {"kind": "chat", "line": messages.chat_line(line)} for line in lines
        ]


def _arrive(room: Room, connection_id: UUID, user: User) -> None:
    was_here = room.table.connections.filter(user=user).exists()
    room.table.connections.create(id=connection_id, process_id=PROCESS_ID, user=user)
    # An excused player's old connection may not have been cleared yet.
    if was_here and not any(seat.away_since for seat in room.seats_of(user)):
        return
    _note_presence(room, user, present=True)
    if room.table_changed and not room.seats_of(user):
        since = room.now - _ANNOUNCE_AGAIN_AFTER
        if not room.table.chat.filter(user=user, sent_at__gt=since).exists():
            room.announce("joined", user)


def depart(connection_id: UUID) -> None:
    connection = Connection.objects.select_related("user").filter(pk=connection_id).first()
    if connection is None:
        return
    if connection.table_id is None:
        with transaction.atomic():
            # Its seek goes with it, and must not be in the middle of being matched.
            lock_players(connection.user)
            connection.delete()
            if not connection.user.connections.filter(table=None).exists():
                sent = Challenge.objects.filter(sender=connection.user, sender_left_at=None)
                sent.update(sender_left_at=timezone.now())
        return
    with locked_room(connection.table_id) as room:
        connection.delete()
        if not room.table.connections.filter(user=connection.user).exists():
            _note_presence(room, connection.user, present=False)


def snapshot(table_id: str) -> list[Event]:
    with locked_room(table_id) as room:
        return _state(room, {})


def _state(room: Room, made: dict[str, Event]) -> list[Event]:
    events = [made.get("table") or state_event(messages.table_message(room))]
    if room.game:
        events.append(made.get("game") or state_event(messages.game_message(room, room.game)))
    return events


def _note_presence(room: Room, user: User, present: bool) -> None:
    own = room.seats_of(user)
    for seat in own:
        if present:
            _give_back_the_way_in(room, seat)
            mark_present(room, seat)
        else:
            # A game must not begin, and a clock run, for someone who has gone.
            seat.away_since, seat.ready_at = seat.away_since or room.now, None
        seat.save()
    if own:
        room.table_changed = True
        room.game_changed = room.live_game is not None
    elif room.table.connections.count() <= messages.MAX_SPECTATORS_NAMED + 2:
        # In a crowd, telling everyone of each arrival would cost the square of its size.
        room.table_changed = True


def _give_back_the_way_in(room: Room, seat: Seat) -> None:
    """A player's clock does not run before they first see the game, or while they are let in."""
    game, away_since = room.live_game, seat.away_since
    if game is None or game.to_act != seat.colour or away_since is None or away_since > room.now:
        return
    never_came = away_since == game.started_at and not game.underway
    since = game.turn_started_at if never_came else request_arrived_at.get() or room.now
    game.turn_started_at += max(timedelta(0), room.now - max(since, game.turn_started_at))
