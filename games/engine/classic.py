"""The classic one-move player: it adds up what each point makes and what it spoils."""

import random

from games.rules import PASS, Board, Colour, Point
from games.rules.grid import EMPTY, STONES, Grid
from games.rules.point import Move
from games.rules.rule_sets import Rule, is_winning_run

_FIVE = 100_000
# By the length of the run and the number of its ends that are open.
_WEIGHTS = {(2, 1): 50, (2, 2): 100, (3, 1): 500, (3, 2): 1_000, (4, 1): 5_000, (4, 2): 10_000}
_NEAR_TIE = 0.97


def choose(board: Board, chance: random.Random, among: list[Point] | None = None) -> Move:
    grid = Grid(board.size)
    for ply, move in enumerate(board.moves):
        if isinstance(move, Point):
            grid.cells[grid.index(move)] = STONES[Colour.of_ply(ply)]
    forbidden = board.forbidden_points() if board.turn is Colour.BLACK else []
    free = grid.empty_cells() if among is None else map(grid.index, among)
    legal = [index for index in free if grid.point(index) not in forbidden]
    if not legal:
        return PASS

    attack = {index: weight(board.rule, grid, index, board.turn) for index in legal}
    # Otherwise blocking a five could add up to more than making one.
    wins = [index for index in legal if attack[index] >= _FIVE]
    if wins:
        return grid.point(chance.choice(wins))
    total = {i: attack[i] + weight(board.rule, grid, i, board.turn.other) for i in legal}
    best = max(total.values())
    if best == 0:
        return min(map(grid.point, legal), key=lambda point: _from_centre(point, board.size))
    return grid.point(chance.choice([i for i in legal if total[i] >= best * _NEAR_TIE]))


def weight(rule: Rule, grid: Grid, index: int, colour: Colour) -> int:
    """What a stone of this colour would be worth at `index`, over its four lines."""
    stone, total = STONES[colour], 0
    for step in grid.steps:
        run = grid.run(index, step, stone)
        if is_winning_run(rule, grid, run, stone):
            total += _FIVE
        else:
            open_ends = sum(grid.cells[end] == EMPTY for end in grid.ends(run))
            total += _WEIGHTS.get((len(run), open_ends), 0)
    return total


def _from_centre(point: Point, size: int) -> int:
    return (point.column - size // 2) ** 2 + (point.row - size // 2) ** 2
