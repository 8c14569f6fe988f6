"""Ending a game whose clock has run out, or whose player has stayed away."""

from games.models import Game
from games.play.commands.end_game import end_game
from games.play.locked_table import LockedTable, lock_table
from games.play.queries import timing
from games.runtime import arrivals
from games.runtime.hub import PROCESS_ID


def enforce_deadline(table_id: str) -> None:
    """Safe to call at any time, from any number of workers: it looks again under the lock."""
    with lock_table(table_id) as locked:
        if game := locked.live_game:
            end_if_overdue(locked, game)


def end_if_overdue(locked: LockedTable, game: Game) -> None:
    game.turn_started_at += locked.sending_delay(game)
    deadline = timing.next_deadline(game, locked.seats)
    if (deadline and deadline.at) != game.deadline:
        locked.game_changed = True
    if deadline is None or deadline.at > min(locked.now, arrivals.handled_until(game.table_id)):
        return
    if not timing.waits_for_another_server(game, deadline.at, PROCESS_ID):
        end_game(locked, game, deadline.reason, deadline.winner)
