from accounts.models import User
from games.commands.finish import finish
from games.commands.room import Room, locked_room
from games.labels import Reason
from games.models import Game, Move
from games.queries.timing import milliseconds
from games.refusals import RefusedError
from games.rules import Colour, IllegalMoveError, MalformedMoveError
from games.rules.clock import charged_ms


def play(user: User, table_id: str, point: str, turn_id: int, lag_ms: int = 0) -> None:
    """The one way to make a move, for people and the computer alike."""
    with locked_room(table_id) as room:
        game, colour = room.game_played_by(user)
        if colour != game.to_act:
            raise RefusedError("not_your_turn")
        if turn_id != game.turn_id:
            raise RefusedError("stale_turn")
        board = game.board()
        try:
            board.play(point)
        except MalformedMoveError:
            raise RefusedError("bad_point") from None
        except IllegalMoveError as error:
            raise RefusedError.by_the_rules(error) from None
        spent = charged_ms(milliseconds(room.now - game.turn_started_at), lag_ms)
        _charge_clock(game, colour, spent)
        _record(room, game, user, str(board.moves[-1]), spent)
        game.underway = game.underway or colour is Colour.WHITE
        room.begin_turn(game, board.turn)
        if board.outcome:
            finish(room, game, Reason(board.outcome.reason), board.outcome.winner)


def _charge_clock(game: Game, colour: Colour, spent: int) -> None:
    if game.clock is None:
        return
    if spent > game.clock.allowed_ms(game.clock_ms(colour)):
        raise RefusedError("game_over")
    game.set_clock_ms(colour, game.clock_ms(colour) - spent + game.clock.increment * 1000)


def _record(room: Room, game: Game, user: User, action: str, spent: int) -> None:
    line = [*game.line.split(), action]
    game.line = " ".join(line)
    Move.objects.create(
        game=game,
        number=len(line),
        action=action,
        player=user,
        played_at=room.now,
        spent_ms=spent,
        black_ms=game.black_ms,
        white_ms=game.white_ms,
    )
