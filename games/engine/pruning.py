"""Where the search looks less, and where it looks more.

A move's `shortfall` is how far its prior is below the best candidate's.
"""

import math

from games.engine import table
from games.engine.candidates import cell_of
from games.engine.evaluation import PRIOR_UNIT
from games.engine.jit import at, inlined
from games.engine.state import DECIDED, State

_MOST_HISTORY = 150


@inlined
def safe_lead(s: State, depth: float, improving: bool, threatened: bool) -> float:
    return float(s.lead + s.lead_by_depth * (depth - improving) + s.lead_if_threatened * threatened)


@inlined
def hopeless_deficit(s: State, depth: float) -> float:
    return float(s.deficit + s.deficit_by_depth * depth * depth)


@inlined
def unguided_reduction(s: State, depth: float, needs_a_good_move: bool) -> float:
    """With no move from the table, a shallower search first is cheaper."""
    return 0.0 if depth <= 3 else s.less_if_unguided * (1.0 if needs_a_good_move else 0.5)


@inlined
def may_be_singular(entry: int, stored: int, depth: float) -> bool:
    trusted = table.bound_in(entry) & table.LOWER != 0 and table.depth_in(entry) >= depth - 3
    return depth >= 6 and trusted and abs(stored) < DECIDED


@inlined
def has_tried_enough(s: State, depth: float, tried: int, shortfall: int, improving: bool) -> bool:
    too_many = tried >= s.tries + (s.tries_by_depth + s.tries_if_improving * improving) * depth
    return bool(too_many or shortfall > PRIOR_UNIT * (s.shortfall + s.shortfall_by_depth * depth))


@inlined
def reduction(
    s: State,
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
    less = s.less_if_late * math.log(depth) * math.log(tried + 1)
    less += s.less_by_shortfall * shortfall / PRIOR_UNIT + s.less_if_worsening * (not improving)
    less += s.less_if_cutting * expect_cut - s.more_on_line * on_line
    # A four in answer to a three mostly just puts off the defence.
    return float(less + (-s.more_if_defending if defends else s.less_if_delaying * threatened))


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
    s.history[at(s.side), at(cell)] += int(
        16 * s.history_weight * amount - old * abs(amount) / _MOST_HISTORY
    )
