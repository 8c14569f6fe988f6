"""Every way in which fours could build on one another to a win, if nothing interfered.

Fours that have nothing to do with each other can be played in any combination, so a search of ten
such pairs visits 59,049 positions. A plan holds only the fours that its last move depends on. It
ignores the order of play, the defender's own fours and black's forbidden moves, all of which only
hinder the attacker. So a plan may fail, but every real win contains one: where no plan is left
there is no win, and the shortest plan is a lower bound on the shortest win.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from games.rules.bitboards import Windows, covered, holding, indexes
from games.rules.colour import Colour
from games.rules.search_limit import SearchLimit

NEVER = 1000
"""More moves than any board has room for."""
# Combining two chains costs about this much less than a node of the search.
_COMBINATIONS_A_NODE = 32
# More would take too much memory, and too long to look through at each node.
_MOST_CHAINS, _MOST_PLANS = 20_000, 1_000


class Plan(NamedTuple):
    fours: int
    """The attacker's moves, as bits."""
    blocks: int
    """The defender's replies."""
    needs: int
    """The points that the defender must not have: the fours, and where the five is made."""


class Plans(NamedTuple):
    known: list[Plan]
    others_take: int
    """No plan that is left out wins in fewer moves than this. `NEVER` if none is left out."""

    def after(self, own: int, other: int) -> "Plans":
        """Those that are left after one more four and its block."""
        left = [plan for plan in self.known if not (plan.needs & other or plan.blocks & own)]
        return Plans(left, NEVER if self.others_take == NEVER else self.others_take - 1)

    def fewest_moves(self, own: int) -> int:
        """With the five."""
        to_play = ~own
        lengths = [(plan.fours & to_play).bit_count() + 1 for plan in self.known]
        return min([self.others_take, *lengths])


class _Chain(NamedTuple):
    """A four with the earlier ones that supply its stones. All but `length` are bits."""

    length: int
    fours: int
    blocks: int
    last_four: int
    last_block: int


class Planner:
    def __init__(self, windows: Windows, own: int, other: int, limit: SearchLimit) -> None:
        self._windows, self._own, self._other, self._limit = windows, own, other, limit
        self._starts = {step: windows.starts(own, other, step) for step in windows.steps}
        self._waiting: list[_Chain] = []
        self._seen: set[_Chain] = set()
        self._ending_at: dict[int, list[_Chain]] = defaultdict(list)
        self._reached, self._combinations = 0, 0
        self._plans: set[Plan] = set()
        for step, starts in self._starts.items():
            for start in indexes(starts & holding(own, step, 3)):
                self._add_fours(covered(1 << start, step) & ~own, 0, 0)

    def plans(self, most_nodes: int, renju_attacker: Colour | None) -> Plans:
        """The shortest first, for as long as `most_nodes` last. A later call goes on from there."""
        stop_at = self._limit.nodes + most_nodes
        while self._waiting and self._limit.nodes < stop_at:
            if len(self._seen) > _MOST_CHAINS or len(self._plans) > _MOST_PLANS:
                break
            self._limit.count()
            chain = heapq.heappop(self._waiting)
            self._add_double_fours(chain, straight_only=renju_attacker is Colour.BLACK)
            self._ending_at[chain.last_four].append(chain)
            self._reached |= chain.last_four
            self._extend(chain)
        traps = list(self._traps()) if renju_attacker is Colour.WHITE else []
        return Plans(
            [*self._plans, *traps], self._waiting[0].length + 1 if self._waiting else NEVER
        )

    def useful_points(self) -> int:
        """Where one more stone could join a four. Only once all plans are known."""
        own = self._own | self._reached
        found = 0
        for step, starts in self._starts.items():
            found |= covered(starts & holding(own, step, 2), step)
        return found & ~self._own

    def _extend(self, chain: _Chain) -> None:
        """Add the fours that use this chain's last stone, with any chains found before it."""
        index, reachable = chain.last_four.bit_length() - 1, self._own | self._reached
        for step, starts in self._starts.items():
            through = covered(1 << index - 4 * step, step)
            for start in indexes(through & starts & holding(reachable, step, 3)):
                empty = covered(1 << start, step) & ~self._own & ~chain.last_four
                if empty & chain.blocks or empty.bit_count() < 2:
                    continue
                supplied = [1 << other for other in indexes(empty & self._reached)]
                for points in combinations(supplied, empty.bit_count() - 2):
                    self._join(chain.fours, chain.blocks, points, empty - sum(points))

    def _join(self, fours: int, blocks: int, points: tuple[int, ...], last_two: int) -> None:
        if last_two & (fours | blocks):
            return
        if not points:
            self._add_fours(last_two, fours, blocks)
            return
        for chain in self._ending_at[points[0]]:
            self._count_combination()
            all_fours, all_blocks = fours | chain.fours, blocks | chain.blocks
            # In a real game each four has one block of its own.
            if not all_fours & all_blocks and all_fours.bit_count() == all_blocks.bit_count():
                self._join(all_fours, all_blocks, points[1:], last_two)

    def _add_fours(self, last_two: int, fours: int, blocks: int) -> None:
        """Either of a window's two empty points is the four, and the other its block."""
        first = last_two & -last_two
        for four, block in ((first, last_two ^ first), (last_two ^ first, first)):
            chain = _Chain(fours.bit_count() + 1, fours | four, blocks | block, four, block)
            if chain not in self._seen:
                self._seen.add(chain)
                heapq.heappush(self._waiting, chain)

    def _add_double_fours(self, chain: _Chain, straight_only: bool) -> None:
        for twin in self._ending_at[chain.last_four]:
            self._count_combination()
            fours, blocks = chain.fours | twin.fours, chain.blocks | twin.blocks
            if fours & blocks or chain.last_block & twin.blocks or twin.last_block & chain.blocks:
                continue
            apart = abs(chain.last_block.bit_length() - twin.last_block.bit_length())
            if straight_only and all(apart != 5 * step for step in self._starts):
                continue
            if blocks.bit_count() == fours.bit_count() + 1:
                fives = chain.last_block | twin.last_block
                self._plans.add(Plan(fours, blocks ^ fives, fours | fives))

    def _traps(self) -> Iterator[Plan]:
        """White's fours whose block might be forbidden, if black had every other block as well."""
        black = self._other
        for chain in self._seen:
            black |= chain.last_block
        suspect: dict[int, bool] = {}
        for chain in self._seen:
            point = chain.last_block
            if point not in suspect:
                suspect[point] = self._could_be_forbidden(point, black & ~point)
            if suspect[point]:
                yield Plan(chain.fours, chain.blocks ^ point, chain.fours | point)

    def _could_be_forbidden(self, point: int, black: int) -> bool:
        """It takes two stones on each of two lines, or four on one."""
        free, lines = self._windows.board & ~self._own, 0
        for step in self._starts:
            pairs = free & free >> step
            starts = pairs & pairs >> 2 * step & free >> 4 * step & covered(point >> 4 * step, step)
            if (covered(starts, step) & black).bit_count() >= 4:
                return True
            lines += bool(starts & holding(black, step, 2))
        return lines >= 2

    def _count_combination(self) -> None:
        self._combinations += 1
        if self._combinations % _COMBINATIONS_A_NODE == 0:
            self._limit.count()
