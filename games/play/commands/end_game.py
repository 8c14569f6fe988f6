"""The one way in which a game ends."""

from games.models import Game, Offer
from games.models.labels import Reason
from games.play.chat.queries import spectator_lines
from games.play.commands.players import notify
from games.play.locked_table import Room
from games.play.queries.timing import milliseconds
from games.play.ratings.commands import score
from games.rules import Colour


def finish(room: Room, game: Game, reason: Reason, winner: Colour | None = None) -> None:
    assert game.is_live
    if game.clock:
        elapsed = milliseconds(room.now - game.turn_started_at)
        spent = min(elapsed, game.clock.allowed_ms(game.clock_ms(game.to_act)))
        game.set_clock_ms(game.to_act, game.clock_ms(game.to_act) - spent)
    game.reason, game.winner, game.ended_at = reason.value, winner or "", room.now
    game.computer_due_at = None
    game.turn_id += 1
    room.close_offer(Offer.Status.VOID)
    room.table.rematch = game.is_scored
    room.game_changed = room.table_changed = True
    if game.is_scored:
        score(game, room.now)
    for line, hidden in spectator_lines(game):
        room.send_chat(line, only_for=[game.black_id, game.white_id], hidden_from=hidden)
    if winner is None:
        room.announce(f"ended_{reason}")
    elif game.one_screen:
        room.announce(f"{winner}_won")
    else:
        room.announce(f"won_{reason}", game.player(winner))
    if not game.solo:
        notify([game.black_id, game.white_id])
