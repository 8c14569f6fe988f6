"""The network's first two layers, which have a row of features for every point and every line.

A free point's row is the clipped sum of six: one for the window on each of its lines, and one for
each colour's combo. A line's row is what its points' rows add up to, beyond a threshold, so it
shows threats that can support each other. Half of a row is black's view, and half is white's.

The work is put off until the search asks, as it never does along a run of fours. Each time it does
ask, an update goes on a stack, from which it is undone once its stones have been lifted.
"""

from typing import Any

from games.engine import geometry
from games.engine.jit import at, helper, inlined
from games.engine.position import line_of
from games.engine.state import SPOT_WIDTH, WIDTH, State, combo_at, is_free
from games.engine.vectors import add_to, at_most, load, load_bytes, rectified, store, zeros

CEILING = 127
"""The most that a point's feature can be. The sum of a whole board still fits 16 bits."""

_NOBODY = -1


@inlined
def spot_of(cell: int) -> Any:
    return at(cell - (cell >> 5) * (WIDTH - SPOT_WIDTH))


@inlined
def window_at(s: State, cell: int, direction: int) -> int:
    line, along = line_of(cell, direction)
    bits = s.lines[direction, at(line)] >> 2 * (along - 4)
    return int(s.window_numbers[at(bits & 0xFF | bits >> 2 & 0xFF00)])


@inlined
def _fresh_row(s: State, cell: int) -> Any:
    row = load_bytes(s.combo_rows[0, at(combo_at(s, 0, cell))])
    row = row + load_bytes(s.combo_rows[1, at(combo_at(s, 1, cell))])
    for direction in range(4):
        row = row + load_bytes(s.window_rows[direction >> 1, at(window_at(s, cell, direction))])
    return at_most(rectified(row), CEILING)


@inlined
def _replace_row(s: State, line_rows: Any, entry: int, new: Any) -> Any:
    cell = s.replaced_cells[at(entry)]
    old = load(s.point_rows[spot_of(cell)])
    store(s.replaced_rows[at(entry)], old)
    store(s.point_rows[spot_of(cell)], new)
    for direction in range(4):
        add_to(line_rows[at(s.line_numbers[at(cell), direction])], new - old)
    return new - old


@helper
def _update(s: State) -> None:
    """Take in the stones that have been played since the last update."""
    last, new = at(s.updates), at(s.updates + 1)
    line_rows, total = s.line_rows[new], load(s.point_sums[last])
    for line in range(s.first_lines[4]):
        store(line_rows[at(line)], load(s.line_rows[last, at(line)]))
    end = s.replaced_ends[last]
    for frame in range(s.updated_frames[last] + 1, s.stones + 1):
        stone = s.replaced_cells[at(end)] = s.played[at(frame)]
        total = total + _replace_row(s, line_rows, end, zeros(s.point_sums))
        start = end = end + 1
        # Listed first, since whether a cell is free is a branch that the processor cannot foresee.
        for step in range(8 * s.reach):
            cell = s.replaced_cells[at(end)] = stone + s.star[at(step)]
            end += is_free(s, cell)
        for entry in range(start, end):
            row = _fresh_row(s, s.replaced_cells[at(entry)])
            total = total + _replace_row(s, line_rows, entry, row)
    store(s.point_sums[new], total)
    quarters = zeros(s.point_sums)
    for direction in range(4):
        total = zeros(s.point_sums)
        for line in range(s.first_lines[direction], s.first_lines[direction + 1]):
            total = total + rectified(load(line_rows[at(line)]))
        # Halves are rounded down and up in turn, so that the errors cancel.
        quarters = quarters + (total + (1 + direction % 2) >> 2)
    store(s.line_sums[new], quarters)
    s.updates, s.updated_frames[new], s.replaced_ends[new] = new, s.stones, end
    s.hidden_sides[new] = _NOBODY


@inlined
def catch_up(s: State) -> None:
    """Make the rows and sums at `s.updates` those of the present position."""
    while s.updated_frames[at(s.updates)] > s.stones_kept:
        s.updates -= 1
        first, end = s.replaced_ends[at(s.updates)], s.replaced_ends[at(s.updates + 1)]
        for entry in range(end - 1, first - 1, -1):
            store(
                s.point_rows[spot_of(s.replaced_cells[at(entry)])], load(s.replaced_rows[at(entry)])
            )
    if s.updated_frames[at(s.updates)] < s.stones:
        _update(s)
    s.stones_kept = s.stones


def start(s: State, size: int) -> None:
    """For an empty board, where every feature is zero: so one network serves all sizes."""
    s["line_numbers"][:], s["first_lines"][:] = geometry.line_numbers(size)
    s["point_rows"][:] = s["remembered"][:] = s["updates"] = s["stones_kept"] = 0
    s["hidden_sides"][0] = _NOBODY
