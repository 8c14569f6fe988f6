"""Solving a puzzle.

The server remembers the lines that its defence has played, so nobody can choose the replies. It
takes a move from any point of any of them, so a page that missed an answer, or a second tab, is
never out of step.
"""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.learning.analysis import commands as analysis
from games.learning.analysis import queries as positions
from games.models import Analysis, Attempt, Puzzle
from games.play.commands.players import lock_players
from games.runtime.jobs.queue import Lease
from games.runtime.refusals import RefusedError

_LINES_KEPT = 20


def try_move(user: User, puzzle: Puzzle, line: list[str], move: str) -> Analysis | None:
    """Play on from `line`. Returns the question put to the defence, or None if the move won."""
    stored = Attempt.objects.filter(user=user, puzzle=puzzle).first() or Attempt()
    if line and (len(line) % 2 or all(known[: len(line)] != line for known in stored.lines)):
        raise RefusedError("stale_turn")
    position = puzzle.position.after(*line)
    board = position.board()
    positions.play(board, move)
    if board.outcome and board.outcome.winner is position.turn:
        with transaction.atomic():
            attempt = _attempt(user, puzzle)
            attempt.solved_at = attempt.solved_at or timezone.now()
            attempt.save()
        return None
    return analysis.ask(user, Analysis.Kind.DEFENCE, position.after(str(board.moves[-1])), puzzle)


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
    attempt = _attempt(question.user, puzzle)
    if answer["keeps_win"]:
        line = [*_played(question, puzzle), answer["reply"]]
        others = [known for known in attempt.lines if line[: len(known)] != known]
        attempt.lines = [line, *others][:_LINES_KEPT]
    elif not answer["slower"]:
        attempt.slips += attempt.solved_at is None
    attempt.save()


@transaction.atomic
def give_up(user: User, puzzle: Puzzle) -> list[str]:
    attempt = _attempt(user, puzzle)
    attempt.slips += attempt.solved_at is None
    attempt.save()
    return puzzle.solution.split()


def _played(question: Analysis, puzzle: Puzzle) -> tuple[str, ...]:
    return question.position.moves[len(puzzle.position.moves) :]


def _attempt(user: User, puzzle: Puzzle) -> Attempt:
    lock_players(user)
    attempt = Attempt.objects.filter(user=user, puzzle=puzzle).first()
    attempt = attempt or Attempt(user=user, puzzle=puzzle)
    attempt.changed_at = timezone.now()
    return attempt
