"""Vacations, the warning that time is running out, and the games of someone who is removed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.models import Connection, Game, Notification
from games.notifications import commands as notifications
from games.notifications.mail.sending import MAIL_TOPIC
from games.play import turn_store
from games.play.commands.players import lock_players
from games.play.commands.quitting import end_by_removal
from games.play.commands.seats import vacate
from games.play.locked_table import lock_table
from games.play.slow import clocks
from games.play.slow.queries import (
    slow_games,
    slow_seats,
    vacation_days_left,
    vacation_ends,
    warning_period,
)
from games.runtime.events import WAKE
from games.runtime.hub import publish_on_commit
from games.runtime.refusals import RefusedError


def begin_vacation(user: User, days: int) -> None:
    """Their clocks stand from now. They may still move."""
    if user.is_guest:
        raise RefusedError("members_only")
    with _changing_clocks_of(user) as now:
        if vacation_ends([user]):
            raise RefusedError("on_vacation")
        left = vacation_days_left(user)
        if not 1 <= days <= left:
            raise RefusedError("no_vacation_left", days=left)
        length = timedelta(days=days)
        user.vacations.create(starts_at=now, ends_at=now + length)
        slow_seats(user).update(vacation_until=now + length)
        # A game whose time is up already is not saved by it.
        stopped = clocks.games_awaiting(slow_seats(user)).filter(deadline__gt=now)
        notifications.delete(
            user.notifications.filter(
                kind=Notification.Kind.LOW_TIME, subject__in=stopped.values("table")
            )
        )
        stopped.update(warned=False)
        clocks.shift(stopped, length)


def end_vacation(user: User) -> None:
    """The days that have not begun go back to the allowance."""
    with _changing_clocks_of(user) as now:
        if planned_end := vacation_ends([user]).get(user.pk):
            user.vacations.filter(ends_at=planned_end).update(ends_at=now)
            slow_seats(user).update(vacation_until=None)
            clocks.shift(clocks.games_awaiting(slow_seats(user)), now - planned_end)


@contextmanager
def _changing_clocks_of(user: User) -> Iterator[datetime]:
    """Locks their slow tables and then them, without loading hundreds of games."""
    seated_at = slow_seats(user).values_list("table", flat=True)
    while True:
        with transaction.atomic():
            locked = turn_store.lock(set(seated_at.all()))
            lock_players(user)
            if locked.keys() >= set(seated_at.all()):
                yield timezone.now()
                Game.objects.filter(pk__in=slow_games(user)).update(version=F("version") + 1)
                watched = Connection.objects.filter(table__in=list(locked))
                for table_id in set(watched.values_list("table", flat=True)):
                    with lock_table(table_id) as table:
                        table.game_changed = table.live_game is not None
                return
            # Another game of theirs began meanwhile. Rolling back frees the locks.
            transaction.set_rollback(True)


def warn(table_id: str) -> None:
    """Once in a turn, whichever server gets there first. Saving the game writes the warning."""
    with lock_table(table_id) as locked:
        game = locked.live_game
        if game and game.deadline and game.clock_days and not game.warned:
            game.warned = game.deadline < locked.now + warning_period(game.clock_days)
            locked.game_changed = game.warned
            publish_on_commit(MAIL_TOPIC, WAKE)


def leave_one_table(user: User) -> bool:
    """For a ban or a deleted account, which has a transaction for each. False if none is left."""
    table_id = slow_seats(user).values_list("table", flat=True).first()
    if table_id is None:
        return False
    with lock_table(table_id) as locked:
        if locked.live_game:
            end_by_removal(locked, locked.live_game, user)
        elif locked.seats_of(user):
            vacate(locked, user)
    return True
