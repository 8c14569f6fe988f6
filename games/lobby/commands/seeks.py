"""Quick match."""

import secrets
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.blocks import is_blocked_between
from accounts.models import User
from accounts.throttle import Limit
from games.models import Seek
from games.models.labels import Pace
from games.play.commands.players import lock_players, notify
from games.play.commands.seats import lock_tables_of, seat_and_begin
from games.play.queries.tables import is_playing
from games.play.ratings.queries import current_rating
from games.play.settings import TableSettings
from games.play.slow.queries import require_room_for_slow_game
from games.runtime.events import WAKE
from games.runtime.hub import PAIRING_TOPIC, publish_on_commit
from games.runtime.overload import require_capacity
from games.runtime.refusals import RefusedError

_SEEKS = Limit("seeks", attempts=20, seconds=60)


@transaction.atomic
def seek(user: User, connection_id: UUID, settings: TableSettings) -> None:
    """Join the queue, in place of any earlier seek, for as long as this socket stays open."""
    settings.check(user)
    require_capacity()
    lock_players(user)
    if _SEEKS.spend(user.pk):
        raise RefusedError("rate_limited")
    if settings.pace == Pace.SLOW:
        require_room_for_slow_game(user)
    elif is_playing(user):
        raise RefusedError("already_playing")
    now = timezone.now()
    Seek.objects.filter(user=user).delete()
    Seek.objects.create(
        **settings.terms(),
        user=user,
        connection_id=connection_id,
        rating=current_rating(user, settings.rule, now, settings.pace).rating,
        made_at=now,
    )
    notify([user.pk])
    publish_on_commit(PAIRING_TOPIC, WAKE)


@transaction.atomic
def cancel_seek(user: User) -> None:
    lock_players(user)
    Seek.objects.filter(user=user).delete()
    notify([user.pk])


def match_seeks(first: Seek, second: Seek) -> None:
    """Safe for several workers at once: whoever comes second finds a seek gone."""
    players = secrets.SystemRandom().sample([first.user, second.user], 2)
    with lock_tables_of(players) as locked_tables:
        both_seek = Seek.objects.filter(pk__in=[first.pk, second.pk]).count() == 2
        if both_seek and not is_blocked_between(*players):
            Seek.objects.filter(user__in=players).delete()
            seat_and_begin(locked_tables, first, *players)
