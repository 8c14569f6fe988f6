"""Positions that come from a person and not from a game."""

from games.rules import Board, IllegalMoveError, MalformedMoveError
from games.rules.position import Position
from games.runtime.refusals import RefusedError


def checked_board(position: Position) -> Board:
    board = Board(position.size, position.rule)
    for number, move in enumerate(position.moves, 1):
        try:
            play(board, move, setting_up=True)
        except RefusedError as refusal:
            cause = refusal.message
            raise RefusedError("bad_position", number=number, move=move[:8], cause=cause) from None
    return board


def play(board: Board, move: str, setting_up: bool = False) -> None:
    try:
        (board.replay if setting_up else board.play)(move)
    except MalformedMoveError:
        raise RefusedError("bad_point") from None
    except IllegalMoveError as error:
        raise RefusedError.by_the_rules(error) from None


def rulings(board: Board) -> dict[str, object]:
    """What a page needs of the rules in order to draw a position."""
    outcome = board.outcome
    black_to_place = outcome is None and board.turn == "black"
    return {
        "moves": [str(move) for move in board.moves],
        "over": outcome is not None,
        "winner": outcome and outcome.winner,
        "winning_line": [str(point) for point in outcome.line] if outcome else [],
        "forbidden": [str(point) for point in board.forbidden_points()] if black_to_place else [],
    }
