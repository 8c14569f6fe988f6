"""A guest's puzzles and lessons move to the account that they log in to."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, Sum

from accounts.models import User
from games.models import Attempt, ChapterAttempt, Run, SolvedDay, SolvedExercise, Solver
from games.play.commands.players import lock_players


def steps(guest: User, member: User) -> Iterator[bool]:
    """Yields True after each short transaction."""
    _move_rating(guest, member)
    yield True
    for attempt_id in list(guest.attempts.values_list("pk", flat=True)):
        _move_attempt(attempt_id, guest, member)
        yield True
    _move_days_and_exercises(guest, member)
    yield True


@transaction.atomic
def _move_rating(guest: User, member: User) -> None:
    """A member who has a rating keeps it. Otherwise it comes with the attempts that made it."""
    lock_players(guest, member)
    theirs = Solver.objects.filter(user=guest).first()
    if theirs is None:
        return
    own, _ = Solver.objects.get_or_create(user=member)
    if not member.attempts.exclude(rating_change=None).exists():
        guest.attempts.exclude(puzzle__in=member.attempts.values("puzzle")).update(user=member)
        change = member.attempts.aggregate(total=Sum("rating_change", default=0))["total"]
        own.glicko, own.rating = theirs.glicko, Solver.START + change
    own.best_run = max(own.best_run, theirs.best_run)
    own.save()
    guest.attempts.update(rating_change=None)
    theirs.delete()


@transaction.atomic
def _move_attempt(attempt_id: int, guest: User, member: User) -> None:
    """Of two attempts at one puzzle, the member's is kept unless only the guest's solved it."""
    lock_players(guest, member)
    attempt = guest.attempts.filter(pk=attempt_id).first()
    if attempt is None:
        return
    own = Attempt.objects.filter(user=member, puzzle=attempt.puzzle_id).first()
    if own is None:
        guest.attempts.filter(pk=attempt_id).update(user=member)
        return
    if own.solved_at is None:
        own.slips += attempt.slips
        own.solved_at, own.line = attempt.solved_at, attempt.line
        own.hinted, own.due_at = own.hinted or attempt.hinted, attempt.due_at
    own.missed_in_id = own.missed_in_id or attempt.missed_in_id
    own.changed_at = max(own.changed_at, attempt.changed_at)
    own.save()
    attempt.delete()


@transaction.atomic
def _move_days_and_exercises(guest: User, member: User) -> None:
    lock_players(guest, member)
    days = [SolvedDay(user=member, date=day.date) for day in guest.solved_days.all()]
    SolvedDay.objects.bulk_create(days, ignore_conflicts=True)
    solved = guest.exercises.values("lesson", "number", "solved_at")
    copies = [SolvedExercise(user=member, **row) for row in solved]
    SolvedExercise.objects.bulk_create(copies, ignore_conflicts=True)
    tried = ChapterAttempt.objects.filter(user=guest).values("chapter_id", "slips", "solved_at")
    attempts = [ChapterAttempt(user=member, **row) for row in tried]
    for attempt in attempts:
        unsolved = ChapterAttempt.objects.filter(user=member, solved_at=None)
        unsolved.filter(chapter=attempt.chapter_id).update(
            slips=F("slips") + attempt.slips, solved_at=attempt.solved_at
        )
    ChapterAttempt.objects.bulk_create(attempts, ignore_conflicts=True)
    for model in (SolvedDay, SolvedExercise, Run, ChapterAttempt):
        model._default_manager.filter(user=guest).delete()
