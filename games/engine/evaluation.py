"""The network's last layers: its judgement of a position, and its guess at how good a move is."""

from typing import Any

import numpy as np

from games.engine.features import catch_up, spot_of
from games.engine.jit import at, helper, inlined
from games.engine.position import key_of
from games.engine.state import CELLS, HIDDEN, REMEMBERED, State
from games.engine.vectors import LANES, dot, load, rectified, store, zeros

PRIOR_UNIT = 100
"""A prior is this times the log-probability of being the best move, up to a constant."""
LIKING_SHIFT = 8

_MOST = 3_000
_MOST_LIKING = np.float32(32_000)


@inlined
def through(layer: Any, inputs: Any) -> Any:
    """A layer has a row of weights for each input, and then one for the bias."""
    # Two running totals, so that fewer additions wait for the one before.
    even, odd = load(layer[len(inputs)]), zeros(layer)
    for index in range(0, len(inputs), 2):
        even = even + load(layer[at(index)]) * inputs[at(index)]
        odd = odd + load(layer[at(index + 1)]) * inputs[at(index + 1)]
    return even + odd


@helper
def _hidden_units(s: State) -> Any:
    catch_up(s)
    update = at(s.updates)
    if s.hidden_sides[update] != s.side:
        for lane in range(LANES):
            s.inputs[lane] = np.uint16(s.point_sums[update, lane])
            s.inputs[LANES + lane] = np.uint16(s.line_sums[update, lane])
        store(s.hidden[update], rectified(through(s.first_layer[at(s.side)], s.inputs)))
        s.hidden_sides[update] = s.side
    return update


@helper
def evaluate(s: State) -> int:
    """For the side to move. Recent scores are remembered, in the low bits of their keys."""
    key = key_of(s)
    slot = at(key & REMEMBERED - 1)
    score = (s.remembered[slot] ^ key & -REMEMBERED) - 2 * _MOST
    if not -_MOST <= score <= _MOST:
        hidden = s.hidden[_hidden_units(s)]
        units = load(hidden) + rectified(through(s.second_layer, hidden))
        score = max(-_MOST, min(_MOST, int(dot(units, load(s.value_layer)))))
        s.remembered[slot] = key & -REMEMBERED | score + 2 * _MOST
    if s.noise:
        # The same position always gets the same error, so the search stays consistent.
        score += (((s.key ^ s.noise_seed) * 0x2545F4914F6CDD1D) >> 48) * s.noise >> 15
    return max(-_MOST, min(_MOST, score))


@helper
def prepare_priors(s: State) -> None:
    """Work out, from the whole board, how much each feature speaks for playing at a point."""
    hidden = s.hidden[_hidden_units(s)]
    for part in range(4):
        store(s.inputs[HIDDEN * part :], through(s.policy_layers[at(s.side), part], hidden))
    for lane in range(2 * LANES):
        s.likings[lane] = np.int16(max(-_MOST_LIKING, min(_MOST_LIKING, s.inputs[lane])))


@inlined
def offset_from(s: State, moves_ago: int, cell: int) -> int:
    """The kind of step from an earlier move to this cell."""
    return int(s.offsets[at(CELLS + cell - s.played[at(max(0, s.stones - moves_ago))])])


@inlined
def prior(s: State, situation: int, cell: int) -> int:
    """Call `prepare_priors` first."""
    line_rows, lines = s.line_rows[at(s.updates)], zeros(s.likings)
    for direction in range(4):
        lines = lines + rectified(load(line_rows[at(s.line_numbers[at(cell), direction])]))
    liked = dot(load(s.point_rows[spot_of(cell)]), load(s.likings)) + dot(
        lines, load(s.likings[LANES:])
    )
    return int(
        (liked >> LIKING_SHIFT)
        + s.offset_priors[at(situation), 0, at(offset_from(s, 0, cell))]
        + s.offset_priors[at(situation), 1, at(offset_from(s, 1, cell))]
    )
