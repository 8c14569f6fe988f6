"""A player's conditional moves and notes. The table's lock guards them."""

from accounts.models import User
from accounts.throttle import Limit
from games.models import Game, Plan
from games.play.locked_table import LockedTable, lock_table
from games.play.queries.state import TableState
from games.rules import IllegalMoveError, MalformedMoveError, conditional
from games.rules.match import Match
from games.rules.point import parse_move
from games.runtime.refusals import RefusedError

MAX_LINES = MAX_MOVES_IN_A_LINE = 30
MAX_NOTES_LENGTH = 5000
_CHANGES = Limit("plans", attempts=120, seconds=60)


def add_line(user: User, table_id: str, turn_id: int, moves: list[str]) -> Plan:
    """One line at a time, so that two tabs do not overwrite each other's."""
    with lock_table(table_id) as locked:
        game, plan = _plan_for_turn(locked, user, turn_id)
        plan.lines = conditional.with_line(plan.lines, _checked(game, moves))
        if len(plan.lines) > MAX_LINES:
            raise RefusedError("too_many_lines", limit=MAX_LINES)
        plan.save()
        return plan


def remove_line(user: User, table_id: str, turn_id: int, moves: list[str]) -> Plan:
    with lock_table(table_id) as locked:
        _, plan = _plan_for_turn(locked, user, turn_id)
        plan.lines = [line for line in plan.lines if line != moves]
        plan.save()
        return plan


def save_notes(user: User, table_id: str, notes: str, version: int) -> Plan:
    """`version` is that of the notes which the writer began from. They outlast the game."""
    if len(notes) > MAX_NOTES_LENGTH:
        raise RefusedError("notes_too_long", limit=MAX_NOTES_LENGTH)
    with lock_table(table_id) as locked:
        plan = _admit(locked, user)
        if plan.notes != notes:
            if plan.notes_version != version:
                raise RefusedError("notes_changed")
            plan.notes, plan.notes_version = notes, version + 1
            plan.save()
        return plan


def plan_of(state: TableState, user: User) -> Plan:
    """An unsaved one if they have none yet."""
    game = state.game
    if not state.policy.plans:
        raise RefusedError("not_slow")
    if game is None:
        raise RefusedError("no_game")
    if game.colour_of(user) is None:
        raise RefusedError("not_a_player")
    return game.plans.filter(user=user).first() or Plan(game=game, user=user)


def takes_lines(game: Game, user: User) -> bool:
    return game.is_live and game.player(game.to_act) != user and game.match().step is None


def take_reply(game: Game) -> str | None:
    """What the player to act has prepared for the last move. Their other lines are dropped."""
    plan = game.plans.filter(user=game.player(game.to_act)).first()
    if plan is None or not plan.lines:
        return None
    reply, plan.lines = conditional.after(plan.lines, game.actions[-1])
    plan.save(update_fields=["lines"])
    return reply


def drop_lines(locked: LockedTable, game: Game, of: User | None = None) -> None:
    """When the position is no longer the one that they were made for."""
    if locked.policy.plans:
        (game.plans.filter(user=of) if of else game.plans.all()).update(lines=[])


def _admit(locked: LockedTable, user: User) -> Plan:
    plan = plan_of(locked, user)
    if wait := _CHANGES.spend(user.pk):
        raise RefusedError("rate_limited", seconds=wait)
    return plan


def _plan_for_turn(locked: LockedTable, user: User, turn_id: int) -> tuple[Game, Plan]:
    plan = _admit(locked, user)
    game, _ = locked.game_played_by(user)
    if turn_id != game.turn_id:
        raise RefusedError("stale_turn")
    if not takes_lines(game, user):
        raise RefusedError("no_conditional_moves")
    return game, plan


def _checked(game: Game, moves: list[str]) -> list[str]:
    """The moves as a game stores them."""
    if not moves or len(moves) % 2 or len(moves) > MAX_MOVES_IN_A_LINE:
        raise RefusedError("bad_line", limit=MAX_MOVES_IN_A_LINE)
    trial = Match(game.size, game.rule, game.opening, game.actions, game.given)
    try:
        for move in moves:
            trial.act(parse_move(move))
    except MalformedMoveError:
        raise RefusedError("bad_point") from None
    except IllegalMoveError as error:
        raise RefusedError.by_the_rules(error) from None
    return [str(entry.action) for entry in trial.history[-len(moves) :]]
