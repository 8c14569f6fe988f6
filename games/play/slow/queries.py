from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Game, Seat, Vacation
from games.play.queries.tables import AT_A_SLOW_TABLE
from games.rules.clock import DAYS_A_MOVE
from games.runtime.refusals import RefusedError

MAX_SLOW_GAMES = 200
VACATION_DAYS_A_YEAR = 30
SLOW_INVITATIONS_WAIT = timedelta(days=14)
"""How long a challenge, or someone's seat at a table, waits for an opponent."""
_WARNED_AT_A_TIME = 200


def slow_seats(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(AT_A_SLOW_TABLE, user=user)


def slow_games(user: User) -> QuerySet[Game]:
    """Those in progress. A slow table has seats only until its one game ends."""
    return Game.objects.filter(pk__in=slow_seats(user).values("table__game"))


def require_room_for_slow_game(user: User) -> None:
    """An offer that waits counts, since anyone can turn it into a game."""
    if slow_seats(user).count() >= MAX_SLOW_GAMES:
        raise RefusedError("too_many_slow_games", name=user.username, limit=MAX_SLOW_GAMES)


def vacation_ends(users: Collection[User]) -> dict[int, datetime]:
    """By user id, for those who are on vacation now."""
    current = Vacation.objects.filter(user__in=users, ends_at__gt=timezone.now())
    return dict(current.values_list("user", "ends_at"))


def vacation_days_left(user: User) -> int:
    """A vacation counts for the year in which it begins."""
    new_year = datetime(timezone.now().year, 1, 1, tzinfo=UTC)
    taken = user.vacations.filter(starts_at__gte=new_year)
    return VACATION_DAYS_A_YEAR - sum(vacation.days for vacation in taken)


def warning_period(days: int) -> timedelta:
    """How long before their time is up a player is warned."""
    return timedelta(days=min(1, days / 3))


def tables_to_warn() -> list[str]:
    now = timezone.now()
    unwarned = Game.objects.filter(clock_days__isnull=False, deadline__isnull=False, warned=False)
    # A query for each clock, since SQLite would not use the index for one with OR.
    return [
        table_id
        for days in DAYS_A_MOVE
        for table_id in unwarned.filter(
            clock_days=days, deadline__lt=now + warning_period(days)
        ).values_list("table", flat=True)[:_WARNED_AT_A_TIME]
    ]
