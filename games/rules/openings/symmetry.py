from collections.abc import Sequence
from itertools import product

from games.rules.point import Point


def equivalent_points(stones: Sequence[Point], point: Point) -> set[Point]:
    """Where `point` goes under each rotation and reflection that maps the stones onto themselves.

    The stones alternate in colour. Symmetry is about their own centre, ignoring the board's edges.
    """
    # Scaled by the number of stones, so that the centre falls on whole numbers.
    scale = len(stones)
    centre_x, centre_y = sum(s.column for s in stones), sum(s.row for s in stones)

    def image(of: Point, flip_x: int, flip_y: int, transpose: bool) -> tuple[int, int]:
        x, y = of.column * scale - centre_x, of.row * scale - centre_y
        x, y = (y, x) if transpose else (x, y)
        return x * flip_x + centre_x, y * flip_y + centre_y

    images = set()
    for symmetry in product((1, -1), (1, -1), (False, True)):
        if all(
            {image(stone, *symmetry) for stone in side}
            == {image(stone, 1, 1, False) for stone in side}
            for side in (stones[0::2], stones[1::2])
        ):
            x, y = image(point, *symmetry)
            images.add(Point(x // scale, y // scale))
    return images
