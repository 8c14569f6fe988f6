"""The moves that a search considers, each packed with its prior so that one sort orders them."""

from games.engine.defences import four_three_is_real, is_spoiler, spoilers
from games.engine.evaluation import prepare_priors, prior
from games.engine.jit import at, compiled, helper, inlined
from games.engine.patterns import MAKES_FOUR_THREE, MAKES_OPEN_FOUR, MAKES_THREE, SUSPECT
from games.engine.state import (
    CALM,
    CELLS,
    FACING_FOUR_THREE,
    FACING_THREE,
    WORDS,
    State,
    count_of,
    threat_at,
    threats_are_sure,
)
from games.engine.vectors import lowest_bit


@inlined
def cell_of(packed: int) -> int:
    return packed & CELLS - 1


@inlined
def prior_of(packed: int) -> int:
    return packed >> 10


@compiled
def situation_of(s: State, ply: int) -> int:
    """Call it just before `generate`, which reads the cells that it marks."""
    other = 1 - s.side
    if count_of(s, other, MAKES_OPEN_FOUR):
        return FACING_THREE
    sure = count_of(s, other, MAKES_FOUR_THREE) and threats_are_sure(s, other)
    return FACING_FOUR_THREE if sure and four_three_is_real(s, s.moves[at(ply)]) else CALM


@helper
def list_cells(s: State, ply: int, situation: int) -> int:
    """List the moves in `s.moves[ply]`, where neither side has a four. Some may be forbidden."""
    out, side, count = s.moves[at(ply)], s.side, 0
    if situation == FACING_THREE:
        count = spoilers(s, MAKES_OPEN_FOUR, out)
    for word in range(WORDS):
        if situation == FACING_THREE:
            bits = s.fours[at(s.stones), at(WORDS * side + word)]
        else:
            bits = s.near[at(s.stones), word] & s.free[word]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            if situation == FACING_THREE:
                wanted = not is_spoiler(s, cell)
            elif situation == FACING_FOUR_THREE:
                # A three may turn the forced block into a four of one's own.
                threat = threat_at(s, side, cell)
                wanted = is_spoiler(s, cell) or threat >= MAKES_THREE or threat == SUSPECT
            else:
                wanted = True
            out[at(count)] = cell
            count += wanted
    return count


@compiled
def generate(s: State, ply: int, situation: int) -> int:
    """As `list_cells`, with each move packed."""
    out, side, count = s.moves[at(ply)], s.side, list_cells(s, ply, situation)
    prepare_priors(s)
    for index in range(count):
        cell = out[at(index)]
        learnt = s.history[at(side), at(cell)] >> 4
        out[at(index)] = prior(s, situation, cell) + learnt << 10 | cell
    return count


@helper
def take_best(moves: State, index: int, count: int) -> int:
    """Remove and return the best of those from `index` on. Few are ever wanted, so no sort."""
    best = moves[at(index)]
    for later in range(index + 1, count):
        best = max(best, moves[at(later)])
    found = index
    while moves[at(found)] != best:
        found += 1
    moves[at(found)], moves[at(index)] = moves[at(index)], best
    return int(best)
