from django.db import transaction

from accounts.blocks import is_blocked_between
from accounts.models import Follow, User
from accounts.throttle import Limit
from games.play.commands.players import lock_players
from games.play.commands.seats import require_active
from games.runtime.refusals import RefusedError

MAX_FOLLOWS = 500
_CHANGES = Limit("follows", attempts=120, seconds=60)


@transaction.atomic
def follow(user: User, other: User) -> None:
    if user.is_guest:
        raise RefusedError("members_only")
    lock_players(user, other)
    require_active(user)
    members = User.objects.filter(kind=User.Kind.MEMBER, is_active=True)
    if other == user or not members.filter(pk=other.pk).exists():
        raise RefusedError("cannot_follow")
    if is_blocked_between(user, other):
        raise RefusedError("blocked")
    if wait := _CHANGES.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)
    # Someone who is banned is not shown, and so could not be unfollowed to make room.
    if user.follows.filter(followed__is_active=True).exclude(followed=other).count() >= MAX_FOLLOWS:
        raise RefusedError("too_many_follows", limit=MAX_FOLLOWS)
    Follow.objects.get_or_create(follower=user, followed=other)


def unfollow(user: User, other: User) -> None:
    user.follows.filter(followed=other).delete()


def end_follows_between(*pair: User) -> None:
    Follow.objects.filter(follower__in=pair, followed__in=pair).delete()
