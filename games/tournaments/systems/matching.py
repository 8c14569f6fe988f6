"""What the Swiss and the arena share: the cheapest pairs, and who opens."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.tournaments.systems.results import CardRow


def cheapest_pairs(count: int, costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """Pair as many of 0 to `count` - 1 as can be, at least cost. Pairs left out are barred."""
    # Here, because it loads NumPy, which commands that never pair would wait for.
    import rustworkx

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    edges = list(costs)
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph.add_edges_from([(a, b, ceiling - cost) for a, b, cost in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


class Openings(NamedTuple):
    """A player's turns at opening, in the games that were played."""

    excess: int
    """How many more times they opened than not."""
    newest_first: tuple[int, ...]
    """1 for a game that they opened, and -1 for another."""

    @classmethod
    def of(cls, card: Sequence[CardRow]) -> "Openings":
        roles = tuple(1 if row.opened else -1 for row in reversed(card) if row.outcome.was_played)
        return cls(sum(roles), roles)

    @property
    def claim(self) -> int:
        """Above 0 they should open next, and below 0 not. At 3 or -3 it is overdue."""
        last_two = sum(self.newest_first[:2])
        if abs(self.excess) >= 2:
            return -3 if self.excess > 0 else 3
        if abs(last_two) == 2:
            return -3 if last_two > 0 else 3
        return -2 * self.excess or -sum(self.newest_first[:1])


def first_opens(first: Openings, second: Openings, by_default: bool) -> bool:
    """Between equal claims, it goes to whoever did not open when their roles last differed."""
    if first.claim != second.claim:
        return first.claim > second.claim
    if first.excess != second.excess:
        return first.excess < second.excess
    for own, other in zip(first.newest_first, second.newest_first, strict=False):
        if own != other:
            return own < other
    return first.claim > 0 if first.claim else by_default
