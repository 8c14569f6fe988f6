"""The course, which is read from the TOML files in `chapters`. docs/learning.md has the format."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import Any

from django.urls import reverse
from django.utils.translation import get_language

from games.rules import PASS, Colour, Point, Rule
from games.rules.layout import Layout

_MARKS = {"X": Colour.BLACK, "O": Colour.WHITE}


@dataclass(frozen=True)
class Text:
    en: str
    zh: str

    def __str__(self) -> str:
        return self.zh if (get_language() or "").startswith("zh") else self.en


@dataclass(frozen=True)
class Exercise:
    board: str
    goal: str
    """`make`, `stop`, `win`, `fours`, `forbidden`, `better_side` or `next_side`."""
    rule: str = Rule.FREESTYLE
    colour: Colour = Colour.BLACK
    """The learner's. Where a colour is asked for, it is the answer."""
    shape: str = ""
    moves: int = 0
    """For a win, with the five. For `stop`, the longest win by threats that a wrong move allows."""
    say: Text | None = None
    because: Text | None = None

    @property
    def size(self) -> int:
        return len(self.board.split())

    @property
    def stones(self) -> dict[Point, Colour]:
        return {
            Point(column, row): _MARKS[mark]
            for row, marks in enumerate(reversed(self.board.split()))
            for column, mark in enumerate(marks)
            if mark in _MARKS
        }

    def layout(self) -> Layout:
        return Layout(self.rule, self.size, self.stones)

    def as_moves(self) -> list[str]:
        """The stones in turns, with passes for the side that has fewer, up to the learner's."""
        sides = ([str(p) for p, owner in self.stones.items() if owner is c] for c in Colour)
        moves = [move for pair in zip_longest(*sides, fillvalue=PASS) for move in pair]
        return moves + [PASS] * (self.colour is Colour.WHITE)


@dataclass(frozen=True)
class Lesson:
    name: str
    title: Text
    text: Text
    exercises: tuple[Exercise, ...]
    theme: str = ""
    """The puzzles with which to practise it."""

    def get_absolute_url(self) -> str:
        return reverse("lesson", args=[self.name])


@dataclass(frozen=True)
class Chapter:
    title: Text
    lessons: tuple[Lesson, ...]


@cache
def chapters() -> list[Chapter]:
    paths = sorted((files(__package__) / "chapters").iterdir(), key=lambda path: path.name)
    return [_chapter(tomllib.loads(path.read_text("utf-8"))) for path in paths]


@cache
def lessons() -> dict[str, Lesson]:
    """In the order in which they are taken."""
    return {lesson.name: lesson for chapter in chapters() for lesson in chapter.lessons}


def _chapter(table: dict[str, Any]) -> Chapter:
    return Chapter(Text(**table["title"]), tuple(map(_lesson, table["lesson"])))


def _lesson(table: dict[str, Any]) -> Lesson:
    fields = _with_texts(table)
    exercises = tuple(map(_exercise, fields.pop("exercise")))
    return Lesson(**fields, exercises=exercises)


def _exercise(table: dict[str, Any]) -> Exercise:
    fields = _with_texts(table)
    return Exercise(colour=Colour(fields.pop("colour", Colour.BLACK)), **fields)


def _with_texts(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: Text(**value) if isinstance(value, dict) else value for key, value in table.items()
    }
