from games.models import Game
from games.play.locked_table import Room
from games.rules import Colour
from games.runtime.refusals import RefusedError


def actions_kept(game: Game, asker: Colour) -> int:
    kept = game.match().kept_by_takeback(game.takes_back_for(asker))
    if kept is None:
        raise RefusedError("nothing_to_undo")
    return kept


def take_back(room: Room, game: Game, asker: Colour) -> None:
    kept = actions_kept(game, asker)
    live_rows = game.move_rows.filter(taken_back_at=None)
    live_rows.filter(number__gt=kept).update(taken_back_at=room.now)
    game.line = " ".join(game.actions[:kept])
    if last := live_rows.filter(number=kept).first():
        game.black_ms, game.white_ms = last.black_ms, last.white_ms
    elif game.clock:
        game.black_ms = game.white_ms = game.clock.initial * 1000
    room.begin_turn(game, game.match().to_act)
