from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from accounts.models import User
from games.models import Connection, Game, Seat, Table
from games.models.labels import UNSCORED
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
_SLOW_OFFERS_SHOWN = 24
_PLAYERS_SHOWN = 100
_RECENT_GAMES = 4


def open_tables() -> QuerySet[Table]:
    tables = Table.objects.filter(PUBLIC, closed_at=None)
    return tables.select_related("game").prefetch_related("seats__user__ratings")


def recent_games() -> QuerySet[Game]:
    finished = games().filter(PUBLIC, ended_at__isnull=False).exclude(reason__in=UNSCORED)
    return finished.order_by("-ended_at", "-id")[:_RECENT_GAMES]


def shown_tables() -> list[protocol.TableSummary]:
    """Those where someone waits, then the full ones, then the empty ones, and last slow offers.

    A game against the computer shows while its player is here.
    """
    absent = Exists(Seat.objects.filter(table=OuterRef("pk"), away_since__isnull=False))
    tables = (
        open_tables()
        .filter(OPEN_AND_NOT_SLOW)
        .annotate(taken=Count("seats"))
        .filter(Q(computer_level=None) | Q(taken=2) & ~absent)
        .order_by(Case(When(taken=1, then=0), When(taken=2, then=1), default=2), "-created_at")
    )
    return [table_summary(table) for table in (*tables[:_TABLES_SHOWN], *slow_offers())]


def slow_offers() -> QuerySet[Table]:
    """The longest waiting first, so that each gets its turn to be shown."""
    offers = open_tables().filter(SLOW_AND_NOT_BEGUN, seats__isnull=False)
    return offers.order_by("seats__ready_at")[:_SLOW_OFFERS_SHOWN]


def online() -> protocol.OnlineMessage:
    present = User.objects.filter(pk__in=Connection.objects.values("user"))
    seats = Seat.objects.filter(user=OuterRef("pk")).exclude(AT_A_SLOW_TABLE)
    visits = Connection.objects.filter(user=OuterRef("pk"), table__isnull=False)
    flags: dict[protocol.PlayerStatus, Exists] = {
        # A game against a person goes on while its player is on another page. A solo game waits.
        "playing": Exists(seats.filter(AT_A_LIVE_GAME, Q(exclusive=True) | Q(away_since=None))),
        "ready": Exists(seats.filter(ready_at__isnull=False, away_since=None)),
        "watching": Exists(visits.exclude(table__seats__user=OuterRef("pk"))),
    }
    shown = present.annotate(**flags).order_by("name_key")[:_PLAYERS_SHOWN]
    players: list[protocol.OnlinePlayer] = [
        {
            **messages.person(user),
            "status": next((status for status in flags if getattr(user, status)), "idle"),
        }
        for user in shown
    ]
    return {"type": "online", "count": present.count(), "players": players}
