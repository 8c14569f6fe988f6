"""Wins by continuous fours, found by the rules alone. The search misses none.

Every move of such a win leaves a five to be made, and the defender none. So where a block is
itself a four, the attacker's next four has to block it.
"""

from games.rules.bitboards import Windows, covered, indexes, stones_of
from games.rules.colour import Colour
from games.rules.forbidden import foul_at
from games.rules.four_plans import NEVER, Planner, Plans
from games.rules.grid import EMPTY, STONES, Grid
from games.rules.layout import Layout
from games.rules.rule_sets import Rule
from games.rules.search_limit import SearchLimit

NO_STONE = 0
"""In a line, black's pass when it may not block."""
ANY_LENGTH = NEVER - 1
# Most searches end sooner than plans could be made.
_NODES_WITHOUT_PLANS = 40
_NODES_FOR_THE_SHORTEST = 20_000
_NO_PLANS = Plans([], 0)


class _RoundOverError(Exception):
    """The search is to start again with more plans. What it has settled is kept."""


class FourSolver:
    """For one attacker, in the layout as it is at each call. Places are indexes of its grid."""

    def __init__(self, layout: Layout, attacker: Colour, limit: SearchLimit) -> None:
        self._layout, self._attacker, self._limit = layout, attacker, limit
        self._renju_attacker = attacker if layout.rule is Rule.RENJU else None
        self._grid = Grid(layout.grid.size)
        self._own_windows = Windows(layout.rule, self._grid, attacker)
        self._other_windows = Windows(layout.rule, self._grid, attacker.other)
        self._at_least: dict[tuple[int, int], int] = {}
        self._wins: dict[tuple[int, int], list[int]] = {}
        self._round_ends_at = 0

    def win(self, moves: int = ANY_LENGTH) -> list[int] | None:
        """Both sides' moves up to the five, or None if there is no win in so many of one's own.

        The win is the shortest, unless any length will do and the shortest is costly to settle.
        At the limit it raises `SearchLimitError`.
        """
        own, other = self._stones()
        if fives := self._own_windows.fives(own, other):
            return [next(indexes(fives))] if moves >= 1 else None
        key, planner, plans = (own, other), None, _NO_PLANS
        nodes, began = _NODES_WITHOUT_PLANS, self._limit.nodes
        while (length := self._at_least.get(key, 2)) <= moves:
            self._grid.cells[:] = self._layout.grid.cells
            self._round_ends_at = self._limit.nodes + nodes
            if moves == ANY_LENGTH and self._limit.nodes - began > _NODES_FOR_THE_SHORTEST:
                length = ANY_LENGTH
            try:
                if line := self._attack(own, other, length, plans):
                    return line
                nodes = self._round_ends_at - self._limit.nodes
            except _RoundOverError:
                # Plans can be far more or far fewer than positions, so the two take turns.
                nodes = self._limit.nodes - began
                planner = planner or Planner(self._own_windows, own, other, self._limit)
                plans = planner.plans(nodes, self._renju_attacker)
        return None

    def finish(self) -> list[int]:
        """With the defender to move against a four that cannot be stopped: the last two moves."""
        own, other = self._stones()
        self._grid.cells[:] = self._layout.grid.cells
        return self._unstoppable(own, other, self._own_windows.fives(own, other))

    def could_threaten(self) -> list[int]:
        """With no win now, every point after which there might be one, and perhaps others."""
        own, other = self._stones()
        windows = self._own_windows
        if not windows.gaps(own, other, 3):
            return list(indexes(windows.gaps(own, other, 2)))
        planner = Planner(windows, own, other, self._limit)
        if planner.plans(10 * _NODES_WITHOUT_PLANS, self._renju_attacker) == Plans([], NEVER):
            return list(indexes(planner.useful_points()))
        # A stone anywhere may remove what stands in a plan's way.
        return self._layout.grid.empty_cells()

    def _stones(self) -> tuple[int, int]:
        grid = self._layout.grid
        return stones_of(grid, self._attacker), stones_of(grid, self._attacker.other)

    def _attack(self, own: int, other: int, moves: int, plans: Plans) -> list[int] | None:
        """The attacker has no five to make. A failure leaves a bound above `moves` behind."""
        key = own, other
        if (line := self._wins.get(key)) and len(line) < 2 * moves:
            return line
        if self._at_least.get(key, 2) > moves:
            self._at_least.setdefault(key, 2)
            return None
        at_least = plans.fewest_moves(own)
        if at_least <= moves:
            at_least, cells = NEVER, self._grid.cells
            for index in self._fours(own, other, plans):
                self._count()
                cells[index] = STONES[self._attacker]
                line, needed = self._defend(own | 1 << index, other, one_fewer(moves), plans)
                cells[index] = EMPTY
                if line:
                    self._wins[key] = [index, *line]
                    return self._wins[key]
                at_least = min(at_least, needed + 1)
        self._at_least[key] = at_least
        return None

    def _fours(self, own: int, other: int, plans: Plans) -> list[int]:
        """The legal fours that leave the defender no five, with those of the best plan first."""
        points = self._own_windows.gaps(own, other, 3)
        fours = [index for index in indexes(points) if self._is_legal(index, self._attacker)]
        if fours and self._other_windows.fives(other, own):
            return [i for i in fours if not self._other_windows.fives(other, own | 1 << i)]
        if plans.known:
            best = min(plans.known, key=lambda plan: (plan.fours & ~own).bit_count())
            fours.sort(key=lambda index: not best.fours >> index & 1)
        return fours

    def _defend(self, own: int, other: int, moves: int, plans: Plans) -> tuple[list[int], int]:
        """The longest defence to a four; or else no line, and the least that a win would take."""
        fives, longest = self._own_windows.fives(own, other), list[int]()
        for index in self._blocks(own, other, fives):
            blocked = other | 1 << index
            # Plans expect a block on the one point of the five, and caro has others.
            left = plans.after(own, blocked) if fives == 1 << index else _NO_PLANS
            self._grid.cells[index] = STONES[self._attacker.other]
            line = self._attack(own, blocked, moves, left)
            self._grid.cells[index] = EMPTY
            if line is None:
                return [], self._at_least[own, blocked]
            longest = max(longest, [index, *line], key=len)
        return longest or self._unstoppable(own, other, fives), 0

    def _blocks(self, own: int, other: int, fives: int) -> list[int]:
        defender, windows = self._attacker.other, self._own_windows
        if self._layout.rule is not Rule.CARO:
            index = fives.bit_length() - 1
            return [index] if fives == 1 << index and self._is_legal(index, defender) else []
        # Closing the second end spoils a five as well, and that end touches one of its stones.
        first, ends = fives & -fives, 0
        for step in windows.steps:
            line = covered(first >> 5 * step | first >> step | first << step, step)
            ends |= line & ((own | first) << step | (own | first) >> step)
        points = [*indexes(fives), *indexes(ends & windows.board & ~(own | other | fives))]
        return [index for index in points if not windows.fives(own, other | 1 << index)]

    def _unstoppable(self, own: int, other: int, fives: int) -> list[int]:
        """The defender blocks one point if it may. Caught on a forbidden point, it passes."""
        for index in indexes(fives):
            if self._is_legal(index, self._attacker.other):
                return [index, next(indexes(self._own_windows.fives(own, other | 1 << index)))]
        return [NO_STONE, next(indexes(fives))]

    def _is_legal(self, index: int, colour: Colour) -> bool:
        return not (self._renju_attacker and colour is Colour.BLACK and foul_at(self._grid, index))

    def _count(self) -> None:
        self._limit.count()
        if self._limit.nodes > self._round_ends_at:
            raise _RoundOverError


def one_fewer(moves: int) -> int:
    return moves if moves == ANY_LENGTH else moves - 1
