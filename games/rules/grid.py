"""Stones in a flat array, with a border so that walking a line needs no bounds checks."""

from games.rules.colour import Colour
from games.rules.point import Point

EMPTY, BLACK, WHITE, EDGE = range(4)
STONES = {Colour.BLACK: BLACK, Colour.WHITE: WHITE}

# No rule looks further than five points along a line.
_BORDER = 5


class Grid:
    def __init__(self, size: int) -> None:
        self.size = size
        self._width = size + _BORDER
        self.steps = (1, self._width, self._width + 1, self._width - 1)
        self.cells = bytearray([EDGE]) * (self._width * (size + 2 * _BORDER + 1))
        for row in range(size):
            start = self.index(Point(0, row))
            self.cells[start : start + size] = bytes(size)

    def contains(self, point: Point) -> bool:
        return 0 <= point.column < self.size and 0 <= point.row < self.size

    def index(self, point: Point) -> int:
        return (point.row + _BORDER) * self._width + point.column + _BORDER

    def point(self, index: int) -> Point:
        row, column = divmod(index - _BORDER, self._width)
        return Point(column, row - _BORDER)

    def empty_cells(self) -> list[int]:
        return [index for index, cell in enumerate(self.cells) if cell == EMPTY]

    def run(self, index: int, step: int, stone: int) -> range:
        """The unbroken line that `stone` has, or would have, through `index`."""
        cells = self.cells
        first = last = index
        while cells[first - step] == stone:
            first -= step
        while cells[last + step] == stone:
            last += step
        return range(first, last + step, step)

    def ends(self, run: range) -> tuple[int, int]:
        """The cells just outside a run."""
        return run.start - run.step, run.stop
