"""Stones without an order of play, which know where each side is close to five."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache

from games.rules.board import Board
from games.rules.colour import Colour
from games.rules.forbidden import foul_at
from games.rules.grid import EMPTY, STONES, Grid
from games.rules.point import Point
from games.rules.rule_sets import Rule, is_winning_run

_FEWEST_TRACKED = 2


class Layout:
    """Either colour may be given the next stone, which is how a threat is asked about.

    A window is five points in a line. Places are the indexes of `grid`.
    """

    def __init__(self, rule: str, size: int, stones: Mapping[Point, Colour]) -> None:
        self.rule, self.grid = Rule(rule), Grid(size)
        self._windows, self._windows_at = _windows(size)
        self._counts = {colour: [0] * len(self._windows) for colour in Colour}
        self._tracked: dict[Colour, set[int]] = {colour: set() for colour in Colour}
        for point, colour in stones.items():
            self.place(self.grid.index(point), colour)

    @classmethod
    def of(cls, board: Board) -> "Layout":
        return cls(board.rule, board.size, board.stones)

    def place(self, index: int, colour: Colour) -> None:
        self.grid.cells[index] = STONES[colour]
        counts, tracked = self._counts[colour], self._tracked[colour]
        for window in self._windows_at[index]:
            counts[window] += 1
            if counts[window] == _FEWEST_TRACKED:
                tracked.add(window)

    def lift(self, index: int, colour: Colour) -> None:
        self.grid.cells[index] = EMPTY
        counts, tracked = self._counts[colour], self._tracked[colour]
        for window in self._windows_at[index]:
            if counts[window] == _FEWEST_TRACKED:
                tracked.remove(window)
            counts[window] -= 1

    @contextmanager
    def with_stone(self, index: int, colour: Colour) -> Iterator[None]:
        self.place(index, colour)
        try:
            yield
        finally:
            self.lift(index, colour)

    def is_restricted(self, colour: Colour) -> bool:
        return self.rule is Rule.RENJU and colour is Colour.BLACK

    def is_legal(self, index: int, colour: Colour) -> bool:
        if self.grid.cells[index] != EMPTY:
            return False
        return not (self.is_restricted(colour) and foul_at(self.grid, index))

    def gaps(self, colour: Colour, least: int) -> list[int]:
        """The empty places of windows with `least` or more of this colour and none of the other."""
        own, other, cells = self._counts[colour], self._counts[colour.other], self.grid.cells
        ripe = (w for w in self._tracked[colour] if own[w] >= least and not other[w])
        return sorted({i for window in ripe for i in self._windows[window] if cells[i] == EMPTY})

    def five_through(self, index: int, colour: Colour) -> range | None:
        """The winning line that a stone there has, or would have."""
        stone = STONES[colour]
        runs = (self.grid.run(index, step, stone) for step in self.grid.steps)
        return next((run for run in runs if is_winning_run(self.rule, self.grid, run, stone)), None)

    def fives(self, colour: Colour) -> list[int]:
        """Where this colour would win at once."""
        return [index for index in self.gaps(colour, 4) if self.five_through(index, colour)]

    def blocks(self, colour: Colour) -> list[int]:
        """The legal moves of this colour that leave the other no five to make."""
        found = []
        fives = self.fives(colour.other)
        candidates = set(fives)
        if self.rule is Rule.CARO:
            # Closing the second end spoils a five as well.
            runs = (self.five_through(index, colour.other) for index in fives)
            candidates.update(end for run in runs if run for end in self.grid.ends(run))
        for index in sorted(candidates):
            if self.is_legal(index, colour):
                with self.with_stone(index, colour):
                    if not self.fives(colour.other):
                        found.append(index)
        return found


@cache
def _windows(size: int) -> tuple[list[range], dict[int, list[int]]]:
    grid = Grid(size)
    cells = grid.empty_cells()
    spans = (range(first, first + 5 * step, step) for first in cells for step in grid.steps)
    windows = [span for span in spans if all(grid.cells[index] == EMPTY for index in span)]
    windows_at: dict[int, list[int]] = {index: [] for index in cells}
    for number, window in enumerate(windows):
        for index in window:
            windows_at[index].append(number)
    return windows, windows_at
