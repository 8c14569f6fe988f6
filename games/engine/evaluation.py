"""The network's judgement of a position, and the fitted guess at how good a move is."""

from games.engine.jit import at, inlined
from games.engine.state import CELLS, HIDDEN, State, combo_at, threat_at

PRIOR_UNIT = 100
"""A prior is this times the log-probability of being the best move, up to a constant."""
HIDDEN_UNIT = 1024
OUTPUT_UNIT = 16

_MOST = 3_000


@inlined
def evaluate(s: State) -> int:
    """For the side to move. Each side has its own half of the sums."""
    side, total = at(s.side), 0
    sums, start = s.sums[at(s.stones)], s.side * HIDDEN
    for unit in range(HIDDEN):
        active = max(0, sums[at(start + unit)] + s.hidden_bias[side, unit])
        total += active * s.output_weights[side, unit]
    score = total // (HIDDEN_UNIT * OUTPUT_UNIT)
    if s.noise:
        # The same position always gets the same error, so the search stays consistent.
        score += (((s.key ^ s.noise_seed) * 0x2545F4914F6CDD1D) >> 48) * s.noise >> 15
    return max(-_MOST, min(_MOST, score))


@inlined
def offset_from(s: State, moves_ago: int, cell: int) -> int:
    """The kind of step from an earlier move to this cell."""
    return int(s.offsets[at(CELLS + cell - s.played[at(max(0, s.stones - moves_ago))])])


@inlined
def prior(s: State, situation: int, cell: int) -> int:
    own, other, row = s.side, 1 - s.side, at(situation)
    return int(
        s.combo_priors[row, 0, at(combo_at(s, own, cell))]
        + s.combo_priors[row, 1, at(combo_at(s, other, cell))]
        + s.threat_priors[row, at(threat_at(s, own, cell)), at(threat_at(s, other, cell))]
        + s.offset_priors[row, 0, at(offset_from(s, 0, cell))]
        + s.offset_priors[row, 1, at(offset_from(s, 1, cell))]
    )
