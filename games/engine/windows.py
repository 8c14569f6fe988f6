"""Numbers for what the network sees of a line: the four points on each side of a free one.

A window is two arms, each read outwards from the point. Which arm is which does not matter.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

EDGE = 3

_POINTS = np.arange(256)[:, None] >> 2 * np.arange(4) & 3
# Whatever lies past an edge or a dead point counts as edge too.
_SEEN = np.where(np.maximum.accumulate(_POINTS, axis=1) == EDGE, EDGE, _POINTS)
ARMS, _ARM_OF = np.unique(_SEEN, axis=0, return_inverse=True)
"""Each arm's points: 0 free, 1 and 2 the colours, or `EDGE`."""

PAIRS = np.column_stack(np.triu_indices(len(ARMS)))
"""Each window's arms."""
WINDOWS = len(PAIRS)


def _arm_of(points: NDArray[np.int64]) -> NDArray[np.int64]:
    arms: NDArray[np.int64] = _ARM_OF[(points << 2 * np.arange(4)).sum(axis=1)]
    return arms


def _window_of(first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.uint16]:
    table = np.zeros((len(ARMS), len(ARMS)), np.uint16)
    table[PAIRS[:, 0], PAIRS[:, 1]] = table[PAIRS[:, 1], PAIRS[:, 0]] = np.arange(WINDOWS)
    return table[first, second]


@cache
def numbers() -> NDArray[np.uint16]:
    """A window's number, by its eight points in order, two bits each."""
    return _window_of(_ARM_OF[:, None], _arm_of(_POINTS[:, ::-1])).ravel()


@cache
def with_colours_swapped() -> NDArray[np.uint16]:
    return _window_of(*_arm_of(np.array([0, 2, 1, EDGE])[ARMS])[PAIRS.T])
