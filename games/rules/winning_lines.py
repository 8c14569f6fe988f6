"""The solver's wins for the side to move on a board, as moves that anyone could play out."""

from collections.abc import Callable

from games.rules.board import Board
from games.rules.colour import Colour
from games.rules.forcing import Solver
from games.rules.layout import Layout
from games.rules.point import PASS, Move, Point


def win_by_fours(
    board: Board, most_nodes: int, cancelled: Callable[[], bool] = lambda: False
) -> list[Move] | None:
    """None is a proof that there is none, of any length. The limit raises `SearchLimitError`."""
    solver = Solver(Layout.of(board), most_nodes, cancelled)
    line = solver.win(board.turn, fours_only=True)
    return line and without_a_pass(board, line)


def with_the_turn_skipped(board: Board) -> Board:
    """A copy with the other side to move, for asking what that side threatens."""
    copy = _BoardWithFreePasses(board.size, board.rule)
    for move in (*board.moves, PASS):
        copy.play(move)
    return copy


class _BoardWithFreePasses(Board):
    """A pass is allowed under every rule set, and two of them are no draw."""

    def _pass(self) -> None:
        self._moves.append(PASS)


def without_a_pass(board: Board, line: list[Move]) -> list[Move]:
    """Black, who may not block the last four, plays the nearest point that it may instead."""
    *before, five = line
    if before[-1:] != [PASS] or not isinstance(five, Point):
        return line
    layout = Layout.of(board)
    for ply, move in enumerate(before, len(board.moves)):
        if isinstance(move, Point):
            layout.place(layout.grid.index(move), Colour.of_ply(ply))
    legal = (index for index in layout.grid.empty_cells() if layout.is_legal(index, Colour.BLACK))
    nearest = min(
        map(layout.grid.point, legal),
        key=lambda point: abs(point.column - five.column) + abs(point.row - five.row),
        default=None,
    )
    return [*before[:-1], nearest or PASS, five]
