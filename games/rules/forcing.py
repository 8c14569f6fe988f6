"""Forced wins, found by the rules alone. Lessons, hints and the coach need no engine.

Every move of such a win is a four or, unless it is by fours only, threatens a win by fours, as a
three does. Within that meaning and the number of moves given, the search misses nothing: it finds
a win, proves that there is none, or raises `SearchLimitError`.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from games.rules.colour import Colour
from games.rules.fours import ANY_LENGTH, NO_STONE, FourSolver, one_fewer
from games.rules.layout import Layout
from games.rules.point import PASS, Move
from games.rules.rule_sets import Rule
from games.rules.search_limit import SearchLimit, SearchLimitError

__all__ = ["ANY_LENGTH", "Answer", "SearchLimitError", "Solver"]

# A threat that makes no three needs two fours after it, and then the five.
_FEWEST_MOVES_WITH_A_QUIET_THREAT = 4


class Answer(NamedTuple):
    wins: bool
    line: list[Move]
    """From the defender's reply: the longest defence, or the one move that holds, if one is due."""


class Solver:
    def __init__(
        self, layout: Layout, most_nodes: int, cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self.layout, self.limit = layout, SearchLimit(most_nodes, cancelled)
        self._by_fours = {colour: FourSolver(layout, colour, self.limit) for colour in Colour}
        self._known: dict[tuple[bytes, Colour, int], list[int] | None] = {}

    @property
    def nodes(self) -> int:
        return self.limit.nodes

    def win(
        self, colour: Colour, moves: int = ANY_LENGTH, fours_only: bool = False
    ) -> list[Move] | None:
        """A win with its five. Given a number of this colour's own `moves`, the shortest."""
        line = self._win(colour, moves, fours_only)
        return None if line is None else self._written(line)

    def answer(self, attacker: Colour, moves: int = ANY_LENGTH, fours_only: bool = False) -> Answer:
        """With the defender to move: whether the attacker wins in `moves` more."""
        wins, line = self._defend(attacker, moves, fours_only)
        return Answer(wins, self._written(line))

    def _written(self, line: list[int]) -> list[Move]:
        return [PASS if index == NO_STONE else self.layout.grid.point(index) for index in line]

    def _win(self, colour: Colour, moves: int, fours_only: bool) -> list[int] | None:
        by_fours = self._by_fours[colour].win(moves)
        if fours_only or (by_fours and moves == ANY_LENGTH):
            return by_fours
        # A threat takes three moves at least, and is wanted only if it is quicker than the fours.
        most = len(by_fours) // 2 if by_fours else moves
        position = bytes(self.layout.grid.cells)
        for length in [moves] if moves == ANY_LENGTH else range(3, most + 1):
            key = position, colour, length
            if key not in self._known:
                self._known[key] = self._attack(colour, length)
            if line := self._known[key]:
                return line
        return by_fours

    def _attack(self, colour: Colour, moves: int) -> list[int] | None:
        layout = self.layout
        for index in self._threats(colour, moves):
            if layout.is_legal(index, colour):
                self.limit.count()
                with layout.with_stone(index, colour):
                    wins, line = self._defend(colour, one_fewer(moves), fours_only=False)
                if wins:
                    return [index, *line]
        return None

    def _threats(self, colour: Colour, moves: int) -> Iterator[int]:
        """Every move that could be a four or threaten a win by fours, the likeliest first."""
        layout = self.layout
        if layout.fives(colour.other):
            yield from layout.blocks(colour)
            return
        likely = dict.fromkeys(layout.gaps(colour, 3) + layout.gaps(colour, 2))
        yield from likely
        # In renju a single stone can also make a point forbidden, or free one.
        if moves >= _FEWEST_MOVES_WITH_A_QUIET_THREAT or layout.rule is Rule.RENJU:
            yield from (i for i in self._by_fours[colour].could_threaten() if i not in likely)

    def _defend(self, attacker: Colour, moves: int, fours_only: bool) -> tuple[bool, list[int]]:
        layout, defender = self.layout, attacker.other
        if own_fives := layout.fives(defender):
            return False, own_fives[:1]
        replies: Iterable[int]
        if layout.fives(attacker):
            replies = layout.blocks(defender)
            if not replies:
                return (True, self._by_fours[attacker].finish()) if moves else (False, [])
        elif not fours_only and (threat := self._by_fours[attacker].win(moves)):
            replies = self._defences(attacker, threat)
        else:
            return False, []
        longest: list[int] = []
        for index in replies:
            self.limit.count()
            with layout.with_stone(index, defender):
                line = self._win(attacker, moves, fours_only)
            if line is None:
                return False, [index]
            if len(line) >= len(longest):
                longest = [index, *line]
        return True, longest or [NO_STONE, *(self._by_fours[attacker].win(moves) or [])]

    def _defences(self, attacker: Colour, threat: list[int]) -> Iterator[int]:
        """Every reply that could matter, the likeliest first."""
        layout, defender = self.layout, attacker.other
        replies = [*threat, *layout.gaps(attacker, 3), *layout.gaps(defender, 3)]
        # Elsewhere a stone can matter only to a longer threat, a forbidden point or a closed end.
        if len(threat) > 3 or layout.rule in (Rule.RENJU, Rule.CARO):
            replies += layout.grid.empty_cells()
        return (index for index in dict.fromkeys(replies) if layout.is_legal(index, defender))
