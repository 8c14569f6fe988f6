from datetime import timedelta

from django.utils import timezone

from games.models import Game
from games.queries.history import games

# A claim is only a lease: if its process dies, the turn falls due again.
_LEASE = timedelta(seconds=5)


def claim_turns(most: int) -> list[Game]:
    """Take up to `most` of the computer's turns, oldest first, that no other worker has."""
    now = timezone.now()
    due = games().filter(computer_due_at__lte=now).order_by("computer_due_at")[:most]
    return [
        game
        for game in due
        if Game.objects.filter(
            pk=game.pk, turn_id=game.turn_id, computer_due_at=game.computer_due_at
        ).update(computer_due_at=now + _LEASE)
    ]
