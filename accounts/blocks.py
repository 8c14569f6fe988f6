from django.db.models import Q

from accounts.models import Block, User


def is_blocked_between(a: User, b: User) -> bool:
    """Whether either has blocked the other."""
    return Block.objects.filter(Q(blocker=a, blocked=b) | Q(blocker=b, blocked=a)).exists()
