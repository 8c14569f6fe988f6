"""What a stone would make at an empty point: a pattern on each line, and a threat from all four."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from games.engine.jit import on_arrays

FREESTYLE, STANDARD, RENJU, CARO = range(4)
BLACK, WHITE = range(2)

# Patterns. One more stone turns each into the next of its kind. FOUL is for black in renju:
# an overline, or two fours on the one line.
(
    DEAD,
    FOUL,
    ONE,
    OPEN_ONE,
    TWO,
    OPEN_TWO,
    WIDE_TWO,
    WIDEST_TWO,
    THREE,
    OPEN_THREE,
    WIDE_THREE,
    FOUR,
    OPEN_FOUR,
    FIVE,
) = range(14)
PATTERNS = 14

# Threats, weakest first. "And more" means a closed three or an open two on another line.
(
    NOTHING,
    SUSPECT,  # Looks forbidden in renju; `fouls.is_forbidden` decides.
    MAKES_TWO,
    MAKES_TWOS,
    MAKES_THREE,
    MAKES_THREE_AND_MORE,
    MAKES_OPEN_THREE,
    MAKES_OPEN_THREE_AND_MORE,
    MAKES_DOUBLE_THREE,
    MAKES_FOUR,
    MAKES_FOUR_AND_MORE,
    MAKES_FOUR_THREE,
    MAKES_OPEN_FOUR,  # Or two fours.
    MAKES_FIVE,
) = range(14)
THREATS = 14

COMBOS = np.array(list(combinations_with_replacement(range(PATTERNS), 4)))
"""Every unordered set of four patterns. The evaluation has a row of weights for each."""

# A window is the five points on each side of the centre, two bits each: empty, black, white, edge.
_WINDOWS = 1 << 20


def threat_of(patterns: list[int], restricted: bool) -> int:
    fours = sum(FOUR <= pattern <= OPEN_FOUR for pattern in patterns)
    threes = sum(OPEN_THREE <= pattern <= WIDE_THREE for pattern in patterns)
    lesser = sum(OPEN_TWO <= pattern <= THREE for pattern in patterns)
    if FIVE in patterns:
        return MAKES_FIVE
    if restricted and (FOUL in patterns or fours > 1 or threes > 1):
        return SUSPECT
    if OPEN_FOUR in patterns or fours > 1:
        return MAKES_OPEN_FOUR
    if fours:
        return MAKES_FOUR_THREE if threes else MAKES_FOUR_AND_MORE if lesser else MAKES_FOUR
    if threes > 1:
        return MAKES_DOUBLE_THREE
    if threes:
        return MAKES_OPEN_THREE_AND_MORE if lesser else MAKES_OPEN_THREE
    if THREE in patterns:
        return MAKES_THREE_AND_MORE if lesser > 1 else MAKES_THREE
    return MAKES_TWOS if lesser > 1 else MAKES_TWO if lesser else NOTHING


@cache
def combo_threats(restricted: bool) -> NDArray[np.int64]:
    return np.array([threat_of(patterns, restricted) for patterns in COMBOS.tolist()])


@cache
def meanings(restricted: bool) -> NDArray[np.uint16]:
    """For four patterns, four bits each: their combo, with their threat in the top four bits."""
    shifts = np.arange(4) * 4
    ordered = np.sort(np.arange(1 << 16)[:, None] >> shifts & 15, axis=1)
    table = np.zeros(1 << 16, np.uint16)
    table[(COMBOS << shifts).sum(axis=1)] = np.arange(len(COMBOS)) | combo_threats(restricted) << 12
    result: NDArray[np.uint16] = table[(ordered << shifts).sum(axis=1)]
    return result


@cache
def line_patterns(rule: int, overlines_win: bool = False) -> NDArray[np.uint8]:
    """For each window: black's pattern at its centre, with white's in the top four bits."""
    black, white = (_classify(rule, colour, overlines_win) for colour in (BLACK, WHITE))
    return (black | white << 4).astype(np.uint8)


@on_arrays
def _classify(rule: int, colour: int, overlines_win: bool) -> NDArray[np.uint8]:
    table = np.zeros(_WINDOWS, np.uint8)
    own, other = colour + 1, 2 - colour
    restricted = rule == RENJU and colour == BLACK
    long_wins = overlines_win or rule == FREESTYLE or (rule == RENJU and colour == WHITE)
    # Adding a stone raises a window's number, so going down finds every successor done.
    for window in range(_WINDOWS - 1, -1, -1):
        below = above = 0
        while below < 5 and window >> 2 * (4 - below) & 3 == own:
            below += 1
        while above < 5 and window >> 2 * (5 + above) & 3 == own:
            above += 1
        run = below + 1 + above
        if run > 5:
            table[window] = FIVE if long_wins else FOUL if restricted else DEAD
        elif run == 5:
            ends = window >> 2 * (4 - below) & 3, window >> 2 * (5 + above) & 3
            table[window] = DEAD if rule == CARO and ends == (other, other) else FIVE
        else:
            pattern = _one_short(table, window, own, other if rule == CARO else 0)
            table[window] = FOUL if restricted and pattern == OPEN_FOUR and run < 4 else pattern
    return table


@on_arrays
def _one_short(table: NDArray[np.uint8], window: int, own: int, capper: int) -> int:
    """A window's pattern, from the best that one more stone makes of it, and in how many ways.

    `capper` is the opponent in caro, where one stone can spoil both ways to five; else 0.
    """
    best, ways, stoppable = DEAD, 0, False
    for shift in range(0, 20, 2):
        if window >> shift & 3 == 0:
            made = table[window | own << shift]
            made = OPEN_THREE if made == WIDE_THREE else made
            ways = 1 if made > best else ways + (made == best)
            best = max(best, made)
            stoppable = stoppable or (capper > 0 and table[window | capper << shift] < FOUR)
    if best == FIVE:
        return FOUR if stoppable or ways == 1 else OPEN_FOUR
    if best == OPEN_FOUR:
        return WIDE_THREE if ways > 1 else OPEN_THREE
    if best == OPEN_THREE:
        return WIDEST_TWO if ways > 3 else WIDE_TWO if ways == 3 else OPEN_TWO
    if best == FOUR:
        return THREE
    if best == THREE:
        return TWO
    return OPEN_ONE if best >= OPEN_TWO else ONE if best == TWO else DEAD
