"""A number for a position that is the same in any order of moves and any orientation.

Stored nodes hold these, so the way in which they are made must never change.
"""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from games.rules import Colour, Point
from games.rules.point import Move

_SYMMETRIES = list(product((False, True), repeat=3))
_unpack = struct.Struct("<8q").unpack

Hashes = int
"""The position's hash under each of the eight symmetries, in 64 bits each."""


def image(point: Point, symmetry: int, size: int) -> Point:
    flip_x, flip_y, transpose = _SYMMETRIES[symmetry]
    x = size - 1 - point.column if flip_x else point.column
    y = size - 1 - point.row if flip_y else point.row
    return Point(y, x) if transpose else Point(x, y)


@cache
def of_stone(size: int, move: Move | None, colour: Colour) -> Hashes:
    """Combine these by exclusive or."""
    if not isinstance(move, Point):
        return 0
    names = (f"{size} {colour} {image(move, symmetry, size)}" for symmetry in range(8))
    parts = (hashlib.blake2b(name.encode(), digest_size=8).digest() for name in names)
    return int.from_bytes(b"".join(parts), "little")


def of_stones(size: int, stones: Iterable[tuple[Move | None, Colour]]) -> Hashes:
    hashes = 0
    for move, colour in stones:
        hashes ^= of_stone(size, move, colour)
    return hashes


def key(hashes: Hashes, turn: Colour) -> int:
    return min(_each(hashes)) & ~1 | (turn is Colour.WHITE)


def symmetries_onto(hashes: Hashes, target: Hashes) -> Iterator[int]:
    """Those that turn the first position into the second."""
    return (at for at, turned in enumerate(_each(hashes)) if turned == _each(target)[0])


def _each(hashes: Hashes) -> tuple[int, ...]:
    return _unpack(hashes.to_bytes(64, "little"))
