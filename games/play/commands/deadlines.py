"""Ending a game whose clock has run out, or whose player has stayed away."""

from games.models import Game
from games.play.commands.end_game import finish
from games.play.locked_table import Room, locked_room
from games.play.queries import timing
from games.runtime import arrivals
from games.runtime.hub import PROCESS_ID


def enforce_deadline(table_id: str) -> None:
    """Safe to call at any time, from any number of workers: it looks again under the lock."""
    with locked_room(table_id) as room:
        if game := room.live_game:
            end_if_overdue(room, game)


def end_if_overdue(room: Room, game: Game) -> None:
    game.turn_started_at += room.sending_delay(game)
    deadline = timing.next_deadline(game, room.seats)
    if (deadline and deadline.at) != game.deadline:
        room.game_changed = True
    if deadline is None or deadline.at > min(room.now, arrivals.handled_until(game.table_id)):
        return
    if not timing.waits_for_another_server(game, deadline.at, PROCESS_ID):
        finish(room, game, deadline.reason, deadline.winner)
