"""The one way to take a turn, in an opening or after it, for people and the computer alike."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from games.models import Game
from games.models.labels import OfferKind, Reason
from games.play.commands.end_game import end_game
from games.play.commands.start import swap_seats
from games.play.locked_table import LockedTable
from games.play.queries.timing import milliseconds, no_show_deadline
from games.play.slow import plans
from games.play.turn_store import TurnTable, lock_for_turns
from games.rules import Colour, IllegalMoveError
from games.rules.actions import Action, Choose, Declare
from games.rules.clock import charged_ms
from games.rules.point import parse_move
from games.runtime.refusals import RefusedError


class Play(NamedTuple):
    user: User
    table_id: str
    action: Action
    turn_id: int
    lag_ms: int = 0
    received_at: datetime | None = None
    """The player's clock stops here, however long the turn then waits for the database."""
    conditional: bool = False


def play_all(plays: Sequence[Play]) -> list[RefusedError | None]:
    """In order and in one transaction. A refusal of one does not touch the others.

    It stops after a move that ends a game, and the caller sends the rest again. An ending is slow,
    and locks its two players: a second would lock two more, out of the order of their ids.
    """
    outcomes: list[RefusedError | None] = []
    with lock_for_turns({play.table_id for play in plays}) as locked_tables:
        for play in plays:
            try:
                game, colour, spent = _judge(locked_tables.get(play.table_id), play)
            except RefusedError as refusal:
                outcomes.append(refusal)
                continue
            locked = locked_tables[play.table_id]
            _carry_out(locked, game, colour, play, spent)
            if locked.policy.plans:
                _play_conditional_moves(locked, game)
            outcomes.append(None)
            if not game.is_live:
                break
    return outcomes


def require_turn(game: Game, colour: Colour, turn_id: int) -> None:
    if colour != game.to_act:
        raise RefusedError("not_your_turn")
    if turn_id != game.turn_id:
        raise RefusedError("stale_turn")


def _judge(locked: LockedTable | None, play: Play) -> tuple[Game, Colour, int]:
    """Put the action on the board, or refuse and change nothing. The number is the ms it took."""
    if locked is None:
        raise RefusedError("no_such_table")
    game, colour = locked.game_played_by(play.user, play.received_at)
    require_turn(game, colour, play.turn_id)
    began = game.turn_started_at + locked.sending_delay(game)
    elapsed = milliseconds((play.received_at or locked.now) - began)
    clocks_stand = no_show_deadline(game, locked.seats) is not None
    spent = 0 if clocks_stand else charged_ms(elapsed, play.lag_ms)
    if (clock := game.clock) and spent > clock.allowed_ms(game.clock_ms(colour)):
        raise RefusedError("game_over")
    try:
        game.act(play.action)
    except IllegalMoveError as error:
        raise RefusedError.by_the_rules(error) from None
    return game, colour, spent


def _carry_out(locked: TurnTable, game: Game, colour: Colour, play: Play, spent: int) -> None:
    match, action = game.match(), play.action
    if isinstance(action, Choose):
        locked.announce(f"chose_{action.colour}", play.user)
        if action.colour is not colour:
            _swap(locked, game)
            colour = action.colour
    elif isinstance(action, Declare):
        locked.announce("declared", play.user, str(action.count))
    if game.clock_initial is not None:
        # Ten fifth moves proposed in a row earn one increment, not ten.
        increment = 0 if match.to_act is colour else game.clock_increment * 1000
        game.set_clock_ms(colour, game.clock_ms(colour) - spent + increment)
    locked.moves.append(
        {
            "game_id": game.id,
            "number": len(match.history),
            "action": str(action),
            "player_id": play.user.pk,
            "played_at": locked.now,
            "spent_ms": spent,
            "black_ms": game.black_ms,
            "white_ms": game.white_ms,
            "taken_back_at": None,
        }
    )
    game.underway = game.underway or match.both_have_acted
    locked.begin_turn(game, match.to_act, keep_offer=_offer_waits(locked, play))
    if outcome := match.board.outcome:
        end_game(locked, game, Reason(outcome.reason), outcome.winner)
    locked.flush()


def _play_conditional_moves(locked: TurnTable, game: Game) -> None:
    """In the transaction of the move that they answer, so that no crash can come between.

    One player's answer may be what the other has planned for, and so on.
    """
    while game.is_live and (reply := plans.take_reply(game)):
        user = game.player(game.to_act)
        play = Play(user, game.table_id, parse_move(reply), game.turn_id, conditional=True)
        try:
            _, colour, _ = _judge(locked, play)
        except RefusedError:
            return plans.drop_lines(locked, game, of=user)
        locked.announce("conditional_move", user, reply)
        _carry_out(locked, game, colour, play, 0)
    return None


def _offer_waits(locked: LockedTable, play: Play) -> bool:
    """A draw offer to someone who may be away stands until they themselves move."""
    offer = locked.offer
    if offer is None or offer.kind != OfferKind.DRAW or locked.policy.needs_presence:
        return False
    return play.conditional or offer.by_id == play.user.pk


def _swap(locked: LockedTable, game: Game) -> None:
    """Players take their clocks and seats with them, so everything else can go by colour."""
    game.black, game.white = game.white, game.black
    game.black_ms, game.white_ms = game.white_ms, game.black_ms
    swap_seats(locked)
