"""Gives players back the time that a fault of the site took from them.

A player whose lost the site has cut is excused: their seat's `away_since` lies in the future, and
their clock stands until then, or until they are back. Every clock is running while this works, so
it reads and writes all tables together.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.models import Connection, Game, Offer, Seat, Table
from games.play import turn_store
from games.play.locked_table import publish_on_commit, state_event
from games.play.queries import messages, timing
from games.play.queries.state import TableState
from games.rules import Colour
from games.runtime.hub import COMPUTER_TOPIC, PROCESS_ID, table_topic

# Everyone may be coming back at once, and they are let in one at a time.
_LEAST_GRACE, _GRACE_FOR_100_PLAYERS = timedelta(seconds=30), timedelta(seconds=10)
_MOST_GRACE = timedelta(minutes=3)


class TableConnection(NamedTuple):
    """A person's socket to a table."""

    connection_id: UUID
    table_id: str
    user_id: int


def forgive(down_at: datetime) -> None:
    """Nothing could be played from then until now."""
    timed = Q(game__deadline__isnull=False) | Q(game__computer_due_at__isnull=False)
    tables = Table.objects.filter(timed | Q(seats__solo=False), closed_at=None)
    grace = _grace()
    with _changing(tables.values_list("pk", flat=True)) as states:
        for state in states:
            away = [(seat, seat.away_since) for seat in state.seats.values() if seat.away_since]
            _give_back(state, down_at, [seat for seat, since in away if since > down_at], grace)
            for seat, since in away:
                if since <= down_at:
                    seat.away_since = _shifted(since, down_at, state.now)


def excuse(connections: Collection[TableConnection], cut_at: datetime) -> None:
    """These sockets were lost through no fault of their players."""
    grace = _grace()
    lost = {(lost.table_id, lost.user_id) for lost in connections}
    table_ids = {lost.table_id for lost in connections}
    seated = Seat.objects.filter(table__in=table_ids).values_list("table", "user")
    with _changing(table for table, user in seated if (table, user) in lost) as states:
        answering = Q(process=PROCESS_ID) | Q(process__seen_at__gt=timezone.now() - timing.SILENCE)
        others = Connection.objects.filter(answering, table__in=table_ids)
        others = others.exclude(pk__in=[lost.connection_id for lost in connections])
        absent = lost - set(others.values_list("table", "user"))
        for state in states:
            cut_off = [
                seat
                for seat in state.seats.values()
                if (seat.table_id, seat.user_id) in absent
                and (seat.away_since is None or seat.away_since > cut_at)
            ]
            _give_back(state, cut_at, cut_off, grace)


@transaction.atomic
def depart_excused(connections: Collection[TableConnection], cut_at: datetime) -> None:
    """All at once, because the same people are already asking to come back in."""
    table_ids = turn_store.lock({lost.table_id for lost in connections})
    excuse(connections, cut_at)
    Connection.objects.filter(pk__in=[lost.connection_id for lost in connections]).delete()
    Table.objects.filter(pk__in=list(table_ids)).update(version=F("version") + 1)


def excuse_process(process_id: str, silent_since: datetime) -> None:
    """Its players are cut off, and any of the computer's turns may have been in its hands."""
    connections = _connections_of(process_id)
    thinking = Game.objects.filter(computer_due_at__isnull=False).values_list("table", flat=True)
    # Together, because tables are locked in order of id.
    turn_store.lock({*thinking, *(lost.table_id for lost in connections)})
    excuse(connections, silent_since)
    with _changing(thinking) as states:
        for state in states:
            _give_back(state, silent_since, [], _LEAST_GRACE)


def readmit(process_id: str) -> None:
    """The process was only stalled, and its sockets are still open."""
    here = {(lost.table_id, lost.user_id) for lost in _connections_of(process_id)}
    with _changing(table_id for table_id, _ in here) as states:
        for state in states:
            for seat in state.seats.values():
                if (seat.table_id, seat.user_id) in here:
                    mark_present(state, seat)


def mark_present(state: TableState, seat: Seat) -> None:
    """A clock that stood for this player runs again. The caller saves the seat and the game."""
    game = state.live_game
    if game and game.to_act == seat.colour and seat.away_since and seat.away_since > state.now:
        game.turn_started_at -= seat.away_since - state.now
    seat.away_since = None


def _connections_of(process_id: str) -> list[TableConnection]:
    rows = Connection.objects.filter(process=process_id).values_list("pk", "table", "user")
    return [TableConnection(key, table_id, user_id) for key, table_id, user_id in rows if table_id]


def _grace() -> timedelta:
    hundreds = Seat.objects.filter(solo=False).count() // 100
    return min(_MOST_GRACE, _LEAST_GRACE + hundreds * _GRACE_FOR_100_PLAYERS)


def _give_back(
    state: TableState, since: datetime, cut_off: Collection[Seat], grace: timedelta
) -> None:
    until = state.now + grace
    if game := state.live_game:
        seat, started = state.seats[Colour(game.to_act)], game.turn_started_at
        if game.computer_due_at:
            # Its lease may be a dead process's, and a new engine takes a while to start.
            game.computer_due_at = min(game.computer_due_at, state.now)
            game.turn_started_at = _shifted(started, since, until)
        elif seat.away_since is None or seat.away_since <= since:
            game.turn_started_at = _shifted(started, since, until if seat in cut_off else state.now)
        elif seat in cut_off:
            game.turn_started_at = min(until, started + (until - seat.away_since))
    for seat in cut_off:
        seat.away_since, seat.ready_at = until, None


def _shifted(moment: datetime, stopped_at: datetime, resumed_at: datetime) -> datetime:
    return moment + max(timedelta(0), resumed_at - max(moment, stopped_at))


@contextmanager
def _changing(table_ids: Iterable[str]) -> Iterator[list[TableState]]:
    with transaction.atomic():
        states = _load(turn_store.lock(set(table_ids)))
        seats = [(seat, seat.away_since) for state in states for seat in state.seats.values()]
        yield states
        _save_seats([seat for seat, before in seats if seat.away_since != before])
        _save_games(states)


def _load(table_ids: Collection[str]) -> list[TableState]:
    seats: dict[str, dict[Colour, Seat]] = defaultdict(dict)
    for seat in Seat.objects.filter(table__in=table_ids):
        seats[seat.table_id][Colour(seat.colour)] = seat
    open_offers = Offer.objects.filter(status=Offer.Status.OPEN, game__table__in=table_ids)
    offers = {offer.game_id: offer for offer in open_offers}
    tables = list(
        Table.objects.filter(pk__in=table_ids).select_related("game__black", "game__white")
    )
    now = timezone.now()
    return [TableState(t, seats[t.id], t.game, offers.get(t.game_id or ""), now) for t in tables]


def _save_seats(seats: Collection[Seat]) -> None:
    alike = defaultdict(list)
    for seat in seats:
        alike[seat.away_since, seat.ready_at].append(seat.pk)
    for (away_since, ready_at), keys in alike.items():
        Seat.objects.filter(pk__in=keys).update(away_since=away_since, ready_at=ready_at)
    # The next heartbeat sees this, and sends the seats.
    Table.objects.filter(pk__in={seat.table_id for seat in seats}).update(version=F("version") + 1)


def _save_games(states: Collection[TableState]) -> None:
    live = [(state, game) for state in states if (game := state.live_game)]
    for state, game in live:
        deadline = timing.next_deadline(game, state.seats)
        game.deadline = deadline.at if deadline else None
        game.version += 1
        people = (seat for c, seat in state.seats.items() if not game.player(c).is_computer)
        if any(seat.away_since is None for seat in people):
            event = state_event(messages.game_message(state, game))
            publish_on_commit(table_topic(game.table_id), event)
    turn_store.write([game for _, game in live])
    if any(game.computer_due_at for _, game in live):
        publish_on_commit(COMPUTER_TOPIC, {})
