"""The one way in which a game ends."""

from games.models import Game, Offer
from games.models.labels import Reason
from games.play.chat.queries import spectator_messages
from games.play.commands.players import notify
from games.play.locked_table import LockedTable
from games.play.queries.timing import milliseconds
from games.play.ratings.commands import score
from games.rules import Colour


def end_game(locked: LockedTable, game: Game, reason: Reason, winner: Colour | None = None) -> None:
    assert game.is_live
    if game.clock:
        elapsed = milliseconds(locked.now - game.turn_started_at)
        spent = min(elapsed, game.clock.allowed_ms(game.clock_ms(game.to_act)))
        game.set_clock_ms(game.to_act, game.clock_ms(game.to_act) - spent)
    game.reason, game.winner, game.ended_at = reason.value, winner or "", locked.now
    game.computer_due_at = None
    game.turn_id += 1
    locked.close_offer(Offer.Status.VOID)
    locked.table.rematch = game.is_scored
    locked.game_changed = locked.table_changed = True
    if game.is_scored:
        score(game, locked.now)
    for line, hidden in spectator_messages(game):
        locked.send_chat(line, only_for=[game.black_id, game.white_id], hidden_from=hidden)
    if winner is None:
        locked.announce(f"ended_{reason}")
    elif game.one_screen:
        locked.announce(f"{winner}_won")
    else:
        locked.announce(f"won_{reason}", game.player(winner))
    if not game.solo:
        notify([game.black_id, game.white_id])
