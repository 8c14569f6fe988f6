"""The numbers in `pruning`, which `training.tuning` fits by play."""

from typing import NamedTuple


class Margins(NamedTuple):
    """Leads and deficits are scores, shortfalls are log-probabilities, and the rest are moves."""

    block_extension: float = 0.3
    defence_cost: float = 0.6
    """The depth used up by answering an open three, where a free move uses 1."""
    singular_margin: float = 4
    singular_extension: float = 1.0
    lead: float = 20
    lead_by_depth: float = 55
    lead_if_threatened: float = 60
    deficit: float = 120
    deficit_by_depth: float = 25
    tries: float = 3
    tries_by_depth: float = 1.6
    tries_if_improving: float = 0.8
    shortfall: float = 2.2
    shortfall_by_depth: float = 0.55
    less_if_late: float = 0.45
    less_by_shortfall: float = 0.3
    less_if_cutting: float = 0.8
    more_on_line: float = 0.7
    less_if_worsening: float = 0.3
    more_if_defending: float = 0.5
    less_if_delaying: float = 1.0
    less_if_unguided: float = 1.0
    history_weight: float = 1.0


MARGINS = Margins()
