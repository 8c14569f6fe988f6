"""Whether a position would tell a player something about a game that is still being played."""

from itertools import product

from games.rules.point import PASS, Point
from games.rules.position import Position

# Up to this many stones, many games begin alike.
COMMON_STONES = 6
_LATEST_MOVES = 2

Stones = set[tuple[int, int, int]]


def resembles(position: Position, game: Position) -> bool:
    """It has the game's stones, however the board is turned, and at most about as many again.

    Once the game is past the stones that many share, its latest moves may be missing.
    """
    played = len(game.moves)
    if not played or position.size != game.size or len(position.moves) > 2 * played + 2:
        return False
    needed = _stones(game.at(max(COMMON_STONES, played - _LATEST_MOVES)))
    present, edge = _stones(position), game.size - 1
    for flip_x, flip_y, transpose in product((False, True), repeat=3):
        flipped = ((edge - x if flip_x else x, edge - y if flip_y else y, c) for x, y, c in needed)
        if all(((y, x, c) if transpose else (x, y, c)) in present for x, y, c in flipped):
            return True
    return False


def _stones(position: Position) -> Stones:
    placed = ((Point.parse(move), ply) for ply, move in enumerate(position.moves) if move != PASS)
    return {(point.column, point.row, ply % 2) for point, ply in placed}
