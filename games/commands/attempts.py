"""Solving a puzzle. The server keeps the line, so only the defence's own replies are in it."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.commands import analysis
from games.commands.players import lock_players
from games.models import Analysis, Attempt, Puzzle
from games.queries import positions
from games.refusals import RefusedError


@transaction.atomic
def try_move(user: User, puzzle: Puzzle, line: list[str], move: str) -> Analysis | None:
    """Play on from `line`. Returns the question put to the defence, or None if the move won."""
    attempt = _attempt(user, puzzle)
    if line and line != attempt.line.split():
        raise RefusedError("stale_turn")
    attempt.line = " ".join(line)
    position = puzzle.position.after(*line)
    board = position.board()
    positions.play(board, move)
    if board.outcome and board.outcome.winner is position.turn:
        attempt.line, attempt.solved_at = "", attempt.solved_at or timezone.now()
        attempt.save()
        return None
    attempt.save()
    return analysis.ask(user, Analysis.Kind.DEFENCE, position.after(str(board.moves[-1])), puzzle)


@transaction.atomic
def record_defence(question: Analysis, answer: dict[str, Any]) -> None:
    lock_players(question.user)
    if not analysis.record_answer(question, answer) or question.puzzle is None:
        return
    attempt = _attempt(question.user, question.puzzle)
    if answer["keeps_win"]:
        played = question.position.moves[len(question.puzzle.position.moves) :]
        attempt.line = " ".join([*played, answer["reply"]])
    else:
        attempt.slips += attempt.solved_at is None
    attempt.save()


@transaction.atomic
def give_up(user: User, puzzle: Puzzle) -> list[str]:
    attempt = _attempt(user, puzzle)
    attempt.line = ""
    attempt.slips += attempt.solved_at is None
    attempt.save()
    return puzzle.solution.split()


def _attempt(user: User, puzzle: Puzzle) -> Attempt:
    lock_players(user)
    attempt = Attempt.objects.filter(user=user, puzzle=puzzle).first()
    attempt = attempt or Attempt(user=user, puzzle=puzzle)
    attempt.changed_at = timezone.now()
    return attempt
