"""Reads of tables and seats that need no lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import (
    Exists,
    OuterRef,
    Q,
    QuerySet,
)
from django.db.models.expressions import Combinable

from accounts.models import User
from accounts.prepared import prepared
from games.models import Connection, Rating, Seat, Seek, Table
from games.models.labels import Pace
from games.play.policy import policy_of
from games.play.queries import messages
from games.play.queries.state import seats_at
from games.play.ratings import queries as ratings
from games.rules import Colour
from games.runtime.sockets import protocol

AT_A_LIVE_GAME = Q(table__game__isnull=False, table__game__ended_at=None)
AT_A_SLOW_TABLE = Q(table__pace=Pace.SLOW)
"""Conditions on seats."""

OPEN_AND_NOT_SLOW = Q(closed_at=None, pace__in=[Pace.LIVE, Pace.SOLO])
SLOW_AND_NOT_BEGUN = Q(closed_at=None, pace=Pace.SLOW, game=None)
"""Conditions on tables, which an index answers however many slow games are in progress."""


def is_playing(user: User) -> bool:
    """Whether another person is waiting on this one's moves."""
    return user.seats.filter(AT_A_LIVE_GAME, exclusive=True).exists()


@prepared
def seeks_of(user_ids: Collection[int]) -> QuerySet[Seek]:
    return Seek.objects.filter(user__in=user_ids)


def is_barred_from_engine(user: User) -> bool:
    seats = user.seats.filter(AT_A_LIVE_GAME).exclude(AT_A_SLOW_TABLE).select_related("table")
    return any(policy_of(seat.table).bars_the_engine for seat in seats)


def tables_of(user: User) -> list[Table]:
    """Where someone is seated, and then the open tables of theirs at which nobody is.

    Slow games that have begun are left out: they have a page and a limit of their own.
    """
    if not (ids := [*_seated_at(user), *_empty_tables_of(user)]):
        return []
    tables = Table.objects.filter(pk__in=ids).annotate(is_empty=_is_empty())
    return list(
        tables.order_by("is_empty", "-created_at")
        .select_related("game")
        .prefetch_related("seats__user")
    )


@prepared
def _seated_at(user: User) -> QuerySet[Seat, str]:
    seats = Seat.objects.filter(user=user).exclude(AT_A_SLOW_TABLE & AT_A_LIVE_GAME)
    return seats.values_list("table", flat=True)


@prepared
def _empty_tables_of(user: User) -> QuerySet[Table, str]:
    empty = Table.objects.filter(_is_empty(), owner=user, closed_at=None)
    return empty.values_list("pk", flat=True)


def _is_empty() -> Combinable:
    return ~Exists(Seat.objects.filter(table=OuterRef("pk")).exclude(user__kind=User.Kind.COMPUTER))


def is_present(user: User, table: Table) -> bool:
    return bool(_some_connection(user, table))


@prepared
def _some_connection(user: User, table: Table) -> QuerySet[Connection, UUID]:
    return Connection.objects.filter(table=table, user=user).values_list("pk", flat=True)[:1]


def table_summary(table: Table) -> protocol.TableSummary:
    """For many tables, prefetch their seats' users' ratings, or use `table_summaries`."""
    seats = table.seats.all()
    return _summary(table, seats, [rating for seat in seats for rating in seat.user.ratings.all()])


def table_summaries(tables: Collection[Table]) -> list[protocol.TableSummary]:
    seats: dict[str, list[Seat]] = defaultdict(list)
    for seat in seats_at([table.id for table in tables]):
        seats[seat.table_id].append(seat)
    rated = ratings.of_people([seat.user_id for some in seats.values() for seat in some])
    return [_summary(table, seats[table.id], rated) for table in tables]


def _summary(table: Table, taken: Iterable[Seat], rated: list[Rating]) -> protocol.TableSummary:
    game, seats = table.game, {Colour(seat.colour): seat for seat in taken}
    return {
        "id": table.id,
        **messages.terms(table),
        "colours": table.colours,
        "seats": messages.seating(seats, table, rated),
        "game": table.game_id,
        "playing": game is not None and game.is_live,
        "moves": game.moves if game else [],
    }


def versions(table_ids: Collection[str]) -> dict[str, tuple[int, int]]:
    """Each table's version and its game's, which is 0 before the first game."""
    return {table_id: (table, game or 0) for table_id, table, game in _versions(table_ids)}


@prepared
def _versions(table_ids: Collection[str]) -> QuerySet[Table, tuple[str, int, int | None]]:
    return Table.objects.filter(pk__in=table_ids).values_list("id", "version", "game__version")
