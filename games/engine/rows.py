"""Where each part of the network lies in its one table of rows, and the factors that make a row.

A row is the sum of a few factors, most of which it shares with similar rows. So a rare window or
combo borrows from common ones, and each rule set from the others.
"""

from enum import IntEnum, auto
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.engine import windows
from games.engine.jit import inlined
from games.engine.patterns import COMBOS, DEAD, ONE, OPEN_ONE, RENJU, WHITE, combo_threats
from games.engine.state import HIDDEN, INPUTS, SITUATIONS

ROLES = 5
"""Who a player can be: either side in freestyle, standard or caro, or black or white in renju."""
COMBO_COUNT = len(COMBOS)

# Windows and combos are as one player sees them, whose stones are 1.
_SIZES = (
    2 * windows.WINDOWS,  # Straight, then diagonal.
    ROLES * 2 * COMBO_COUNT,  # For each role, the player's own and then the opponent's.
    1,
    ROLES * (INPUTS + 1),
    HIDDEN + 1,
    1,
    4 * (HIDDEN + 1),
    2 * len(SITUATIONS),
)
WINDOW, COMBO, THRESHOLD, FIRST, SECOND, VALUE, POLICY, OFFSET, ROWS = (
    sum(_SIZES[:part]) for part in range(len(_SIZES) + 1)
)
_MOST_FACTORS = 11


class Kind(IntEnum):
    """Factors of one kind start and learn alike."""

    ZERO = 0
    WHOLE_WINDOW = auto()
    SHARED_BY_FEW = auto()
    SHARED_BY_MANY = auto()
    COMBO_BY_ROLE = auto()
    THRESHOLD = auto()
    FIRST_LAYER = auto()
    FIRST_LAYER_BY_ROLE = auto()
    LATER_LAYER = auto()
    OFFSET = auto()


@inlined
def role_of(rule: int, side: int) -> int:
    return ROLES - 1 if rule == RENJU and side == WHITE else rule


@cache
def factors() -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """Each row's factors, and each factor's kind. Factor 0 is always zero."""
    table, kinds = np.zeros((ROWS, _MOST_FACTORS), np.uint16), [Kind.ZERO]

    def add(kind: Kind, first_row: int, first_column: int, keys: NDArray[np.int64]) -> None:
        """Equal keys get the same factor."""
        distinct, numbers = np.unique(keys, return_inverse=True)
        block = len(kinds) + numbers.reshape(len(keys), -1)
        table[first_row:, first_column:][: len(block), : block.shape[1]] = block
        kinds.extend([kind] * len(distinct))

    slope, window = np.divmod(np.arange(COMBO), windows.WINDOWS)
    arms = windows.PAIRS[window]
    nearest_three = np.sort((windows.ARMS[:, :3] @ [1, 4, 16])[arms], axis=1)
    add(Kind.WHOLE_WINDOW, WINDOW, 0, window)
    add(Kind.SHARED_BY_FEW, WINDOW, 1, nearest_three @ [2, 128] + slope)
    add(Kind.SHARED_BY_MANY, WINDOW, 2, 2 * arms + slope[:, None])

    role, whose, combo = np.unravel_index(np.arange(THRESHOLD - COMBO), (ROLES, 2, COMBO_COUNT))
    restricted = role == np.where(whose, ROLES - 1, RENJU)
    threat = np.where(restricted, combo_threats(True)[combo], combo_threats(False)[combo])
    parts = 2 * np.column_stack([16 + threat, COMBOS[combo]]) + whose[:, None]
    add(Kind.SHARED_BY_FEW, COMBO, 0, 2 * combo + whose)
    add(Kind.SHARED_BY_MANY, COMBO, 1, parts)
    add(Kind.COMBO_BY_ROLE, COMBO, 6, ROLES * parts + role[:, None])

    # A point with no stone in sight has no features.
    table[:COMBO][~np.isin(windows.ARMS[arms], (1, 2)).any(axis=(1, 2))] = 0
    table[COMBO:THRESHOLD][np.isin(COMBOS[combo], (DEAD, ONE, OPEN_ONE)).all(axis=1)] = 0

    add(Kind.THRESHOLD, THRESHOLD, 0, np.arange(1))
    add(Kind.FIRST_LAYER, FIRST, 0, np.arange(SECOND - FIRST) % (INPUTS + 1))
    add(Kind.FIRST_LAYER_BY_ROLE, FIRST, 1, np.arange(SECOND - FIRST))
    add(Kind.LATER_LAYER, SECOND, 0, np.arange(OFFSET - SECOND))
    add(Kind.OFFSET, OFFSET, 0, np.arange(ROWS - OFFSET))
    return table, np.array(kinds)
