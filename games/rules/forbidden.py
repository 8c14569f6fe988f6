"""Black's forbidden points in renju."""

from enum import StrEnum

from games.rules.grid import BLACK, EMPTY, Grid


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double_four"
    DOUBLE_THREE = "double_three"


def foul_at(grid: Grid, index: int) -> Foul | None:
    """Why black may not play the empty cell `index`, if it may not."""
    cells = grid.cells
    # A three or anything longer needs two other black stones within four points.
    busy = [
        step
        for step in grid.steps
        if cells[index - 4 * step : index + 5 * step : step].count(BLACK) >= 2
    ]
    if not busy:
        return None
    lengths = [len(grid.run(index, step, BLACK)) for step in busy]
    if 5 in lengths:
        return None
    if max(lengths) > 5:
        return Foul.OVERLINE
    cells[index] = BLACK
    try:
        if sum(_fours(grid, index, step) for step in busy) >= 2:
            return Foul.DOUBLE_FOUR
        if len(busy) >= 2 and sum(_has_true_three(grid, index, step) for step in busy) >= 2:
            return Foul.DOUBLE_THREE
        return None
    finally:
        cells[index] = EMPTY


def _makes_five(grid: Grid, index: int, step: int) -> bool:
    return grid.cells[index] == EMPTY and len(grid.run(index, step, BLACK)) == 5


def _fours(grid: Grid, index: int, step: int) -> int:
    """How many distinct fours on this line contain the black stone at `index`."""
    run = grid.run(index, step, BLACK)
    completions = sum(_makes_five(grid, end, step) for end in grid.ends(run))
    # Both ends of a straight four complete the same four stones.
    return min(completions, 1) if len(run) == 4 else completions


def _has_true_three(grid: Grid, index: int, step: int) -> bool:
    return any(
        _makes_straight_four(grid, end, step)
        and not any(_makes_five(grid, end, other) for other in grid.steps)
        and foul_at(grid, end) is None
        for end in grid.ends(grid.run(index, step, BLACK))
    )


def _makes_straight_four(grid: Grid, index: int, step: int) -> bool:
    if grid.cells[index] != EMPTY:
        return False
    run = grid.run(index, step, BLACK)
    if len(run) != 4:
        return False
    before, after = grid.ends(run)
    cells = grid.cells
    return (
        cells[before] == cells[after] == EMPTY
        and cells[before - step] != BLACK
        and cells[after + step] != BLACK
    )
