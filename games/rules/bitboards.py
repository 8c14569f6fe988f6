"""A colour's stones as the bits of one integer, so that the whole board is scanned at once.

Bit numbers are the indexes of `Grid`. A window is five points in a line.
"""

from collections.abc import Iterator

from games.rules.colour import Colour
from games.rules.grid import EDGE, STONES, Grid
from games.rules.rule_sets import Rule

_DIGITS = {cell: bytes(b"01"[value == cell] for value in range(256)) for cell in range(EDGE + 1)}


def stones_of(grid: Grid, colour: Colour) -> int:
    return _bits_of(grid, STONES[colour])


def indexes(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def _bits_of(grid: Grid, cell: int) -> int:
    return int(grid.cells.translate(_DIGITS[cell])[::-1], 2)


class Windows:
    """Where one colour can still make a five that wins under the rule set."""

    def __init__(self, rule: Rule, grid: Grid, colour: Colour) -> None:
        self.steps = grid.steps
        self.board = (1 << len(grid.cells)) - 1 & ~_bits_of(grid, EDGE)
        self._six_wins = rule is Rule.FREESTYLE or (rule is Rule.RENJU and colour is Colour.WHITE)
        self._needs_an_open_end = rule is Rule.CARO

    def starts(self, own: int, other: int, step: int) -> int:
        """The first point of each window in one direction that would win if it were filled."""
        free = self.board & ~other
        pairs = free & free >> step
        starts = pairs & pairs >> 2 * step & free >> 4 * step
        if not self._six_wins:
            starts &= ~(own << step | own >> 5 * step)
        if self._needs_an_open_end:
            starts &= ~(other << step & other >> 5 * step)
        return starts

    def fives(self, own: int, other: int) -> int:
        """The empty points that win at once."""
        found = 0
        for step in self.steps:
            a, b, c, d = own >> step, own >> 2 * step, own >> 3 * step, own >> 4 * step
            if four := own & a & (b & (c | d) | c & d) | (own | a) & b & c & d:
                found |= covered(four & self.starts(own, other, step), step)
        return found & ~own

    def gaps(self, own: int, other: int, least: int) -> int:
        """The empty points of windows with at least 2 or 3 stones. With 3, each makes a four."""
        found = 0
        for step in self.steps:
            if starts := holding(own, step, least) & self.starts(own, other, step):
                found |= covered(starts, step)
        return found & ~own


def holding(stones: int, step: int, least: int) -> int:
    """The first point of each window in one direction with at least 2 or 3 of these stones."""
    a, b, c, d = stones >> step, stones >> 2 * step, stones >> 3 * step, stones >> 4 * step
    one, two = stones | a | b, stones & a | (stones | a) & b
    if least == 2:
        return two | one & (c | d) | c & d
    return stones & a & b | two & (c | d) | one & c & d


def covered(starts: int, step: int) -> int:
    """All the points of the windows that begin at these."""
    pairs = starts | starts << step
    return pairs | pairs << 2 * step | starts << 4 * step
