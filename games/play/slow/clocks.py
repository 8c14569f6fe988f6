"""Moves the clocks of many slow games with one statement. The caller has locked their tables."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from games.models import Game, Seat


def shift(games: QuerySet[Game], by: timedelta) -> None:
    """Open pages see the new version at their next heartbeat."""
    games.update(
        turn_started_at=F("turn_started_at") + by,
        deadline=F("deadline") + by,
        version=F("version") + 1,
    )


def games_awaiting(seats: QuerySet[Seat]) -> QuerySet[Game]:
    """Those in which it is the turn of one of these seats."""
    to_act = seats.filter(colour=F("table__game__to_act"), table__game__ended_at=None)
    return Game.objects.filter(pk__in=to_act.values("table__game"))


def give_back(down_at: datetime) -> None:
    """The site was down from then until now. A clock that stood for a vacation lost nothing."""
    now = timezone.now()
    running = Game.objects.filter(clock_days__isnull=False, deadline__gt=down_at)
    away = Seat.objects.filter(vacation_until__gt=down_at)
    shift(running.exclude(pk__in=games_awaiting(away)), now - down_at)
    for back_at in set(
        away.filter(vacation_until__lt=now).values_list("vacation_until", flat=True)
    ):
        assert back_at is not None
        shift(games_awaiting(away.filter(vacation_until=back_at)), now - back_at)
