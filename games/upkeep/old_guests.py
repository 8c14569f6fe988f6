from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Attempt, ChapterAttempt, ChatMessage, Game, Run, SolvedExercise, Solver
from games.models.labels import Pace
from games.play.commands.seats import lock_tables_of
from games.play.queries.games import played_by
from games.runtime.pieces import Piece, delete_some

_KEPT_WITHOUT_GAMES = timedelta(days=1)
_KEPT_AFTER_LAST_GAME = timedelta(days=30)


def plan() -> list[Piece]:
    return [partial(_clear_some, guest) for guest in _unused_guests()]


def _unused_guests() -> QuerySet[User]:
    now = timezone.now()
    recently = now - _KEPT_AFTER_LAST_GAME
    games = Game.objects.filter(turn_started_at__gt=recently)
    return User.objects.filter(
        ~Exists(games.filter(black=OuterRef("pk"))),
        ~Exists(games.filter(white=OuterRef("pk"))),
        ~Exists(Attempt.objects.filter(user=OuterRef("pk"), changed_at__gt=recently)),
        ~Exists(SolvedExercise.objects.filter(user=OuterRef("pk"), solved_at__gt=recently)),
        ~Exists(Run.objects.filter(user=OuterRef("pk"), ends_at__gt=recently)),
        ~Exists(ChapterAttempt.objects.filter(user=OuterRef("pk"), solved_at__gt=recently)),
        kind=User.Kind.GUEST,
        is_active=True,
        connections=None,
        date_joined__lt=now - _KEPT_WITHOUT_GAMES,
    )


def _clear_some(guest: User) -> bool:
    with lock_tables_of([guest]):
        # They may have registered or come back since the list was read.
        if not _unused_guests().filter(pk=guest.pk).exists():
            return False
        # A table that came of a challenge holds other people's games too, whoever owns it.
        solo = guest.tables.filter(pace=Pace.SOLO)
        if guest.seats.exclude(table__in=solo).exists():
            return False
        if delete_some(ChatMessage.objects.filter(table__in=solo)):
            return True
        # The rating before the attempts that it is counted from.
        Solver.objects.filter(user=guest).delete()
        for rows in (guest.attempts.all(), guest.exercises.all(), guest.solved_days.all()):
            if delete_some(rows):
                return True
        # The games go in one transaction with the guest, whose scores count them. A game's moves
        # are deleted by one statement, so this is short even for hundreds of games.
        Game.objects.filter(table__in=solo).delete()
        solo.delete()
        if Game.objects.filter(played_by(guest)).exists():
            # The name stays, so that the opponents' histories are whole.
            User.objects.filter(pk=guest.pk).update(is_active=False)
        else:
            ChatMessage.objects.filter(user=guest).delete()
            User.objects.filter(pk=guest.pk).delete()
        return False
