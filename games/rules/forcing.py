"""Short forced wins, found by the rules alone. Lessons, hints and the coach need no engine.

Every move of such a win is a four or, unless it is by fours only, threatens a win by fours, as a
three does. Within that meaning and the number of moves given, the search misses nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

from games.rules.colour import Colour
from games.rules.layout import Layout
from games.rules.point import PASS, Move
from games.rules.rule_sets import Rule

_NOTHING = 0


class SearchLimitError(Exception):
    """The search stopped at its limit, so there may or may not be a win."""


class Answer(NamedTuple):
    wins: bool
    line: list[Move]
    """From the defender's reply: the longest defence, or the one move that holds, if one is due."""


class Solver:
    def __init__(self, layout: Layout, most_nodes: int) -> None:
        self.layout, self.nodes, self._most_nodes = layout, 0, most_nodes
        self._known: dict[tuple[bytes, Colour, int, bool], list[int] | None] = {}

    def win(self, colour: Colour, moves: int, fours_only: bool = False) -> list[Move] | None:
        """The shortest win in up to `moves` of this colour's own, with the five."""
        line = self._shortest(colour, moves, fours_only)
        return None if line is None else self._written(line)

    def answer(self, attacker: Colour, moves: int, fours_only: bool = False) -> Answer:
        """With the defender to move: whether the attacker wins in `moves` more."""
        wins, line = self._defend(attacker, moves, fours_only)
        return Answer(wins, self._written(line))

    def _written(self, line: list[int]) -> list[Move]:
        return [self.layout.grid.point(index) if index else PASS for index in line]

    def _shortest(self, colour: Colour, moves: int, fours_only: bool) -> list[int] | None:
        if moves < 1:
            return None
        if fives := self.layout.fives(colour):
            return fives[:1]
        position = bytes(self.layout.grid.cells)
        for length in range(2, moves + 1):
            key = position, colour, length, fours_only or length == 2
            if key not in self._known:
                self._known[key] = self._attack(*key[1:])
            if line := self._known[key]:
                return line
        return None

    def _attack(self, colour: Colour, moves: int, fours_only: bool) -> list[int] | None:
        layout = self.layout
        if layout.fives(colour.other):
            candidates = layout.blocks(colour)
        else:
            candidates = layout.gaps(colour, 3) + ([] if fours_only else layout.gaps(colour, 2))
        for index in dict.fromkeys(candidates):
            if layout.is_legal(index, colour):
                self._count()
                with layout.with_stone(index, colour):
                    wins, line = self._defend(colour, moves - 1, fours_only)
                if wins:
                    return [index, *line]
        return None

    def _defend(self, attacker: Colour, moves: int, fours_only: bool) -> tuple[bool, list[int]]:
        layout, defender = self.layout, attacker.other
        if own_fives := layout.fives(defender):
            return False, own_fives[:1]
        if fives := layout.fives(attacker):
            replies: Iterator[int] | list[int] = layout.blocks(defender)
            if not replies:
                return (True, self._unstoppable(attacker, fives)) if moves else (False, [])
        elif not fours_only and (threat := self._shortest(attacker, moves, True)):
            replies = self._defences(attacker, threat)
        else:
            return False, []
        longest: list[int] = []
        for index in replies:
            self._count()
            with layout.with_stone(index, defender):
                line = self._shortest(attacker, moves, fours_only)
            if line is None:
                return False, [index]
            if len(line) >= len(longest):
                longest = [index, *line]
        return True, longest or [_NOTHING, *(self._shortest(attacker, moves, True) or [])]

    def _unstoppable(self, attacker: Colour, fives: list[int]) -> list[int]:
        """The defender blocks one point if it may. Caught on a forbidden point, it passes."""
        layout = self.layout
        for index in fives:
            if layout.is_legal(index, attacker.other):
                with layout.with_stone(index, attacker.other):
                    return [index, layout.fives(attacker)[0]]
        return [_NOTHING, fives[0]]

    def _defences(self, attacker: Colour, threat: list[int]) -> Iterator[int]:
        """Every reply that could matter, the likeliest first."""
        layout, defender = self.layout, attacker.other
        replies = [*threat, *layout.gaps(attacker, 3), *layout.gaps(defender, 3)]
        # Elsewhere a stone can matter only to a longer threat, a forbidden point or a closed end.
        if len(threat) > 3 or layout.rule in (Rule.RENJU, Rule.CARO):
            replies += layout.grid.empty_cells()
        return (index for index in dict.fromkeys(replies) if layout.is_legal(index, defender))

    def _count(self) -> None:
        self.nodes += 1
        if self.nodes > self._most_nodes:
            raise SearchLimitError
