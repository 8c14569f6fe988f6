"""Where the search looks less, and where it looks more.

A move's `shortfall` is how far its prior is below the best candidate's.
"""

import math

from games.engine import table
from games.engine.candidates import cell_of
from games.engine.evaluation import PRIOR_UNIT
from games.engine.jit import at, inlined
from games.engine.state import DECIDED, State

BLOCK_EXTENSION = 0.3
DEFENCE_COST = 0.6
"""The depth used up by answering an open three, where a free move uses 1."""
SINGULAR_MARGIN = 4
SINGULAR_EXTENSION = 1.0

_MOST_HISTORY = 150


@inlined
def safe_lead(depth: float, improving: bool, threatened: bool) -> float:
    return 20 + 55 * (depth - improving) + 60 * threatened


@inlined
def hopeless_deficit(depth: float) -> float:
    return 120 + 25 * depth * depth


@inlined
def unguided_reduction(depth: float, needs_a_good_move: bool) -> float:
    """With no move from the table, a shallower search first is cheaper."""
    return 0.0 if depth <= 3 else 1.0 if needs_a_good_move else 0.5


@inlined
def may_be_singular(entry: int, stored: int, depth: float) -> bool:
    trusted = table.bound_in(entry) & table.LOWER != 0 and table.depth_in(entry) >= depth - 3
    return depth >= 6 and trusted and abs(stored) < DECIDED


@inlined
def has_tried_enough(depth: float, tried: int, shortfall: int, improving: bool) -> bool:
    too_many = tried >= 3 + (2.4 if improving else 1.6) * depth
    return too_many or shortfall > PRIOR_UNIT * (2.2 + 0.55 * depth)


@inlined
def reduction(
    depth: float,
    tried: int,
    shortfall: int,
    expect_cut: bool,
    on_line: bool,
    improving: bool,
    threatened: bool,
    defends: bool,
) -> float:
    if not tried or depth <= 1.5:
        return 0.0
    lateness = 0.45 * math.log(depth) * math.log(tried + 1) + 0.3 * shortfall / PRIOR_UNIT
    node = 0.8 * expect_cut - 0.7 * on_line + 0.3 * (not improving)
    # A four in answer to a three mostly just puts off the defence.
    return lateness + node + (-0.5 if defends else 1.0 if threatened else 0.0)


@inlined
def learn(s: State, best: int, failed: State, count: int, depth: float) -> None:
    """Move a cell that cut off up the order for later nodes, and those tried before it down."""
    amount = min(4 * depth, _MOST_HISTORY / 2)
    _nudge(s, best, amount)
    for index in range(count):
        _nudge(s, cell_of(failed[at(index)]), -amount)


@inlined
def _nudge(s: State, cell: int, amount: float) -> None:
    old = s.history[at(s.side), at(cell)]
    s.history[at(s.side), at(cell)] += int(16 * amount - old * abs(amount) / _MOST_HISTORY)
