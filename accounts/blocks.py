from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from accounts.models import Block, User
from accounts.prepared import prepared


def is_blocked_between(a: User, b: User) -> bool:
    """Whether either has blocked the other."""
    return bool(_blocks_between(a, b))


def kept_apart_from(user: User) -> list[int]:
    """The ids of those whom this person has blocked, and of those who have blocked them."""
    return list(kept_apart([user.pk])[user.pk])


def kept_apart(user_ids: Collection[int]) -> dict[int, set[int]]:
    """The same for several people, in one query."""
    found: dict[int, set[int]] = defaultdict(set)
    for blocker, blocked in _blocks_of(user_ids):
        found[blocker].add(blocked)
        found[blocked].add(blocker)
    return found


@prepared
def _blocks_between(a: User, b: User) -> QuerySet[Block]:
    return Block.objects.filter(Q(blocker=a, blocked=b) | Q(blocker=b, blocked=a))


@prepared
def _blocks_of(user_ids: Collection[int]) -> QuerySet[Block, tuple[int, int]]:
    blocks = Block.objects.filter(Q(blocker__in=user_ids) | Q(blocked__in=user_ids))
    return blocks.values_list("blocker", "blocked")
