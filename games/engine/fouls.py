"""Black's forbidden points in renju, read from the line patterns."""

from games.engine.jit import at, compiled, inlined, recurse
from games.engine.patterns import (
    BLACK,
    FIVE,
    FOUL,
    FOUR,
    OPEN_FOUR,
    OPEN_THREE,
    SUSPECT,
    WIDE_THREE,
)
from games.engine.position import line_of, read_pattern, toggle_stone
from games.engine.state import STEPS, State, threat_at


@inlined
def _free_end(s: State, cell: int, direction: int, sign: int) -> int:
    """The free cell that ends black's run from `cell` in one sense, or 0 if it is blocked."""
    line, along = line_of(cell, direction)
    bits, distance = s.lines[direction, at(line)], sign
    while bits >> 2 * (along + distance) & 3 == BLACK + 1:
        distance += sign
    return 0 if bits >> 2 * (along + distance) & 3 else cell + distance * STEPS[direction]


@inlined
def _makes_five(s: State, cell: int) -> bool:
    five = False
    for direction in range(4):
        five |= read_pattern(s, BLACK, cell, direction) == FIVE
    return five


@compiled
def is_forbidden(s: State, cell: int) -> bool:
    if _makes_five(s, cell):
        return False
    fours = threes = 0
    for direction in range(4):
        pattern = read_pattern(s, BLACK, cell, direction)
        fours += 2 if pattern == FOUL else FOUR <= pattern <= OPEN_FOUR
        threes += OPEN_THREE <= pattern <= WIDE_THREE
    if fours > 1 or threes < 2:
        return fours > 1
    true_threes = 0
    toggle_stone(s, cell, BLACK + 1)
    for direction in range(4):
        if OPEN_THREE <= read_pattern(s, BLACK, cell, direction) <= WIDE_THREE:
            for sign in (-1, 1):
                end = _free_end(s, cell, direction, sign)
                if (
                    end
                    and read_pattern(s, BLACK, end, direction) == OPEN_FOUR
                    and not _makes_five(s, end)
                    and not recurse(s, end)
                ):
                    true_threes += 1
                    break
    toggle_stone(s, cell, BLACK + 1)
    return true_threes > 1


@inlined
def is_legal(s: State, cell: int) -> bool:
    """For a free cell and the side to move."""
    return threat_at(s, s.side, cell) != SUSPECT or not is_forbidden(s, cell)
