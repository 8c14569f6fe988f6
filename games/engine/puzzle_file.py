"""The puzzles that come with the site, one on each line of puzzles.tsv."""

import json
from collections.abc import Iterator
from importlib.resources import files
from itertools import product
from typing import Any, NamedTuple

from games.rules import Point
from games.rules.position import Position

SHIPPED = files("games.engine") / "puzzles.tsv"


class Row(NamedTuple):
    position: Position
    length: int
    solution: list[str]
    goal: str
    themes: list[str]
    rating: int
    book: dict[str, Any] | None

    def __str__(self) -> str:
        position, book = self.position, json.dumps(self.book, separators=(",", ":"))
        moves, solution, themes = map(" ".join, (position.moves, self.solution, self.themes))
        fields = position.rule, position.size, self.length, moves, solution, self.goal, themes
        return "\t".join(map(str, (*fields, self.rating, book)))


def shipped() -> Iterator[Row]:
    for text in SHIPPED.read_text("utf-8").splitlines():
        rule, size, length, moves, solution, goal, themes, rating, book = text.split("\t")
        position = Position(rule, int(size), tuple(moves.split()))
        details = goal, themes.split(), int(rating), json.loads(book)
        yield Row(position, int(length), solution.split(), *details)


def likeness(position: Position) -> tuple[tuple[int, int, int], ...]:
    """The same for positions that differ only by turning, mirroring, shifting or move order."""
    stones = [(Point.parse(move), ply % 2) for ply, move in enumerate(position.moves)]
    images = []
    for across, up, transpose in product((1, -1), (1, -1), (1, -1)):
        moved = [(*(across * x, up * y)[::transpose], side) for (x, y), side in stones]
        left, bottom = min(stone[0] for stone in moved), min(stone[1] for stone in moved)
        images.append(tuple(sorted((x - left, y - bottom, side) for x, y, side in moved)))
    return min(images)
