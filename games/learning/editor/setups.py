"""Stones that were placed freely, as a line of moves that the rest of the site can take."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.records.setups import as_moves
from games.rules import Colour, Point, Rule
from games.rules.forbidden import foul_at
from games.rules.grid import BLACK, EMPTY, STONES, WHITE, Grid
from games.rules.position import Position
from games.rules.rule_sets import is_winning_run


@dataclass(frozen=True)
class Setup:
    rule: Rule
    size: int
    stones: Mapping[Point, Colour]
    turn: Colour

    def five(self) -> list[Point]:
        """A line that has already won, if there is one."""
        grid = self._grid()
        runs = (_winning_run(self.rule, grid, grid.index(point)) for point in self.stones)
        return [grid.point(index) for index in next(filter(None, runs), ())]

    def surplus(self) -> int:
        """How many more stones black has than a game with this side to move would give it."""
        black = sum(colour is Colour.BLACK for colour in self.stones.values())
        return 2 * black - len(self.stones) - (self.turn is Colour.WHITE)

    def position(self) -> Position | None:
        """In an order in which no move wins or is forbidden, or None if it finds no such order.

        It takes the stones off from the last, and keeps their order where that is legal.
        """
        grid, moves, left = self._grid(), as_moves(self.stones, self.turn), list(self.stones)
        if self.five() or EMPTY not in grid.cells:
            return None
        for ply in reversed(range(len(moves))):
            if isinstance(moves[ply], Point):
                own = (
                    point for point in reversed(left) if self.stones[point] is Colour.of_ply(ply)
                )
                last = next((point for point in own if self._take_off(grid, point)), None)
                if last is None:
                    return None
                moves[ply] = last
                left.remove(last)
        return Position(self.rule, self.size, tuple(map(str, moves)))

    def _take_off(self, grid: Grid, point: Point) -> bool:
        """Only if it could have been the last move. Without it, an overline may be a five."""
        index = grid.index(point)
        stone, grid.cells[index] = grid.cells[index], EMPTY
        neighbours = (index + side * step for step in grid.steps for side in (1, -1))
        forbidden = self.rule is Rule.RENJU and stone == BLACK and foul_at(grid, index)
        if forbidden or any(_winning_run(self.rule, grid, beside) for beside in neighbours):
            grid.cells[index] = stone
            return False
        return True

    def _grid(self) -> Grid:
        grid = Grid(self.size)
        for point, colour in self.stones.items():
            grid.cells[grid.index(point)] = STONES[colour]
        return grid


def _winning_run(rule: Rule, grid: Grid, index: int) -> range | None:
    stone = grid.cells[index]
    runs = (grid.run(index, step, stone) for step in grid.steps if stone in (BLACK, WHITE))
    return next((run for run in runs if is_winning_run(rule, grid, run, stone)), None)
