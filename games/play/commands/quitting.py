"""Ways to end a game that need no move and no consent."""

from accounts.models import User
from games.models import Game
from games.models.labels import Reason
from games.play.commands.deadlines import end_if_overdue
from games.play.commands.end_game import end_game
from games.play.locked_table import LockedTable, lock_table
from games.play.queries import timing
from games.rules import Colour
from games.runtime import arrivals
from games.runtime.refusals import RefusedError


def resign(user: User, table_id: str, colour: Colour | None = None) -> None:
    """`colour` says who resigns on one screen, where it is otherwise the side to act."""
    with lock_table(table_id) as locked:
        game, own = locked.game_played_by(user)
        if game.rated and not game.underway and not locked.policy.paired:
            end_game(locked, game, Reason.ABORTED)
        else:
            loser = colour if colour and game.one_screen else own
            end_game(locked, game, Reason.RESIGNED, loser.other)


def abort(user: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        game, colour = locked.game_played_by(user)
        if locked.policy.paired:
            raise RefusedError("tournament_game")
        if not _may_abort(locked, game, colour):
            raise RefusedError("too_late_to_abort")
        end_game(locked, game, Reason.ABORTED)


def end_by_leaving(locked: LockedTable, user: User, colour: Colour | None = None) -> None:
    """Leaving never costs more than Abort would. `colour` says who gives up on one screen."""
    game, own = locked.game_played_by(user)
    loser = colour if game.one_screen else own
    if loser is None or _may_abort(locked, game, loser):
        end_game(locked, game, Reason.ABORTED)
    else:
        end_game(locked, game, Reason.LEFT, loser.other)


def end_by_removal(locked: LockedTable, game: Game, user: User) -> None:
    """For a ban or a deleted account. A clock that has already run out decides the game first."""
    end_if_overdue(locked, game)
    if not game.is_live:
        return
    colour = game.colour_of(user)
    if colour and game.underway and locked.policy.has_two_people:
        end_game(locked, game, Reason.LEFT, colour.other)
    elif colour and locked.policy.paired:
        end_game(locked, game, Reason.FORFEITED, colour.other)
    else:
        end_game(locked, game, Reason.ABORTED)


def claim(user: User, table_id: str, win: bool) -> None:
    """Take the win, or a draw, from an opponent who has been disconnected long enough."""
    with lock_table(table_id) as locked:
        game, colour = locked.game_played_by(user)
        allowed_at = timing.claimable_at(game, locked.seats[colour.other])
        # The opponent may be back, and waiting to be let in.
        if allowed_at is None or min(locked.now, arrivals.handled_until(table_id)) < allowed_at:
            raise RefusedError("cannot_claim")
        end_game(locked, game, Reason.DISCONNECTED, colour if win else None)


def _may_abort(locked: LockedTable, game: Game, colour: Colour) -> bool:
    allowed_at = timing.abortable_at(game, locked.seats[colour.other])
    return allowed_at is not None and allowed_at <= locked.now
