"""Solving a puzzle.

A move is taken from any point of any line that the defence has played: the book's, or those that
the engine played against this person. So nobody can choose the replies, and a page that missed an
answer, or a second tab, is never out of step.
"""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import BatchedLimit
from games.learning.analysis import commands as analysis
from games.learning.engine_jobs import require_fair_play
from games.learning.puzzles import daily, judging
from games.learning.puzzles.judging import Judgement
from games.models import Analysis, Attempt, Puzzle, Solver
from games.play.commands.players import lock_players
from games.runtime.jobs.queue import Lease
from games.runtime.refusals import RefusedError

_LINES_KEPT = 20
_COMES_BACK_AFTER = timedelta(hours=20)
_MOVES = BatchedLimit("puzzle moves", attempts=240, seconds=60, batch=20)


def admit(user: User) -> None:
    require_fair_play(user)
    if wait := _MOVES.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)


def try_move(user: User, puzzle: Puzzle, line: list[str], move: str) -> Judgement | Analysis:
    """Play on from `line`. If the engine is asked, the same call later gives its judgement."""
    admit(user)
    require_played(user, puzzle, line)
    move = judging.checked_move(puzzle, line, move)
    judgement = judging.by_book(puzzle, line, move)
    if judgement is None:
        position = puzzle.position.after(*line, move)
        question = analysis.ask(user, Analysis.Kind.DEFENCE, position, puzzle)
        return judging.by_engine(puzzle, line, question.answer) if question.answer else question
    if judgement.verdict == "solved":
        _record_solving(user, puzzle)
    elif judgement.verdict == "wrong":
        record_slip(user, puzzle)
    return judgement


def ask_about(user: User, puzzle: Puzzle, line: list[str], move: str) -> Analysis | None:
    """As `try_move`, with the judgement as the answer to a question. None if it is solved."""
    judgement = try_move(user, puzzle, line, move)
    if isinstance(judgement, Analysis):
        return judgement
    verdict, reply = judgement
    if verdict == "solved":
        return None
    position = puzzle.position.after(*line, judging.checked_move(puzzle, line, move))
    known = {"keeps_win": verdict == "right", "slower": verdict == "slower", "reply": reply}
    return analysis.ask(user, Analysis.Kind.DEFENCE, position, puzzle, known)


def require_played(user: User, puzzle: Puzzle, line: list[str]) -> None:
    if not judging.is_in_book(puzzle, line):
        stored = Attempt.objects.filter(user=user, puzzle=puzzle).first() or Attempt()
        if len(line) % 2 or all(known[: len(line)] != line for known in stored.lines):
            raise RefusedError("stale_turn")


def defence_terms(question: Analysis, puzzle: Puzzle) -> tuple[int, list[str]]:
    """The moves left for the win, with the one in question, and the points not to give away."""
    made = len(_played(question, puzzle)) // 2
    return max(1, puzzle.length - made), puzzle.solution.split()[::2]


@transaction.atomic
def record_defence(
    lease: Lease, question: Analysis, puzzle: Puzzle, answer: dict[str, Any]
) -> None:
    """A slower win is no slip."""
    if not analysis.record_answer(lease, question, answer):
        return
    played = _played(question, puzzle)
    verdict, reply = judging.by_engine(puzzle, played[:-1], answer)
    if verdict == "wrong":
        record_slip(question.user, puzzle)
    elif verdict == "right" and reply:
        attempt, line = _attempt(question.user, puzzle), [*played, reply]
        others = [known for known in attempt.lines if line[: len(known)] != known]
        attempt.lines = [line, *others][:_LINES_KEPT]
        attempt.save()


@transaction.atomic
def record_slip(user: User, puzzle: Puzzle) -> None:
    """A wrong move, or a look at the answer. Neither counts against one who is done with it."""
    attempt = _attempt(user, puzzle)
    _rate_first_try(attempt, score=0)
    if attempt.solved_at is None or attempt.due_at:
        attempt.due_at = attempt.changed_at + _COMES_BACK_AFTER
    attempt.slips += attempt.solved_at is None
    attempt.save()


@transaction.atomic
def record_hint(user: User, puzzle: Puzzle) -> None:
    attempt = _attempt(user, puzzle)
    attempt.hinted = attempt.hinted or attempt.solved_at is None
    attempt.save()


@transaction.atomic
def _record_solving(user: User, puzzle: Puzzle) -> None:
    attempt = _attempt(user, puzzle)
    _rate_first_try(attempt, score=1)
    attempt.solved_at = attempt.solved_at or attempt.changed_at
    # A slip in this sitting has put it off again.
    if attempt.due_at and attempt.due_at <= attempt.changed_at:
        attempt.due_at = None
    attempt.save()
    daily.record_solving(user, puzzle)


def _rate_first_try(attempt: Attempt, score: float) -> None:
    """The user's row is locked, and the puzzle's is locked after it."""
    seen = attempt.hinted or attempt.missed_in_id or attempt.missed_in_import_id
    if seen or attempt.slips or attempt.solved_at or not attempt.puzzle.listed:
        return
    solver, _ = Solver.objects.get_or_create(user=attempt.user)
    puzzle = Puzzle.objects.select_for_update(no_key=True).defer("book").get(pk=attempt.puzzle_id)
    before = solver.glicko
    solver.glicko = before.after([(puzzle.glicko, score)])
    solver.save()
    attempt.rating_change = solver.rating - before.rating
    # Guests cost nothing to make, so one person could move a puzzle's rating at will.
    if not attempt.user.is_guest:
        puzzle.glicko = puzzle.glicko.after([(before, 1 - score)])
        puzzle.save(update_fields=["rating", "deviation", "volatility"])


def _played(question: Analysis, puzzle: Puzzle) -> list[str]:
    return list(question.position.moves[len(puzzle.position.moves) :])


def _attempt(user: User, puzzle: Puzzle) -> Attempt:
    lock_players(user)
    attempt = Attempt.objects.filter(user=user, puzzle=puzzle).first() or Attempt()
    attempt.user, attempt.puzzle, attempt.changed_at = user, puzzle, timezone.now()
    return attempt
