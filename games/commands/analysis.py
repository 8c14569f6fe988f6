"""Questions about a position, and playing on from one."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.throttle import Limit
from games.commands.players import lock_players
from games.commands.room import publish_on_commit
from games.commands.seats import start_solo_game
from games.commands.settings import ComputerSeat, TableSettings
from games.commands.study import admit, require_fair_play
from games.engine.levels import STRONGEST
from games.hub import STUDY_TOPIC
from games.models import Analysis, Puzzle, Table
from games.queries.positions import checked_board
from games.refusals import RefusedError
from games.rules.position import Position

_QUESTIONS = Limit("analysis", attempts=60, seconds=60)


@transaction.atomic
def ask(
    user: User, kind: Analysis.Kind, position: Position, puzzle: Puzzle | None = None
) -> Analysis:
    """Queue a question, in place of the user's last one."""
    _require_open(position)
    lock_players(user)
    admit(user, _QUESTIONS)
    Analysis.objects.filter(user=user).delete()
    now = timezone.now()
    question = Analysis(user=user, kind=kind, puzzle=puzzle, asked_at=now, due_at=now)
    question.position = position
    question.save(force_insert=True)
    publish_on_commit(STUDY_TOPIC, {})
    return question


def record_answer(question: Analysis, answer: dict[str, Any]) -> bool:
    """Returns False if the question has been replaced, or taken over by another worker."""
    held = Analysis.objects.filter(pk=question.pk, due_at=question.due_at)
    return bool(held.update(answer=answer, due_at=None))


def play_from(user: User, position: Position) -> Table:
    """Begin an unscored game against the computer, with the user to move."""
    _require_open(position)
    require_fair_play(user)
    if not position.moves:
        raise RefusedError("invalid", field="moves")
    computer = ComputerSeat(STRONGEST, position.turn.other)
    settings = TableSettings(position.rule, position.size, private=True, computer=computer)
    return start_solo_game(user, settings, position.moves)


def _require_open(position: Position) -> None:
    if checked_board(position).outcome:
        raise RefusedError("game_over")
