from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.commands.seats import rooms_of
from games.models import Attempt, ChatMessage, Game
from games.queries.history import played_by

_KEPT_WITHOUT_GAMES = timedelta(days=1)
_KEPT_AFTER_LAST_GAME = timedelta(days=30)


def clear_unused_guests() -> None:
    now = timezone.now()
    recently = now - _KEPT_AFTER_LAST_GAME
    games = Game.objects.filter(Q(black=OuterRef("pk")) | Q(white=OuterRef("pk")))
    unused = User.objects.filter(
        ~Exists(games.filter(turn_started_at__gt=recently)),
        ~Exists(Attempt.objects.filter(user=OuterRef("pk"), changed_at__gt=recently)),
        kind=User.Kind.GUEST,
        is_active=True,
        connections=None,
        date_joined__lt=now - _KEPT_WITHOUT_GAMES,
    )
    for guest in unused:
        with rooms_of([guest]):
            # They may have registered or come back since the list was read.
            if unused.filter(pk=guest.pk).exists():
                _clear(guest)


def _clear(guest: User) -> None:
    # A table that came of a challenge holds other people's games too, whoever owns it.
    solo = guest.tables.filter(Q(one_screen=True) | Q(computer_level__isnull=False))
    if guest.seats.exclude(table__in=solo).exists():
        return
    Game.objects.filter(table__in=solo).delete()
    solo.delete()
    if Game.objects.filter(played_by(guest)).exists():
        # The name stays, so that the opponents' histories are whole.
        User.objects.filter(pk=guest.pk).update(is_active=False)
    else:
        ChatMessage.objects.filter(user=guest).delete()
        guest.delete()
