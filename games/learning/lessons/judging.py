"""Judging a try at an exercise by the rules. No answer is stored, so every right one is taken."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from games.learning.lessons.course import Exercise
from games.rules import Colour, Point
from games.rules.forcing import ANY_LENGTH, SearchLimitError, Solver
from games.rules.layout import Layout
from games.rules.point import Move
from games.rules.shapes import Kind, foul_made, made_by

# A test holds every try in the course within this.
MOST_NODES = 6_000
_NODES_FOR_SLOWER, _MOVES_TO_SPARE = 1_000, 2


class Judgement(NamedTuple):
    verdict: Literal["solved", "right", "slower", "unknown", "wrong", "forbidden"]
    """`unknown` does not win in time, and the limit was reached on whether it wins later."""
    line: tuple[Move, ...] = ()
    """From the other side's reply: their defence, or their win."""


def layout_after(exercise: Exercise, line: Sequence[Move]) -> Layout:
    layout, colour = exercise.layout(), exercise.colour
    for move in line:
        if isinstance(move, Point):
            layout.place(layout.grid.index(move), colour)
        colour = colour.other
    return layout


@lru_cache(maxsize=5000)
def judge(exercise: Exercise, line: tuple[Move, ...], point: Point) -> Judgement:
    """`point` is an empty one. A class tries the same moves, so the answers are kept."""
    layout, colour = layout_after(exercise, line), exercise.colour
    forbidden = colour is Colour.BLACK and foul_made(layout, point) is not None
    if exercise.goal == "forbidden":
        return Judgement("solved" if forbidden else "wrong")
    if forbidden:
        return Judgement("forbidden")
    made = made_by(layout, point, colour)
    if exercise.goal == "make":
        return Judgement("solved" if made and made.kind == exercise.shape else "wrong")
    if made and made.kind is Kind.FIVE:
        return Judgement("solved")
    layout.place(layout.grid.index(point), colour)
    if exercise.goal == "stop":
        solver = Solver(layout, MOST_NODES)
        win = solver.win(colour.other, fours_only=True)
        win = win or solver.win(colour.other, exercise.moves)
        return Judgement("wrong", tuple(win)) if win else Judgement("solved")
    left, fours_only = exercise.moves - len(line) // 2 - 1, exercise.goal == "fours"
    answer = Solver(layout, MOST_NODES).answer(colour, left, fours_only)
    if answer.wins:
        return Judgement("right", tuple(answer.line))
    with suppress(SearchLimitError):
        moves = ANY_LENGTH if fours_only else left + _MOVES_TO_SPARE
        longer = Solver(layout, _NODES_FOR_SLOWER).answer(colour, moves, fours_only)
        return Judgement("slower") if longer.wins else Judgement("wrong", tuple(longer.line))
    # A defence that holds for the moves that are left is proved, and is all that the reply claims.
    return Judgement("wrong", tuple(answer.line)) if answer.line else Judgement("unknown")


def is_played(exercise: Exercise, line: tuple[Move, ...]) -> bool:
    """Whether the line has right moves only, each with the reply that `judge` gives."""
    for ply in range(0, len(line), 2):
        move = line[ply]
        if not isinstance(move, Point) or not is_free(exercise, line[:ply], move):
            return False
        judgement = judge(exercise, line[:ply], move)
        if judgement.verdict != "right" or judgement.line[:1] != line[ply + 1 : ply + 2]:
            return False
    return True


def is_free(exercise: Exercise, line: Sequence[Move], point: Point) -> bool:
    return max(point) < exercise.size and point not in exercise.stones and point not in line


def right_points(exercise: Exercise, line: tuple[Move, ...] = ()) -> Iterator[Point]:
    """Those near the stones come first, so that finding one is quick."""
    layout = layout_after(exercise, line)
    side = exercise.colour.other if exercise.goal == "stop" else exercise.colour
    near = [index for least in (4, 3, 2) for index in layout.gaps(side, least)]
    for point in map(layout.grid.point, dict.fromkeys([*near, *layout.grid.empty_cells()])):
        if judge(exercise, line, point).verdict in ("solved", "right"):
            yield point
