"""The classic one-move player: it adds up what each point makes and what it spoils."""

import random

from games.engine.variants import PLAIN, Variant
from games.rules import PASS, Board, Colour, Point
from games.rules.actions import Action, Choose, Declare, Propose
from games.rules.forbidden import foul_at
from games.rules.grid import EDGE, EMPTY, STONES, Grid
from games.rules.layout import Layout
from games.rules.match import Match
from games.rules.point import Move
from games.rules.rule_sets import Rule, is_winning_run

_FIVE = 100_000
# By the length of the run and the number of its ends that are open.
_WEIGHTS = {(2, 1): 50, (2, 2): 100, (3, 1): 500, (3, 2): 1_000, (4, 1): 5_000, (4, 2): 10_000}
_NEAR_TIE = 0.97
_SEES_A_POINT, _SEES_A_FOUR = 0.2, 0.7


def act(match: Match, chance: random.Random) -> Action:
    """Whatever the match asks for. Given a choice, it takes the colour that is to move."""
    step, board = match.step, match.board
    if step is None:
        return choose(board, chance)
    if step.choose:
        return Choose(board.turn)
    if step.declare:
        return Declare(chance.randint(1, 3))
    move = choose(board, chance, match.open_points())
    return Propose(move) if step.propose and isinstance(move, Point) else move


def choose(board: Board, chance: random.Random, among: list[Point] | None = None) -> Move:
    stones = list(board.stones.items())
    return choose_among(board.rule, board.size, stones, board.turn, chance, among) or PASS


def choose_gently(board: Board, chance: random.Random) -> Move:
    """It notices few points on each turn. It always finishes five, and usually blocks a four."""
    layout, own = Layout.of(board), board.turn
    seen = [index for index in layout.grid.empty_cells() if chance.random() < _SEES_A_POINT]
    seen += layout.fives(own)
    seen += layout.fives(own.other) if chance.random() < _SEES_A_FOUR else []
    legal = [layout.grid.point(index) for index in seen if layout.is_legal(index, own)]
    return choose(board, chance, legal or None)


def choose_among(
    rule: Rule,
    size: int,
    stones: list[tuple[Point, Colour]],
    own: Colour,
    chance: random.Random,
    among: list[Point] | None = None,
    variant: Variant = PLAIN,
) -> Point | None:
    grid = Grid(size)
    for point in variant.walls:
        grid.cells[grid.index(point)] = EDGE
    for point, colour in stones:
        grid.cells[grid.index(point)] = STONES[colour]
    restricted = rule is Rule.RENJU and own is Colour.BLACK
    free = grid.empty_cells() if among is None else map(grid.index, among)
    legal = [index for index in free if not (restricted and foul_at(grid, index))]
    if not legal:
        return None

    attack = {index: weight(rule, grid, index, own, variant) for index in legal}
    # Otherwise blocking a five could add up to more than making one.
    wins = [index for index in legal if attack[index] >= _FIVE]
    if wins:
        return grid.point(chance.choice(wins))
    total = {
        index: attack[index] + weight(rule, grid, index, own.other, variant) for index in legal
    }
    best = max(total.values())
    if best == 0:
        return min(map(grid.point, legal), key=lambda point: _from_centre(point, size))
    return grid.point(chance.choice([i for i in legal if total[i] >= best * _NEAR_TIE]))


def weight(rule: Rule, grid: Grid, index: int, colour: Colour, variant: Variant = PLAIN) -> int:
    """What a stone of this colour would be worth at `index`, over its four lines."""
    stone, total = STONES[colour], 0
    for step in grid.steps:
        run = grid.run(index, step, stone)
        if is_winning_run(rule, grid, run, stone) or (variant.overlines_win and len(run) > 5):
            total += _FIVE
        else:
            open_ends = sum(grid.cells[end] == EMPTY for end in grid.ends(run))
            total += _WEIGHTS.get((len(run), open_ends), 0)
    return total


def _from_centre(point: Point, size: int) -> int:
    return (point.column - size // 2) ** 2 + (point.row - size // 2) ** 2
