from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from accounts.models import User
from accounts.prepared import prepared
from games.models import Connection, Game, Seat, Table
from games.models.labels import UNSCORED, Pace
from games.play.queries import messages
from games.play.queries.games import games
from games.play.queries.tables import (
    AT_A_LIVE_GAME,
    AT_A_SLOW_TABLE,
    OPEN_AND_NOT_SLOW,
    SLOW_AND_NOT_BEGUN,
    table_summary,
)
from games.play.visibility import PUBLIC
from games.runtime.sockets import protocol

_TABLES_SHOWN = 48
_TABLES_CONSIDERED = 200
_SLOW_OFFERS_SHOWN = 24
_PLAYERS_SHOWN = 100
_RECENT_GAMES = 4


def open_tables() -> QuerySet[Table]:
    tables = Table.objects.filter(PUBLIC, closed_at=None)
    return tables.select_related("game").prefetch_related("seats__user__ratings")


@prepared
def recent_games() -> QuerySet[Game]:
    finished = games().filter(PUBLIC, ended_at__isnull=False).exclude(reason__in=UNSCORED)
    return finished.order_by("-ended_at", "-id")[:_RECENT_GAMES]


def shown_tables() -> list[protocol.TableSummary]:
    """Those where someone waits, then the full ones, then the empty ones, and last slow offers.

    A game against the computer shows while its player is here.
    """
    absent = Exists(Seat.objects.filter(table=OuterRef("pk"), away_since__isnull=False))
    ranked = (
        Table.objects.filter(PUBLIC, pk__in=_candidates())
        .annotate(taken=Count("seats"))
        .filter(Q(computer_level=None) | Q(taken=2) & ~absent)
        .order_by(Case(When(taken=1, then=0), When(taken=2, then=1), default=2), "-created_at")
    )
    tables = ranked.select_related("game").prefetch_related("seats__user__ratings")
    return [table_summary(table) for table in (*tables[:_TABLES_SHOWN], *slow_offers())]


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


def slow_offers() -> QuerySet[Table]:
    """The longest waiting first, so that each gets its turn to be shown."""
    offers = open_tables().filter(SLOW_AND_NOT_BEGUN, seats__isnull=False)
    return offers.order_by("seats__ready_at")[:_SLOW_OFFERS_SHOWN]


class Roster(NamedTuple):
    """How many people are online, and the first of them by name."""

    total: int
    user_ids: Collection[int]


def roster() -> Roster:
    """The one reading of the lobby that costs more with each person."""
    present = User.objects.filter(pk__in=Connection.objects.values("user"))
    first = present.order_by("name_key").values_list("pk", flat=True)[:_PLAYERS_SHOWN]
    return Roster(present.count(), list(first))


def online(people: Roster) -> protocol.OnlineMessage:
    """What these people are doing now. The roster may be older, so some may have left."""
    seats = Seat.objects.filter(user=OuterRef("pk")).exclude(AT_A_SLOW_TABLE)
    visits = Connection.objects.filter(user=OuterRef("pk"), table__isnull=False)
    flags: dict[protocol.PlayerStatus, Exists] = {
        # A game against a person goes on while its player is on another page. A solo game waits.
        "playing": Exists(seats.filter(AT_A_LIVE_GAME, Q(exclusive=True) | Q(away_since=None))),
        "ready": Exists(seats.filter(ready_at__isnull=False, away_since=None)),
        "watching": Exists(visits.exclude(table__seats__user=OuterRef("pk"))),
    }
    here = Exists(Connection.objects.filter(user=OuterRef("pk")))
    shown = User.objects.filter(here, pk__in=people.user_ids).annotate(**flags).order_by("name_key")
    players: list[protocol.OnlinePlayer] = [
        {
            **messages.person(user),
            "status": next((status for status in flags if getattr(user, status)), "idle"),
        }
        for user in shown
    ]
    return {"type": "online", "count": people.total, "players": players}
