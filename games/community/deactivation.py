"""The part that a ban and a deletion share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q

from accounts.models import User
from games.models import Challenge, Seek
from games.play.commands.players import back_out_of
from games.play.commands.quitting import end_by_removal
from games.play.commands.seats import lock_tables_of, vacate
from games.play.voice import commands as calls
from games.runtime.events import Event
from games.runtime.hub import EVERYONE_TOPIC, publish_on_commit, user_topic


def messages_removed(ids: Sequence[int] = (), username: str | None = None) -> Event:
    """Has open pages drop these messages, or all of this person's."""
    return {
        "kind": "chat_removed",
        "message": {"type": "chat_removed", "ids": list(ids), "username": username},
    }


@contextmanager
def shutting_out(user: User) -> Iterator[None]:
    """End all that someone is doing on the site. The block runs in the same transaction.

    `erasure.erase_pending` then ends their slow games, one at a time, and deletes their rows.
    """
    # Ending a game locks the opponent, and players are locked together, in order of id.
    opponents = User.objects.filter(seats__table__seats__user=user, seats__exclusive=True)
    with lock_tables_of([user, *opponents]) as locked_tables:
        for locked in locked_tables.values():
            if locked.seats_of(user):
                if locked.live_game:
                    end_by_removal(locked, locked.live_game, user)
                vacate(locked, user)
                calls.check_call(locked.table.id)
        Seek.objects.filter(user=user).delete()
        back_out_of(Challenge.objects.filter(Q(sender=user) | Q(recipient=user)), user)
        User.objects.filter(pk=user.pk).update(is_active=False, erasure_pending=True)
        publish_on_commit(user_topic(user.pk), {"kind": "logged_out"})
        publish_on_commit(EVERYONE_TOPIC, messages_removed(username=user.username))
        yield
