"""The transposition table: buckets of two, one kept for depth and one always replaced."""

from games.engine.jit import at, compiled, inlined
from games.engine.position import key_after, key_of
from games.engine.state import CELLS, DECIDED, REMEMBERED, State
from games.engine.vectors import prefetch

UPPER, LOWER, EXACT = 1, 2, 3
_DEPTH_STEPS = 8


@compiled
def probe(s: State) -> int:
    """This position's entry, or 0."""
    key = key_of(s)
    first = key & s.table_slots - 2
    for slot in (first, first + 1):
        if s.table[at(slot), 0] == key:
            return int(s.table[at(slot), 1])
    return 0


@inlined
def fetch_ahead(s: State, cell: int) -> None:
    """Have what is known of a move on its way from memory while the stone is being placed."""
    key = key_after(s, cell)
    prefetch(s.table[at(key & s.table_slots - 2)])
    prefetch(s.remembered[at(key & REMEMBERED - 1) :])


@inlined
def move_in(entry: int) -> int:
    return entry & CELLS - 1


@inlined
def bound_in(entry: int) -> int:
    return entry >> 10 & 3


@inlined
def depth_in(entry: int) -> float:
    return (entry >> 12 & 1023) / _DEPTH_STEPS


@inlined
def score_in(entry: int, ply: int) -> int:
    return _rebased(entry >> 32, -ply)


@inlined
def settles(entry: int, stored: int, beta: int, depth: float) -> bool:
    """Whether the entry already says on which side of `beta` the score lies."""
    proved = abs(stored) > DECIDED and (stored > 0) == (stored >= beta)
    fits = bound_in(entry) & (LOWER if stored >= beta else UPPER) != 0
    return fits and (proved or depth_in(entry) >= depth)


@inlined
def _rebased(score: int, plies: int) -> int:
    """A win is stored by its distance from the position, and used by that from the root."""
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score


@inlined
def store(s: State, ply: int, move: int, score: int, bound: int, depth: float) -> None:
    key = key_of(s)
    slot = key & s.table_slots - 2
    kept = s.table[at(slot), 1]
    current = kept >> 22 & 511 == s.root_stones
    if s.table[at(slot), 0] != key and current and depth_in(kept) > depth:
        slot += 1
    steps = min(1023, int(depth * _DEPTH_STEPS + 0.999))
    s.table[at(slot), 0] = key
    s.table[at(slot), 1] = (
        _rebased(score, ply) << 32 | s.root_stones << 22 | steps << 12 | bound << 10 | move
    )
