"""The timed run: as many puzzles as one can solve in three minutes, with three lives. Unrated."""

import random
from datetime import timedelta
from itertools import pairwise
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.learning.puzzles import attempts, judging
from games.learning.puzzles.judging import Judgement
from games.learning.puzzles.queries import task_of
from games.models import Puzzle, Run, Solver
from games.play.commands.players import lock_players
from games.runtime.refusals import RefusedError

LENGTH, LIVES = timedelta(minutes=3), 3
_PUZZLES = 50
# A move made at the last second is still on its way.
_GRACE = timedelta(seconds=1)


def start(user: User) -> Run:
    """A run in progress goes on, so a second click or tab loses nothing."""
    attempts.admit(user)
    puzzles = _rising_puzzles()
    with transaction.atomic():
        lock_players(user)
        run = Run.objects.filter(user=user).first()
        if run is None or _is_over(run):
            run = Run(user=user, puzzles=puzzles, ends_at=timezone.now() + LENGTH)
            run.save()
    return run


def try_move(user: User, puzzle: Puzzle, line: list[str], move: str) -> Judgement:
    """The engine is too slow for a run, so a move that the book leaves open costs no life."""
    attempts.admit(user)
    if not judging.is_in_book(puzzle, line):
        raise RefusedError("stale_turn")
    move = judging.checked_move(puzzle, line, move)
    judgement = judging.by_book(puzzle, line, move) or Judgement("unknown")
    arrived = timezone.now()
    with transaction.atomic():
        lock_players(user)
        run = Run.objects.filter(user=user, ends_at__gte=arrived - _GRACE).first()
        if run is None or _current(run) != puzzle.id:
            raise RefusedError("stale_turn")
        if judgement.verdict in ("solved", "wrong"):
            run.results.append(judgement.verdict == "solved")
            run.save()
            solver, _ = Solver.objects.get_or_create(user=user)
            solver.best_run = max(solver.best_run, sum(run.results))
            solver.save(update_fields=["best_run"])
    return judgement


def state_of(user: User | None) -> dict[str, Any]:
    """`task` is null unless a run is in progress. `played` is of the latest run."""
    run = Run.objects.filter(user=user).first() if user else None
    solver = Solver.objects.filter(user=user).first() if user else None
    current = None if run is None or _is_over(run) else _current(run)
    puzzle = Puzzle.objects.filter(pk=current).first() if current else None
    played = zip(run.puzzles, run.results, strict=False) if run else ()
    return {
        "best": solver.best_run if solver else 0,
        "lives": LIVES - run.results.count(False) if run else LIVES,
        "seconds": (run.ends_at - timezone.now()).total_seconds() if run and puzzle else 0,
        "task": task_of(puzzle) if puzzle else None,
        "played": [{"id": key, "solved": solved} for key, solved in played],
    }


def _current(run: Run) -> str | None:
    alive = run.results.count(False) < LIVES
    return next(iter(run.puzzles[len(run.results) :]), None) if alive else None


def _is_over(run: Run) -> bool:
    return _current(run) is None or run.ends_at <= timezone.now()


def _rising_puzzles() -> list[str]:
    """One from each band of ratings. The bands widen, so that the first ones are all easy."""
    booked = Puzzle.objects.filter(judging.JUDGED_BY_BOOK, listed=True).order_by("rating")
    ids = list(booked.values_list("id", flat=True))
    edges = [round(len(ids) * (band / _PUZZLES) ** 1.5) for band in range(_PUZZLES + 1)]
    return [random.choice(ids[low:high]) for low, high in pairwise(edges) if low < high]
