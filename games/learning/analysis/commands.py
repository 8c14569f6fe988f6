"""Questions about a position, and playing on from one."""

from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.throttle import Limit
from games.engine.levels import STRONGEST
from games.learning.analysis.queries import checked_board
from games.learning.engine_jobs import (
    add_job,
    admit,
    delete_with_jobs,
    require_fair_play,
    was_given_up,
)
from games.models import Analysis, Puzzle, Table
from games.models.labels import Reason
from games.play.commands.end_game import end_game
from games.play.commands.players import lock_players
from games.play.commands.seats import lock_tables_of, start_solo_game, vacate
from games.play.commands.tables import create_table
from games.play.policy import policy_of
from games.play.settings import ComputerSeat, TableSettings
from games.play.slow.fair_play import require_no_slow_game_at
from games.rules import Colour
from games.rules.position import Position
from games.runtime.jobs.queue import Lease
from games.runtime.refusals import RefusedError

_QUESTIONS = Limit("analysis", attempts=300, seconds=60)
_OPEN_TRIES = 5


def ask(
    user: User,
    kind: Analysis.Kind,
    position: Position,
    puzzle: Puzzle | None = None,
    known: dict[str, Any] | None = None,
    round_number: int | None = None,
) -> Analysis:
    """Queue a question in place of the user's last one. The same one again is not asked twice.

    One whose answer is `known` is stored with it, and the engine is not asked.
    """
    _require_open(position)
    if puzzle is None:
        require_no_slow_game_at(user, position)
    with transaction.atomic():
        lock_players(user)
        admit(user, _QUESTIONS)
        last = Analysis.objects.filter(user=user).first()
        if last:
            same = (last.kind, last.position, last.puzzle, last.round) == (
                kind,
                position,
                puzzle,
                round_number,
            )
            if same and (last.answer is not None or not was_given_up(last)):
                return last
            delete_with_jobs(last)
        question = Analysis(user=user, kind=kind, puzzle=puzzle, asked_at=timezone.now())
        question.position, question.answer, question.round = position, known, round_number
        question.save(force_insert=True)
        if known is None:
            add_job(question)
    return question


@transaction.atomic
def withdraw(user: User, question_id: str) -> None:
    lock_players(user)
    for question in Analysis.objects.filter(pk=question_id, user=user, puzzle=None):
        delete_with_jobs(question)


@transaction.atomic
def record_answer(lease: Lease, question: Analysis, answer: dict[str, Any]) -> bool:
    """Returns False if the question has gone with its asker's account."""
    # The user's row before the job's, in the order in which `ask` locks them.
    lock_players(question.user)
    lease.save()
    return bool(Analysis.objects.filter(pk=question.pk).update(answer=answer))


def play_from(user: User, position: Position, colour: Colour | None = None) -> tuple[Table, bool]:
    """Begin an unscored game against the computer. By default the user has the side to move.

    Returns its table, and whether an older try had to make way.
    """
    _require_open(position)
    require_fair_play(user)
    require_no_slow_game_at(user, position)
    if not position.moves:
        raise RefusedError("invalid", field=_("Moves"))
    computer = ComputerSeat(STRONGEST, (colour or position.turn).other)
    settings = TableSettings(position.rule, position.size, private=True, computer=computer)
    with transaction.atomic():
        closed = _close_old_tries(user)
        return start_solo_game(user, settings, position.moves), closed


def _close_old_tries(user: User) -> bool:
    """Tries do not count towards the limit of open tables, so this bounds them."""
    with lock_tables_of([user]) as locked_tables:
        tries = [locked for locked in locked_tables.values() if _is_a_try(locked.table)]
        tries.sort(key=lambda locked: locked.table.created_at, reverse=True)
        for locked in tries[_OPEN_TRIES - 1 :]:
            if game := locked.live_game:
                end_game(locked, game, Reason.ABORTED)
            vacate(locked, user)
        return len(tries) >= _OPEN_TRIES


def invite_to(user: User, position: Position) -> Table:
    """A private table whose unscored games begin here. The user has yet to sit down."""
    _require_open(position)
    with transaction.atomic():
        table = create_table(user, TableSettings(position.rule, position.size, private=True))
        Table.objects.filter(pk=table.pk).update(position=" ".join(position.moves))
    return table


def _is_a_try(table: Table) -> bool:
    return bool(table.position) and not policy_of(table).has_two_people


def _require_open(position: Position) -> None:
    if checked_board(position).outcome:
        raise RefusedError("game_over")
