"""One key for a position, however the board is turned and in whatever order the stones came.

The keys are stored, so a change here needs a migration that has every game counted again.
"""

from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from itertools import product
from operator import xor
from typing import NamedTuple

from games.rules import PASS, Point
from games.rules.orientation import images
from games.rules.position import Position

DEPTH = 20
"""So many moves of each game are counted."""
END = ""
"""In place of a move, in the last position that is counted of a game."""


class Place(NamedTuple):
    key: int
    size: int
    orientations: list[int]
    """Those that give the key. A symmetric position has several."""

    def stored(self, move: str) -> str:
        """The same for all moves that the position's symmetry makes equivalent."""
        turned = _images(self.size)[move]
        return min(turned[orientation] for orientation in self.orientations)

    def shown(self) -> dict[str, str]:
        """Each stored move on the asker's board. Of equivalent points, it is the top right one."""
        return {self.stored(move): move for move in _images(self.size)}


def place_of(position: Position) -> Place:
    *_, last = _places(position)
    return last


def steps(game: Position) -> dict[int, str]:
    """The key of each of a game's first positions, with the stored form of its next move."""
    first = game.at(DEPTH)
    found: dict[int, str] = {}
    for place, move in zip(_places(first), [*first.moves, END], strict=True):
        # Two passes bring a position back, and a game counts once in it.
        found.setdefault(place.key, place.stored(move))
    return found


def _places(position: Position) -> Iterator[Place]:
    size = position.size
    keys = [_number(f"{position.rule} {size}")] * 8
    yield Place(keys[0], size, list(range(8)))
    for ply, move in enumerate(position.moves):
        keys = list(map(xor, keys, _changes(size, ply % 2, move)))
        least = min(keys)
        yield Place(least, size, [index for index, key in enumerate(keys) if key == least])


@cache
def _changes(size: int, side: int, move: str) -> list[int]:
    """In each orientation, the stone's number with that for a change of turn."""
    stones = (0 if at == PASS else _number(f"{side} {at}") for at in _images(size)[move])
    return [stone ^ _number("turn") for stone in stones]


@cache
def _images(size: int) -> dict[str, list[str]]:
    points = (Point(column, row) for row, column in product(range(size), repeat=2))
    on_board = {str(point): list(map(str, images(point, size))) for point in points}
    return {PASS: [PASS] * 8, END: [END] * 8, **on_board}


def _number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
