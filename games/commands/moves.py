from accounts.models import User
from games.commands.finish import finish
from games.commands.room import Room, locked_room
from games.commands.start import swap_seats
from games.labels import Reason
from games.models import Game, Move
from games.queries.timing import milliseconds
from games.refusals import RefusedError
from games.rules import Colour, IllegalMoveError
from games.rules.actions import Action, Choose, Declare
from games.rules.clock import charged_ms


def play(user: User, table_id: str, action: Action, turn_id: int, lag_ms: int = 0) -> None:
    """The one way to take a turn, in an opening or after it, for people and the computer alike."""
    with locked_room(table_id) as room:
        game, colour = room.game_played_by(user)
        require_turn(game, colour, turn_id)
        match = game.match()
        try:
            match.act(action)
        except IllegalMoveError as error:
            raise RefusedError.by_the_rules(error) from None
        if isinstance(action, Choose):
            room.announce(f"chose_{action.colour}", user)
            if action.colour is not colour:
                _swap(room, game)
                colour = action.colour
        elif isinstance(action, Declare):
            room.announce("declared", user, str(action.count))
        spent = charged_ms(milliseconds(room.now - game.turn_started_at), lag_ms)
        _charge_clock(game, colour, spent, turn_passes=match.to_act is not colour)
        _record(room, game, user, str(action), spent)
        game.underway = game.underway or match.both_have_acted
        room.begin_turn(game, match.to_act)
        if outcome := match.board.outcome:
            finish(room, game, Reason(outcome.reason), outcome.winner)


def require_turn(game: Game, colour: Colour, turn_id: int) -> None:
    if colour != game.to_act:
        raise RefusedError("not_your_turn")
    if turn_id != game.turn_id:
        raise RefusedError("stale_turn")


def _swap(room: Room, game: Game) -> None:
    """Players take their clocks and seats with them, so everything else can go by colour."""
    game.black, game.white = game.white, game.black
    game.black_ms, game.white_ms = game.white_ms, game.black_ms
    swap_seats(room)


def _charge_clock(game: Game, colour: Colour, spent: int, turn_passes: bool) -> None:
    if game.clock is None:
        return
    if spent > game.clock.allowed_ms(game.clock_ms(colour)):
        raise RefusedError("game_over")
    # Ten offers in a row earn one increment, not ten.
    increment = game.clock.increment * 1000 if turn_passes else 0
    game.set_clock_ms(colour, game.clock_ms(colour) - spent + increment)


def _record(room: Room, game: Game, user: User, action: str, spent: int) -> None:
    line = [*game.actions, action]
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
