"""Oversights that the shapes alone show, whatever an engine thinks of the game."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.colour import Colour
from games.rules.layout import Layout
from games.rules.point import Move, Point
from games.rules.shapes import FOURS, THREES, Kind, Shape, made_by, threats_of


class Oversight(StrEnum):
    MISSED_FIVE = "missed_five"
    LEFT_FOUR = "left_four"
    MISSED_OPEN_FOUR = "missed_open_four"
    LEFT_THREE = "left_three"


class Lapse(NamedTuple):
    oversight: Oversight
    shape: Shape
    """The four or three that was overlooked."""
    remedies: tuple[Point, ...]


def lapse_in(layout: Layout, move: Move, colour: Colour) -> Lapse | None:
    """There is none where nothing could be done, as against an open four."""
    made = made_by(layout, move, colour) if isinstance(move, Point) else None
    if made and made.kind is Kind.FIVE:
        return None
    own, theirs = threats_of(layout, colour), threats_of(layout, colour.other)
    if own and own[0].kind in FOURS:
        return Lapse(Oversight.MISSED_FIVE, own[0], _points(layout, layout.fives(colour)))
    if theirs and theirs[0].kind in FOURS:
        lapse = Lapse(Oversight.LEFT_FOUR, theirs[0], _points(layout, layout.blocks(colour)))
    elif made and made.kind in FOURS:
        # A four keeps the turn, so nothing is lost yet.
        return None
    elif own:
        points = tuple(sorted({point for shape in own for point in shape.points}))
        return Lapse(Oversight.MISSED_OPEN_FOUR, own[0], points)
    elif theirs:
        return _three_left(layout, move, colour, theirs)
    else:
        return None
    return lapse if lapse.remedies and move not in lapse.remedies else None


def _three_left(layout: Layout, move: Move, colour: Colour, threes: list[Shape]) -> Lapse | None:
    def left_after(index: int) -> list[Shape]:
        with layout.with_stone(index, colour):
            return [shape for shape in threats_of(layout, colour.other) if shape.kind in THREES]

    left = left_after(layout.grid.index(move)) if isinstance(move, Point) else threes
    if not left:
        return None
    near = [index for index in layout.gaps(colour.other, 2) if layout.is_legal(index, colour)]
    remedies = [index for index in near if not left_after(index)]
    return Lapse(Oversight.LEFT_THREE, left[0], _points(layout, remedies)) if remedies else None


def _points(layout: Layout, indexes: list[int]) -> tuple[Point, ...]:
    return tuple(sorted(map(layout.grid.point, indexes)))
