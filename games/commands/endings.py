"""Ways to end a game that need no move and no consent."""

from accounts.models import User
from games.commands.finish import finish
from games.commands.room import locked_room
from games.hub import PROCESS_ID
from games.labels import Reason
from games.queries import timing
from games.refusals import RefusedError


def resign(user: User, table_id: str) -> None:
    with locked_room(table_id) as room:
        game, colour = room.game_played_by(user)
        finish(room, game, Reason.RESIGNED, colour.other)


def abort(user: User, table_id: str) -> None:
    with locked_room(table_id) as room:
        game, _ = room.game_played_by(user)
        if game.underway:
            raise RefusedError("too_late_to_abort")
        finish(room, game, Reason.ABORTED)


def claim(user: User, table_id: str, win: bool) -> None:
    """Take the win, or a draw, from an opponent who has been disconnected long enough."""
    with locked_room(table_id) as room:
        game, colour = room.game_played_by(user)
        allowed_at = timing.claimable_at(game, room.seats[colour.other])
        if allowed_at is None or room.now < allowed_at:
            raise RefusedError("cannot_claim")
        finish(room, game, Reason.DISCONNECTED, colour if win else None)


def enforce_deadline(table_id: str) -> None:
    """Safe to call at any time, from any number of workers: it looks again under the lock."""
    with locked_room(table_id) as room:
        game = room.live_game
        deadline = timing.next_deadline(game, room.seats) if game else None
        if not game or not deadline or deadline.at > room.now:
            return
        if not timing.may_be_cut_off(game, deadline.at, PROCESS_ID):
            finish(room, game, deadline.reason, deadline.winner)
