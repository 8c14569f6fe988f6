"""The one way in which a game ends."""

from collections.abc import Callable

from games.models import Game, Offer
from games.models.labels import Reason
from games.play.locked_table import LockedTable
from games.play.queries.timing import milliseconds, no_show_deadline
from games.rules import Colour
from games.rules.opening_names import named_opening

handlers: list[Callable[[LockedTable, Game], None]] = []
"""Listed in `games.apps`. They run in order, under the table's lock, in the ending's transaction.

If one raises, the game has not ended. A move waits for them, so anything slow is a job.
"""


def end_game(locked: LockedTable, game: Game, reason: Reason, winner: Colour | None = None) -> None:
    assert game.is_live
    if game.clock and not no_show_deadline(game, locked.seats):
        elapsed = milliseconds(locked.now - game.turn_started_at)
        spent = min(elapsed, game.clock.allowed_ms(game.clock_ms(game.to_act)))
        game.set_clock_ms(game.to_act, game.clock_ms(game.to_act) - spent)
    game.reason, game.winner, game.ended_at = reason.value, winner or "", locked.now
    named = named_opening(game.size, game.moves)
    game.opening_code = named.code if named else ""
    game.computer_due_at = None
    game.turn_id += 1
    locked.close_offer(Offer.Status.VOID)
    locked.table.rematch = game.was_played_out
    locked.game_changed = locked.table_changed = True
    for handler in handlers:
        handler(locked, game)
