from collections import Counter
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared
from games.models import Connection, Game, Seat, Table
from games.models.labels import UNSCORED, Pace
from games.play.queries import messages
from games.play.queries.games import games
from games.play.queries.tables import (
    AT_A_SLOW_TABLE,
    OPEN_AND_NOT_SLOW,
    SLOW_AND_NOT_BEGUN,
    table_summaries,
)
from games.play.visibility import PUBLIC
from games.runtime.sockets import protocol

_TABLES_SHOWN = 48
_TABLES_CONSIDERED = 200
_SLOW_OFFERS_SHOWN = 24
_PLAYERS_SHOWN = 100
_RECENT_GAMES = 4


def open_tables() -> QuerySet[Table]:
    return Table.objects.filter(PUBLIC, closed_at=None).select_related("game")


@prepared
def recent_games() -> QuerySet[Game]:
    finished = games().filter(PUBLIC, ended_at__isnull=False).exclude(reason__in=UNSCORED)
    return finished.order_by("-ended_at", "-id")[:_RECENT_GAMES]


def shown_tables() -> list[protocol.TableSummary]:
    """Those where someone waits, then the full ones, then the empty ones, and last slow offers.

    A game against the computer shows while its player is here.
    """
    ranked = _ranked(_candidates())[:_TABLES_SHOWN]
    found = {table.id: table for table in _open_tables_among(ranked)}
    return table_summaries([*(found[key] for key in ranked if key in found), *slow_offers()])


@prepared
def _open_tables_among(table_ids: Collection[str]) -> QuerySet[Table]:
    return open_tables().filter(pk__in=table_ids)


def _ranked(table_ids: Collection[str]) -> list[str]:
    """Not in one statement: PostgreSQL answers a subquery on seats by reading all of them."""
    seats = _absences_at(table_ids)
    taken = Counter(key for key, _ in seats)
    absent = {key for key, away_since in seats if away_since}
    shown = [
        key
        for key, level in _levels_newest_first(table_ids)
        if level is None or (taken[key] == 2 and key not in absent)
    ]
    return sorted(shown, key=lambda key: (taken[key] == 0, taken[key]))


@prepared
def _absences_at(table_ids: Collection[str]) -> QuerySet[Seat, tuple[str, datetime | None]]:
    return Seat.objects.filter(table__in=table_ids).values_list("table", "away_since")


@prepared
def _levels_newest_first(table_ids: Collection[str]) -> QuerySet[Table, tuple[str, int | None]]:
    newest_first = Table.objects.filter(PUBLIC, pk__in=table_ids).order_by("-created_at")
    return newest_first.values_list("pk", "computer_level")


def _candidates() -> set[str]:
    """All open tables that are not slow, or on a large site those likeliest to be shown.

    No index says where someone waits, and counting every table's seats would cost more with each
    game. People wait at tables that are new, have had no game, or have just ended one.
    """
    ids = Table.objects.values_list("pk", flat=True)
    # In the order of an index, so that the same ones come each time.
    some = set(ids.filter(OPEN_AND_NOT_SLOW).order_by("pace", "game_id")[:_TABLES_CONSIDERED])
    if len(some) < _TABLES_CONSIDERED:
        return some
    unplayed = ids.filter(PUBLIC, closed_at=None, pace=Pace.LIVE, game=None)
    some.update(unplayed.order_by("-created_at")[:_TABLES_CONSIDERED])
    # These two are sifted after the limit, or they could pass over any number of other tables.
    newest = Table.objects.filter(closed_at=None).order_by("-created_at")
    ended = Game.objects.filter(ended_at__isnull=False).order_by("-ended_at", "-id")
    for rows in (
        newest.values_list("pk", "pace", "closed_at"),
        ended.values_list("table", "pace", "table__closed_at"),
    ):
        some.update(
            key
            for key, pace, closed_at in rows[:_TABLES_CONSIDERED]
            if pace != Pace.SLOW and closed_at is None
        )
    return some


@prepared
def slow_offers() -> QuerySet[Table]:
    """The longest waiting first, so that each gets its turn to be shown."""
    offers = open_tables().filter(SLOW_AND_NOT_BEGUN, seats__isnull=False)
    return offers.order_by("seats__ready_at")[:_SLOW_OFFERS_SHOWN]


def people_online() -> QuerySet[User]:
    """Those with a socket on any server, by name."""
    return User.objects.filter(pk__in=Connection.objects.values("user")).order_by("name_key")


class Roster(NamedTuple):
    """How many people are online, and the first of them by name."""

    total: int
    user_ids: Collection[int]


def roster() -> Roster:
    """The one reading of the lobby that costs more with each person."""
    present = people_online()
    first = present.values_list("pk", flat=True)[:_PLAYERS_SHOWN]
    return Roster(present.count(), list(first))


def online(people: Roster) -> protocol.OnlineMessage:
    """What these people are doing now. The roster may be older, so some may have left."""
    statuses = _statuses(people.user_ids)
    players: list[protocol.OnlinePlayer] = [
        {**messages.person(user), "status": statuses[user.pk]} for user in _by_name(statuses)
    ]
    return {"type": "online", "count": people.total, "players": players}


@prepared
def _by_name(user_ids: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=user_ids).order_by("name_key")


def _statuses(user_ids: Collection[int]) -> dict[int, protocol.PlayerStatus]:
    """Of those who are still connected. A condition on games in SQL would read every live one."""
    visits = set(Connection.objects.filter(user__in=user_ids).values_list("user", "table"))
    at_tables = {(user_id, table_id) for user_id, table_id in visits if table_id}
    visited = Seat.objects.filter(table__in={table_id for _, table_id in at_tables})
    seated = set(visited.values_list("user", "table"))
    statuses: dict[int, protocol.PlayerStatus] = {user_id: "idle" for user_id, _ in visits}
    statuses.update((user_id, "watching") for user_id, _ in at_tables - seated)
    rows = Seat.objects.filter(user__in=list(statuses)).exclude(AT_A_SLOW_TABLE)
    for user_id, exclusive, away_since, ready_at, game_id, ended_at in rows.values_list(
        "user", "exclusive", "away_since", "ready_at", "table__game", "table__game__ended_at"
    ):
        # A game against a person goes on while its player is on another page. A solo game waits.
        if game_id and not ended_at and (exclusive or not away_since):
            statuses[user_id] = "playing"
        elif ready_at and not away_since and statuses[user_id] != "playing":
            statuses[user_id] = "ready"
    return statuses
