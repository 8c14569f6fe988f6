import random

import pytest

from games.engine import classic
from games.rules import Board, Colour, Point, Rule
from games.rules.grid import BLACK, WHITE, Grid
from tests.rules.diagrams import board_after, drawn


@pytest.mark.parametrize(
    ("line", "weight"),
    [
        ("OX*.", 50),
        (".X*.", 100),
        ("OXX*.", 500),
        (".X*X.", 1_000),
        ("OXXX*.", 5_000),
        (".XX*X.", 10_000),
        ("OXX*XXO", 100_000),
        ("OXX*O", 0),
    ],
)
def test_the_weights(line, weight):
    grid = Grid(15)
    for column, mark in enumerate(line):
        grid.cells[grid.index(Point(column + 2, 7))] = {"X": BLACK, "O": WHITE}.get(mark, 0)
    index = grid.index(Point(line.index("*") + 2, 7))
    assert classic.weight(Rule.FREESTYLE, grid, index, Colour.BLACK) == weight


@pytest.mark.parametrize(
    "diagram",
    ["XOOOO*", "OXXXX* ...... XOOOO. .....O .....O .....O .....O .....X", "OO*O"],
    ids=["blocks a four", "wins before blocking two fours", "blocks a split three"],
)
def test_it_finds_the_one_move(diagram):
    board, point = drawn(diagram, "freestyle")
    assert {classic.choose(board, random.Random(seed)) for seed in range(10)} == {point}


def test_near_ties_are_broken_at_random():
    assert len({classic.choose(board_after("h8"), random.Random(seed)) for seed in range(30)}) > 4


@pytest.mark.parametrize("rule", Rule)
def test_it_plays_legally_to_the_end(rule):
    for seed in range(4):
        board, chance = Board(size=rule.sizes[0], rule=rule), random.Random(seed)
        while board.outcome is None:
            board.play(classic.choose(board, chance))
        assert len(board.moves) >= 9
