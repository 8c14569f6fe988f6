"""The network again, in fractions and from scratch, with the slope of the loss for every row.

The loss is the cross-entropy of the winning chance, plus a share of that of the best move. Of two
halves, the first is always the mover's.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import rows, windows
from games.engine.candidates import list_cells, situation_of
from games.engine.evaluation import offset_from, through
from games.engine.features import CEILING, window_at
from games.engine.jit import at, helper, inlined, on_arrays
from games.engine.network import FEATURE_UNIT, POOLING, Floats
from games.engine.rows import COMBO_COUNT, role_of
from games.engine.state import (
    CELLS,
    DECIDED,
    HIDDEN,
    INPUTS,
    MOST_LINES,
    NO_MOVE,
    WORDS,
    State,
    aligned,
    combo_at,
)
from games.engine.training.examples import set_up
from games.engine.training.playout import BEST, SCORE
from games.engine.vectors import (
    add_to,
    at_most,
    dot,
    load,
    lowest_bit,
    rectified,
    store,
    where_positive,
    zeros,
)
from games.engine.windows import WINDOWS

Work = Any

_CEILING = CEILING / FEATURE_UNIT
MOVE_SHARE = 0.3
_POINTS, _LINES = 0, 2
"""Where each pair of halves starts, among the four parts of the inputs and of the likings."""

_LAYOUT = np.dtype(
    [
        ("table", "f4", (rows.ROWS, HIDDEN)),
        ("slopes", "f4", (rows.ROWS, HIDDEN)),
        ("points", "f4", (CELLS, 2, HIDDEN)),
        ("lines", "f4", (MOST_LINES, 2, HIDDEN)),
        ("line_slopes", "f4", (MOST_LINES, 2, HIDDEN)),
        ("inputs", "f4", (INPUTS,)),
        ("input_slopes", "f4", (INPUTS,)),
        ("likings", "f4", (4, HIDDEN)),
        ("liking_slopes", "f4", (4, HIDDEN)),
        ("hidden", "f4", (HIDDEN,)),
        ("second", "f4", (HIDDEN,)),
        ("hidden_slopes", "f4", (HIDDEN,)),
        # First how much each is liked, and then the slope of that.
        ("point_odds", "f4", (CELLS,)),
        ("line_odds", "f4", (MOST_LINES,)),
        ("rows_used", "i4", (CELLS, 2, 6)),
        ("cells", "i4", (CELLS,)),
        ("cell_count", "i8"),
        ("windows_seen", "u2", (2, WINDOWS)),
        ("positions", "i8"),
        ("squared_error", "f8"),
        ("choices", "i8"),
        ("surprise", "f8"),
    ],
    align=True,
)


def new_work() -> Work:
    w = aligned(_LAYOUT)
    w["windows_seen"][:] = np.arange(WINDOWS), windows.with_colours_swapped()
    return w


@on_arrays
def add_slopes(
    s: State, w: Work, turns: NDArray[np.int16], chances: Floats, examples: NDArray[np.int64]
) -> None:
    """Adds to `w.slopes`, and to the four tallies of how well the network did."""
    previous = -1
    for example in examples:
        set_up(s, turns, example, previous)
        previous = example
        _fill_features(s, w)
        error = 1 / (1 + math.exp(-_log_odds(s, w))) - chances[example]
        w.positions += 1
        w.squared_error += error * error
        # Where every move loses, the search's choice means little.
        _judge_moves(s, w, turns[example, BEST] if turns[example, SCORE] > -DECIDED else NO_MOVE)
        _back_through_layers(s, w, error)
        _back_through_features(s, w)


@inlined
def _first_layer(s: State) -> int:
    return rows.FIRST + (INPUTS + 1) * role_of(s.rule, s.side)


@inlined
def _policy_layer(part: int) -> int:
    return rows.POLICY + (HIDDEN + 1) * part


@inlined
def _fill_point(s: State, w: Work, cell: int) -> None:
    used = w.rows_used[at(cell)]
    for direction in range(4):
        window = at(window_at(s, cell, direction))
        for half in range(2):
            seen = w.windows_seen[at(s.side ^ half), window]
            used[half, direction] = rows.WINDOW + (direction >> 1) * WINDOWS + seen
    for half in range(2):
        colour = s.side ^ half
        first = rows.COMBO + 2 * COMBO_COUNT * role_of(s.rule, colour)
        used[half, 4] = first + combo_at(s, colour, cell)
        used[half, 5] = first + COMBO_COUNT + combo_at(s, 1 - colour, cell)
        row = zeros(w.table)
        for index in range(6):
            row = row + load(w.table[at(used[half, index])])
        row = at_most(rectified(row), _CEILING)
        store(w.points[at(cell), half], row)
        add_to(w.inputs[HIDDEN * (_POINTS + half) :], row * POOLING)
        for direction in range(4):
            add_to(w.lines[at(s.line_numbers[at(cell), direction]), half], row)


@helper
def _fill_features(s: State, w: Work) -> None:
    for part in range(4):
        store(w.inputs[HIDDEN * part :], zeros(w.table))
    for line in range(s.first_lines[4]):
        for half in range(2):
            store(w.lines[at(line), half], load(w.table[rows.THRESHOLD]) * -1)
    w.cell_count = 0
    for word in range(WORDS):
        bits = s.near[at(s.stones), word] & s.free[word]
        while bits:
            cell = w.cells[at(w.cell_count)] = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            w.cell_count += 1
            _fill_point(s, w, cell)
    for line in range(s.first_lines[4]):
        for half in range(2):
            row = rectified(load(w.lines[at(line), half]))
            store(w.lines[at(line), half], row)
            add_to(w.inputs[HIDDEN * (_LINES + half) :], row * (POOLING / 4))


@helper
def _log_odds(s: State, w: Work) -> float:
    store(w.hidden, rectified(through(w.table[_first_layer(s) :], w.inputs)))
    store(w.second, rectified(through(w.table[rows.SECOND :], w.hidden)))
    for part in range(4):
        store(w.likings[part], through(w.table[_policy_layer(part) :], w.hidden))
    return float(dot(load(w.hidden) + load(w.second), load(w.table[rows.VALUE])))


@inlined
def _liking(w: Work, halves: Any, part: int) -> float:
    own = dot(load(halves[0]), load(w.likings[part]))
    return float(own + dot(load(halves[1]), load(w.likings[part + 1])))


@inlined
def _fill_odds(s: State, w: Work, situation: int, count: int) -> float:
    """Each listed cell's odds of being the best, and their sum."""
    for line in range(s.first_lines[4]):
        w.line_odds[at(line)] = _liking(w, w.lines[at(line)], _LINES) / 4
    total, listed = 0.0, s.moves[0]
    for cell in listed[:count]:
        liked = _liking(w, w.points[at(cell)], _POINTS)
        for direction in range(4):
            liked += w.line_odds[at(s.line_numbers[at(cell), direction])]
        for ago in range(2):
            liked += w.table[at(rows.OFFSET + 2 * situation + ago), at(offset_from(s, ago, cell))]
        w.point_odds[at(cell)] = liked
    top = -math.inf
    for cell in listed[:count]:
        top = max(top, w.point_odds[at(cell)])
    for cell in listed[:count]:
        w.point_odds[at(cell)] = np.exp(np.float32(max(-30.0, w.point_odds[at(cell)] - top)))
        total += w.point_odds[at(cell)]
    return total


@helper
def _judge_moves(s: State, w: Work, best: int) -> None:
    """Leaves slopes in `point_odds` and `line_odds`, which are zero if there was no choice."""
    w.point_odds[:] = 0
    situation, is_listed = situation_of(s, 0), False
    count = list_cells(s, 0, situation)
    for cell in s.moves[0, :count]:
        is_listed |= cell == best
    total = _fill_odds(s, w, situation, count) if is_listed and count > 1 else 0.0
    w.line_odds[:] = 0
    if not total:
        return
    w.choices += 1
    w.surprise -= math.log(w.point_odds[at(best)] / total)
    for cell in s.moves[0, :count]:
        slope = MOVE_SHARE * (w.point_odds[at(cell)] / total - (cell == best))
        w.point_odds[at(cell)] = slope
        for direction in range(4):
            w.line_odds[at(s.line_numbers[at(cell), direction])] += slope / 4
        for ago in range(2):
            w.slopes[at(rows.OFFSET + 2 * situation + ago), at(offset_from(s, ago, cell))] += slope


@inlined
def _back_through(w: Work, layer: int, inputs: Any, slopes: Any, input_slopes: Any) -> None:
    """From the slopes of a layer's outputs, add to those of its rows and of its inputs."""
    add_to(w.slopes[at(layer + len(inputs))], slopes)
    for index in range(len(inputs)):
        # An input is zero only where it has been cut off, and so has no slope.
        if inputs[at(index)]:
            add_to(w.slopes[at(layer + index)], slopes * inputs[at(index)])
            input_slopes[at(index)] += dot(slopes, load(w.table[at(layer + index)]))


@helper
def _back_through_layers(s: State, w: Work, error: float) -> None:
    add_to(w.slopes[rows.VALUE], (load(w.hidden) + load(w.second)) * error)
    slopes = load(w.table[rows.VALUE]) * error
    store(w.hidden_slopes, slopes)
    slopes = where_positive(load(w.second), slopes)
    _back_through(w, rows.SECOND, w.hidden, slopes, w.hidden_slopes)
    for half in range(2):
        points = lines = zeros(w.table)
        for cell in w.cells[: w.cell_count]:
            points = points + load(w.points[at(cell), half]) * w.point_odds[at(cell)]
        for line in range(s.first_lines[4]):
            lines = lines + load(w.lines[at(line), half]) * w.line_odds[at(line)]
        store(w.liking_slopes[_POINTS + half], points)
        store(w.liking_slopes[_LINES + half], lines)
    for part in range(4):
        slopes = load(w.liking_slopes[part])
        _back_through(w, _policy_layer(part), w.hidden, slopes, w.hidden_slopes)
    w.input_slopes[:] = 0
    slopes = where_positive(load(w.hidden), load(w.hidden_slopes))
    _back_through(w, _first_layer(s), w.inputs, slopes, w.input_slopes)


@helper
def _back_through_features(s: State, w: Work) -> None:
    for half in range(2):
        pooled = load(w.input_slopes[HIDDEN * (_LINES + half) :]) * (POOLING / 4)
        liked, total = load(w.likings[_LINES + half]), zeros(w.table)
        for line in range(s.first_lines[4]):
            slopes = pooled + liked * w.line_odds[at(line)]
            slopes = where_positive(load(w.lines[at(line), half]), slopes)
            store(w.line_slopes[at(line), half], slopes)
            total = total - slopes
        add_to(w.slopes[rows.THRESHOLD], total)
        pooled = load(w.input_slopes[HIDDEN * (_POINTS + half) :]) * POOLING
        liked = load(w.likings[_POINTS + half])
        for cell in w.cells[: w.cell_count]:
            slopes, row = pooled + liked * w.point_odds[at(cell)], load(w.points[at(cell), half])
            for direction in range(4):
                slopes = slopes + load(w.line_slopes[at(s.line_numbers[at(cell), direction]), half])
            slopes = where_positive(row * (row * -1 + _CEILING), slopes)
            for index in range(6):
                add_to(w.slopes[at(w.rows_used[at(cell), half, index])], slopes)
