"""What the staff can do to a person."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.commands import calls
from games.commands.finish import finish
from games.commands.players import back_out_of
from games.commands.room import Room, publish_on_commit
from games.commands.seats import rooms_of, vacate
from games.hub import user_topic
from games.labels import Reason
from games.models import Challenge, Game, Seek
from games.queries import timing


def mute(user: User, duration: timedelta) -> None:
    User.objects.filter(pk=user.pk).update(muted_until=timezone.now() + duration)


def unmute(user: User) -> None:
    User.objects.filter(pk=user.pk).update(muted_until=None)


def ban(user: User, reason: str) -> None:
    with shutting_out(user):
        User.objects.filter(pk=user.pk).update(ban_reason=reason)


def lift_ban(user: User) -> None:
    banned = User.objects.filter(pk=user.pk, deleted_at=None).exclude(ban_reason="")
    banned.update(is_active=True, ban_reason="")


@contextmanager
def shutting_out(user: User) -> Iterator[None]:
    """End all that someone is doing on the site. The block runs in the same transaction."""
    # Ending a game locks the opponent, and players are locked together, in order of id.
    opponents = User.objects.filter(seats__table__seats__user=user, seats__solo=False)
    with rooms_of([user, *opponents]) as rooms:
        for room in rooms.values():
            if room.seats_of(user):
                if room.live_game:
                    _end_game(room, room.live_game, user)
                vacate(room, user)
                calls.review(room.table.id)
        Seek.objects.filter(user=user).delete()
        back_out_of(Challenge.objects.filter(Q(sender=user) | Q(recipient=user)), user)
        User.objects.filter(pk=user.pk).update(is_active=False)
        publish_on_commit(user_topic(user.pk), {"kind": "logged_out"})
        yield


def _end_game(room: Room, game: Game, user: User) -> None:
    deadline = timing.next_deadline(game, room.seats)
    colour = game.colour_of(user)
    if deadline and deadline.at <= room.now:
        finish(room, game, deadline.reason, deadline.winner)
    elif colour and game.underway and not game.solo:
        finish(room, game, Reason.LEFT, colour.other)
    else:
        finish(room, game, Reason.ABORTED)
