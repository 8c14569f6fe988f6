"""What a move makes and what it stops, by the names that players use.

A four is one stone from winning under the rule set in play, and an open four cannot be stopped
with one stone. A three is one legal stone from an open four.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.rules.colour import Colour
from games.rules.forbidden import Foul, foul_at
from games.rules.grid import BLACK, EMPTY, STONES
from games.rules.layout import Layout
from games.rules.point import Move, Point
from games.rules.rule_sets import is_winning_run


class Kind(StrEnum):
    """The strongest first."""

    FIVE = "five"
    OPEN_FOUR = "open_four"
    DOUBLE_FOUR = "double_four"
    TRAP = "trap"
    """A four of White's in renju that Black may not block, the point being forbidden."""
    FOUR_THREE = "four_three"
    FOUR = "four"
    DOUBLE_THREE = "double_three"
    OPEN_THREE = "open_three"
    BROKEN_THREE = "broken_three"


class Win(StrEnum):
    BY_FOURS = "fours"
    BY_THREATS = "threats"


FOURS = frozenset([Kind.OPEN_FOUR, Kind.DOUBLE_FOUR, Kind.TRAP, Kind.FOUR_THREE, Kind.FOUR])
THREES = frozenset([Kind.OPEN_THREE, Kind.BROKEN_THREE])
DOUBLE_THREATS = frozenset([Kind.DOUBLE_FOUR, Kind.TRAP, Kind.FOUR_THREE, Kind.DOUBLE_THREE])
_STRENGTH = list(Kind)


class Shape(NamedTuple):
    kind: Kind
    colour: Colour
    stones: tuple[Point, ...]
    points: tuple[Point, ...]
    """Where it goes on: a four to five, and a three to an open four."""


class _Part(NamedTuple):
    kind: Kind
    stones: frozenset[int]
    points: frozenset[int]


def made_by(layout: Layout, point: Point, colour: Colour) -> Shape | None:
    """What a stone at this empty point would make. A forbidden move makes nothing."""
    index = layout.grid.index(point)
    if not layout.is_legal(index, colour):
        return None
    if five := layout.five_through(index, colour):
        return _shape(layout, Kind.FIVE, colour, [_Part(Kind.FIVE, frozenset(five), frozenset())])
    with layout.with_stone(index, colour):
        parts = _parts(layout, index, colour)
        fours = [part for part in parts if part.kind in FOURS]
        threes = [part for part in parts if part.kind in THREES]
        if open_fours := [part for part in fours if part.kind is Kind.OPEN_FOUR]:
            return _shape(layout, Kind.OPEN_FOUR, colour, open_fours)
        if len(fours) > 1:
            return _shape(layout, Kind.DOUBLE_FOUR, colour, fours)
        if fours and not any(layout.is_legal(end, colour.other) for end in fours[0].points):
            return _shape(layout, Kind.TRAP, colour, fours)
    if fours:
        return _shape(layout, Kind.FOUR_THREE if threes else Kind.FOUR, colour, parts)
    if threes:
        kind = Kind.DOUBLE_THREE if len(threes) > 1 else threes[0].kind
        return _shape(layout, kind, colour, threes)
    return None


def threats_of(layout: Layout, colour: Colour) -> list[Shape]:
    """The fours and threes that this colour has on the board, the strongest first."""
    grid, found = layout.grid, set()
    for gap in layout.gaps(colour, 3):
        for step in grid.steps:
            run = grid.run(gap, step, STONES[colour])
            if len(run) >= 4:
                beside = gap + step if gap + step in run else gap - step
                found.update(_parts_on_line(layout, beside, step, colour))
    shapes = (_shape(layout, part.kind, colour, [part]) for part in found)
    return sorted(shapes, key=_strongest_first)


def double_threats_of(layout: Layout, colour: Colour) -> dict[Point, Shape]:
    """Where this colour could make two threats with one stone, or a trap. The strongest first."""
    points = map(layout.grid.point, layout.gaps(colour, 2))
    shapes = ((point, made_by(layout, point, colour)) for point in points)
    found = [(point, shape) for point, shape in shapes if shape and shape.kind in DOUBLE_THREATS]
    return dict(sorted(found, key=lambda pair: _strongest_first(pair[1])))


def stopped_by(layout: Layout, point: Point, colour: Colour) -> Shape | None:
    """The other side's four or three that this move undoes, or the double threat it forestalls."""
    before = threats_of(layout, colour.other)
    with layout.with_stone(layout.grid.index(point), colour):
        left = {shape.stones for shape in threats_of(layout, colour.other)}
    if undone := [shape for shape in before if shape.stones not in left]:
        return undone[0]
    theirs = made_by(layout, point, colour.other)
    return theirs if theirs and theirs.kind in DOUBLE_THREATS else None


def foul_made(layout: Layout, point: Point) -> tuple[Foul, tuple[Point, ...]] | None:
    """Why Black may not play this empty point, with the stones that would make the foul."""
    grid, index = layout.grid, layout.grid.index(point)
    foul = foul_at(grid, index) if layout.is_restricted(Colour.BLACK) else None
    if foul is None:
        return None
    if foul is Foul.OVERLINE:
        runs = (grid.run(index, step, BLACK) for step in grid.steps)
        stones = {stone for run in runs if len(run) > 5 for stone in run}
    else:
        with layout.with_stone(index, Colour.BLACK):
            parts = _parts(layout, index, Colour.BLACK)
        kinds = FOURS if foul is Foul.DOUBLE_FOUR else THREES
        stones = {stone for part in parts if part.kind in kinds for stone in part.stones}
    return foul, tuple(sorted(map(grid.point, stones)))


def shapes_along(layout: Layout, colour: Colour, line: Sequence[Move]) -> list[Shape | None]:
    """What each move of a line makes. `colour` plays the first."""
    if not line:
        return []
    move, rest = line[0], line[1:]
    if not isinstance(move, Point):
        return [None, *shapes_along(layout, colour.other, rest)]
    shape = made_by(layout, move, colour)
    with layout.with_stone(layout.grid.index(move), colour):
        return [shape, *shapes_along(layout, colour.other, rest)]


def kind_of_win(layout: Layout, colour: Colour, line: Sequence[Move]) -> Win:
    """Of a line that is known to win. One that stops short of the five may end in any way."""
    own = shapes_along(layout, colour, line)[::2]
    *threats, last = [shape and shape.kind for shape in own]
    by_fours = last is Kind.FIVE and all(kind in FOURS for kind in threats)
    return Win.BY_FOURS if by_fours else Win.BY_THREATS


def _parts(layout: Layout, index: int, colour: Colour) -> list[_Part]:
    return [p for step in layout.grid.steps for p in _parts_on_line(layout, index, step, colour)]


def _parts_on_line(layout: Layout, index: int, step: int, colour: Colour) -> list[_Part]:
    """The fours on one line through a stone, or else its three."""
    if fours := _fours(layout, index, step, colour):
        return fours
    grid, stone = layout.grid, STONES[colour]
    stones, points = frozenset[int](), set()
    for end in grid.ends(grid.run(index, step, stone)):
        if len(grid.run(end, step, stone)) != 4 or not layout.is_legal(end, colour):
            continue
        # In renju a stone that makes five on another line makes no four.
        if layout.is_restricted(colour) and layout.five_through(end, colour):
            continue
        with layout.with_stone(end, colour):
            grown = _fours(layout, index, step, colour)
        if grown and grown[0].kind is Kind.OPEN_FOUR:
            stones |= grown[0].stones - {end}
            points.add(end)
    if not points:
        return []
    solid = max(stones) - min(stones) == 2 * step
    return [_Part(Kind.OPEN_THREE if solid else Kind.BROKEN_THREE, stones, frozenset(points))]


def _fours(layout: Layout, index: int, step: int, colour: Colour) -> list[_Part]:
    grid, stone = layout.grid, STONES[colour]

    def completes(end: int) -> bool:
        run = grid.run(end, step, stone)
        return grid.cells[end] == EMPTY and is_winning_run(layout.rule, grid, run, stone)

    def stops_both(end: int, other_end: int) -> bool:
        with layout.with_stone(end, colour.other):
            return not completes(other_end)

    run = grid.run(index, step, stone)
    ends = [end for end in grid.ends(run) if completes(end)]
    stones = [frozenset(grid.run(end, step, stone)) - {end} for end in ends]
    if len(ends) == 2:
        if stops_both(*ends) or stops_both(*ends[::-1]):
            return [_Part(Kind.FOUR, stones[0] | stones[1], frozenset(ends))]
        if len(run) == 4:
            return [_Part(Kind.OPEN_FOUR, frozenset(run), frozenset(ends))]
    return [_Part(Kind.FOUR, own, frozenset([end])) for end, own in zip(ends, stones, strict=True)]


def _shape(layout: Layout, kind: Kind, colour: Colour, parts: list[_Part]) -> Shape:
    stones = {layout.grid.point(index) for part in parts for index in part.stones}
    points = {layout.grid.point(index) for part in parts for index in part.points}
    return Shape(kind, colour, tuple(sorted(stones)), tuple(sorted(points)))


def _strongest_first(shape: Shape) -> tuple[int, tuple[Point, ...]]:
    return _STRENGTH.index(shape.kind), shape.stones
