"""A set-up position as moves, for whatever knows only a line of play from the empty board."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from games.records.problems import RecordError
from games.rules import PASS, Colour, Point
from games.rules.forbidden import foul_at
from games.rules.grid import EMPTY, STONES, Grid
from games.rules.point import Move


def likely_turn(stones: Mapping[Point, Colour]) -> Colour:
    black = sum(colour is Colour.BLACK for colour in stones.values())
    return Colour.WHITE if 2 * black > len(stones) else Colour.BLACK


def as_moves(stones: Mapping[Point, Colour], turn: Colour) -> list[Move]:
    """The side with fewer stones passes, and a last pass may give the move to `turn`."""
    black, white = ([point for point in stones if stones[point] is side] for side in Colour)
    moves: list[Move] = [move or PASS for pair in zip_longest(black, white) for move in pair]
    if turn is Colour.BLACK:
        return moves
    return moves[:-1] if moves[-1:] == [PASS] else [*moves, PASS]


def stones_of(moves: Sequence[Move]) -> dict[Point, Colour]:
    return {move: Colour.of_ply(ply) for ply, move in enumerate(moves) if isinstance(move, Point)}


def in_legal_order(moves: list[Move], size: int) -> list[Move]:
    """The same stones, with black's in an order in which none is forbidden in renju.

    It takes them off from the last, so an order that is already legal is kept.
    """
    grid, stones = Grid(size), stones_of(moves)
    if not all(map(grid.contains, stones)):
        return moves
    for point, colour in stones.items():
        grid.cells[grid.index(point)] = STONES[colour]
    black = [point for point, colour in stones.items() if colour is Colour.BLACK]
    ordered = list(moves)
    for ply, move in reversed(list(enumerate(moves))):
        if not isinstance(move, Point):
            continue
        if stones[move] is Colour.BLACK:
            ordered[ply] = move = _last_legal(grid, black)
            black.remove(move)
        grid.cells[grid.index(move)] = EMPTY
    return ordered


def _last_legal(grid: Grid, black: list[Point]) -> Point:
    for point in reversed(black):
        index = grid.index(point)
        grid.cells[index] = EMPTY
        foul = foul_at(grid, index)
        grid.cells[index] = STONES[Colour.BLACK]
        if not foul:
            return point
    raise RecordError("setup_forbidden")
