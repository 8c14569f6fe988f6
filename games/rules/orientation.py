"""The eight rotations and reflections of a board."""

from itertools import product

from games.rules.point import Point


def images(point: Point, size: int) -> list[Point]:
    """Where the point goes under each of the eight, always in this order. The first is itself."""
    columns, rows = ((at, size - 1 - at) for at in point)
    flipped = list(product(columns, rows))
    return [Point(x, y) for x, y in flipped] + [Point(y, x) for x, y in flipped]
