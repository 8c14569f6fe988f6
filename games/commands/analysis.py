"""Questions about a position, and playing on from one."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.throttle import Limit
from games.commands.finish import finish
from games.commands.players import lock_players
from games.commands.room import publish_on_commit
from games.commands.seats import rooms_of, start_solo_game, vacate
from games.commands.settings import ComputerSeat, TableSettings
from games.commands.study import admit, require_fair_play
from games.engine.levels import STRONGEST
from games.hub import STUDY_TOPIC
from games.labels import Reason
from games.models import Analysis, Puzzle, Table
from games.queries.positions import checked_board
from games.refusals import RefusedError
from games.rules import Colour
from games.rules.position import Position

_QUESTIONS = Limit("analysis", attempts=60, seconds=60)
_OPEN_TRIES = 5


def ask(
    user: User, kind: Analysis.Kind, position: Position, puzzle: Puzzle | None = None
) -> Analysis:
    """Queue a question in place of the user's last one. The same one again is not asked twice."""
    _require_open(position)
    with transaction.atomic():
        lock_players(user)
        admit(user, _QUESTIONS)
        last = Analysis.objects.filter(user=user).first()
        if last and (last.kind, last.position, last.puzzle) == (kind, position, puzzle):
            return last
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


def play_from(user: User, position: Position, colour: Colour | None = None) -> Table:
    """Begin an unscored game against the computer. By default the user has the side to move."""
    _require_open(position)
    require_fair_play(user)
    if not position.moves:
        raise RefusedError("invalid", field=_("Moves"))
    computer = ComputerSeat(STRONGEST, (colour or position.turn).other)
    settings = TableSettings(position.rule, position.size, private=True, computer=computer)
    with transaction.atomic():
        _close_old_tries(user)
        return start_solo_game(user, settings, position.moves)


def _close_old_tries(user: User) -> None:
    """Tries do not count towards the limit of open tables, so this bounds them."""
    with rooms_of([user]) as rooms:
        tries = [room for room in rooms.values() if room.table.position]
        tries.sort(key=lambda room: room.table.created_at, reverse=True)
        for room in tries[_OPEN_TRIES - 1 :]:
            if game := room.live_game:
                finish(room, game, Reason.ABORTED)
            vacate(room, user)


def _require_open(position: Position) -> None:
    if checked_board(position).outcome:
        raise RefusedError("game_over")
