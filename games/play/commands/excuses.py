"""Gives players back the time that a fault of the site took from them.

A player whose socket the site has cut is excused: their clock stands until their seat's
`excused_until`, or until they are back. Every clock is running while this works, so it reads
and writes all tables together.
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
from games.play.queries import events, timing
from games.play.queries.state import TableState
from games.play.queries.tables import OPEN_AND_NOT_SLOW
from games.play.slow import clocks as slow_clocks
from games.rules import Colour
from games.runtime.events import WAKE
from games.runtime.hub import COMPUTER_TOPIC, PROCESS_ID, publish_on_commit, table_topic

# Everyone may be coming back at once, and they are let in one at a time.
_LEAST_GRACE, _GRACE_FOR_100_PLAYERS = timedelta(seconds=30), timedelta(seconds=10)
_MOST_GRACE = timedelta(minutes=3)


class TableConnection(NamedTuple):
    """A person's socket to a table."""

    connection_id: UUID
    table_id: str
    user_id: int


@transaction.atomic
def forgive(down_at: datetime) -> None:
    """Nothing could be played from then until now."""
    timed = Q(game__deadline__isnull=False) | Q(game__computer_due_at__isnull=False)
    tables = Table.objects.filter(timed | Q(seats__exclusive=True), OPEN_AND_NOT_SLOW)
    grace = _grace()
    # Slow tables too, and together, because tables are locked in order of id.
    turn_store.lock_open_tables()
    slow_clocks.give_back(down_at)
    with _changing(tables.values_list("pk", flat=True)) as states:
        for state in states:
            away = [(seat, seat.absent_from) for seat in state.seats.values() if seat.absent_from]
            _give_back(state, down_at, [seat for seat, since in away if since > down_at], grace)
            for seat, since in away:
                if since <= down_at:
                    seat.away_since, seat.excused_until = _shifted(since, down_at, state.now), None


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
                and (seat.absent_from is None or seat.absent_from > cut_at)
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
    if game and game.to_act == seat.colour:
        game.turn_started_at -= timing.clock_pause(game, state.seats, state.now)
    seat.away_since = seat.excused_until = None


def _connections_of(process_id: str) -> list[TableConnection]:
    rows = Connection.objects.filter(process=process_id).values_list("pk", "table", "user")
    return [TableConnection(key, table_id, user_id) for key, table_id, user_id in rows if table_id]


def _grace() -> timedelta:
    hundreds = Seat.objects.filter(exclusive=True).count() // 100
    return min(_MOST_GRACE, _LEAST_GRACE + hundreds * _GRACE_FOR_100_PLAYERS)


def _give_back(
    state: TableState, since: datetime, cut_off: Collection[Seat], grace: timedelta
) -> None:
    if not state.policy.needs_presence:
        for seat in cut_off:
            seat.away_since = seat.away_since or since
        return
    until = state.now + grace
    if game := state.live_game:
        seat, started = state.seats[Colour(game.to_act)], game.turn_started_at
        if game.computer_due_at:
            # Its lease may be a dead process's, and a new engine takes a while to start.
            game.computer_due_at = min(game.computer_due_at, state.now)
            game.turn_started_at = _shifted(started, since, until)
        elif seat.absent_from is None or seat.absent_from <= since:
            game.turn_started_at = _shifted(started, since, until if seat in cut_off else state.now)
        elif seat in cut_off:
            game.turn_started_at = min(until, started + (until - seat.absent_from))
    for seat in cut_off:
        seat.away_since, seat.excused_until = seat.away_since or since, until
        seat.ready_at = None


def _shifted(moment: datetime, stopped_at: datetime, resumed_at: datetime) -> datetime:
    return moment + max(timedelta(0), resumed_at - max(moment, stopped_at))


@contextmanager
def _changing(table_ids: Iterable[str]) -> Iterator[list[TableState]]:
    with transaction.atomic():
        states = _load(turn_store.lock(set(table_ids)))
        seats = [(seat, seat.absent_from) for state in states for seat in state.seats.values()]
        yield states
        _save_seats([seat for seat, before in seats if seat.absent_from != before])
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
        alike[seat.away_since, seat.excused_until, seat.ready_at].append(seat.pk)
    for (away, excused, ready), keys in alike.items():
        changed = Seat.objects.filter(pk__in=keys)
        changed.update(away_since=away, excused_until=excused, ready_at=ready)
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
            publish_on_commit(table_topic(game.table_id), events.game_event(state, game))
    turn_store.write([game for _, game in live])
    if any(game.computer_due_at for _, game in live):
        publish_on_commit(COMPUTER_TOPIC, WAKE)
