"""Cells and points, and the fixed tables of what lies near what."""

import numpy as np
from numpy.typing import NDArray

from games.engine.state import BORDER, CELLS, STEPS, WIDTH, WORDS
from games.rules import Point

_OFF_LINE = [(1, 2), (1, 3), (2, 3), (1, 4), (2, 4), (3, 4)]


def cell_at(point: Point) -> int:
    return (point.row + BORDER) * WIDTH + point.column + BORDER


def point_at(cell: int) -> Point:
    row, column = divmod(int(cell), WIDTH)
    return Point(column - BORDER, row - BORDER)


def offset_kinds() -> NDArray[np.uint8]:
    """By `CELLS` plus the difference of two cells: 1 to 8 along a line, more off it, 0 if far."""
    kinds = np.zeros(2 * CELLS, np.uint8)
    for rows in range(-7, 8):
        for columns in range(-7, 8):
            short, long = sorted((abs(rows), abs(columns)))
            if long > 4:
                kind = 10 + long
            elif short in (0, long):
                kind = long + (4 if short else 0)
            else:
                kind = 9 + _OFF_LINE.index((short, long))
            kinds[CELLS + rows * WIDTH + columns] = kind
    return kinds


def surroundings() -> NDArray[np.int64]:
    """For each cell, as bits: those within four along a line, or a knight's move away."""
    kinds = offset_kinds()[CELLS + np.arange(CELLS) - np.arange(CELLS)[:, None]]
    bits = np.packbits((kinds > 0) & (kinds <= 9), axis=1, bitorder="little")
    return bits.view("<i8").reshape(CELLS, WORDS)


def star() -> list[int]:
    """The steps to the cells within five along a line, nearest first."""
    return [far * way * step for far in range(1, 6) for way in (-1, 1) for step in STEPS]


def line_numbers(size: int) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Each cell's line in each direction, and where each direction's numbers start and end."""
    row, column = np.array(np.divmod(np.arange(CELLS), WIDTH)) - BORDER
    lines = np.column_stack([row, column, column - row + size - 1, column + row])
    firsts = np.cumsum([0, size, size, 2 * size - 1, 2 * size - 1])
    return (lines + firsts[:4]).astype(np.uint8), firsts
