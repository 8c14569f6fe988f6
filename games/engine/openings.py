"""The searching levels' judgement in an opening: even placements, swaps and fifth moves."""

import random

from games.engine.searcher import Budget, Searcher
from games.rules import Board, Point
from games.rules.actions import Action, Choose, Declare, Propose
from games.rules.match import Match
from games.rules.openings.symmetry import equivalent_points

_PLACEMENTS_TRIED = 24
_FINALISTS = 4
_SPREAD = 4
# Steps after which the opponent may take either colour.
_BEFORE_A_CHOICE = ("set_up", "within", "centre")


def act(engine: Searcher, match: Match, budget: Budget, chance: random.Random) -> Action:
    step, board = match.step, match.board
    assert step is not None
    if step.declare:
        # The opponent may swap, so the fairest count is the best.
        scores = _fifth_move_scores(engine, board, budget, step.declare)
        return Declare(1 + min(range(len(scores)), key=lambda index: abs(scores[index])))
    if step.choose:
        if match.declared:
            score = _fifth_move_scores(engine, board, budget, match.declared)[-1]
        else:
            score = engine.best_lines(budget)[0].score
        return Choose(board.turn if score >= 0 else board.turn.other)
    points = match.open_points()
    if step.keep:
        return min(points, key=_scores(engine, board, budget, points).__getitem__)
    if step.name in _BEFORE_A_CHOICE:
        return even_placement(engine, board, budget, points, chance)
    if step.propose:
        return Propose(
            engine.best_lines(budget.share(1 / 3), among=_nearby(board, points))[0].moves[0]
        )
    return engine.best_lines(budget, among=_nearby(board, points))[0].moves[0]


def even_placement(
    engine: Searcher, board: Board, budget: Budget, points: list[Point], chance: random.Random
) -> Point:
    """A stone that leaves neither colour better off."""
    near = _nearby(board, points)
    tried = chance.sample(near, min(len(near), _PLACEMENTS_TRIED))
    if len(tried) == 1 or not board.moves:
        return tried[0]
    for kept in (_FINALISTS, 1):
        scores = _scores(engine, board, budget.share(1 / 2), tried)
        tried = sorted(scores, key=lambda point: abs(scores[point]))[:kept]
    return tried[0]


def _nearby(board: Board, points: list[Point]) -> list[Point]:
    centre = Point(board.size // 2, board.size // 2)
    stones = list(board.stones) or [centre]
    near = [
        point
        for point in points
        if any(max(abs(point.column - s.column), abs(point.row - s.row)) <= _SPREAD for s in stones)
    ]
    return near or points


def _scores(
    engine: Searcher, board: Board, budget: Budget, points: list[Point]
) -> dict[Point, int]:
    """Each point's worth to the colour that would be placed there."""
    engine.set_board(board)
    each = budget.share(1 / len(points))
    return {point: engine.best_lines(each, among=[point])[0].score for point in points}


def _fifth_move_scores(engine: Searcher, board: Board, budget: Budget, count: int) -> list[int]:
    """The scores of black's best fifth moves, no two of them symmetric."""
    stones = list(board.stones)
    free = [
        Point(c, r)
        for c in range(board.size)
        for r in range(board.size)
        if Point(c, r) not in stones
    ]
    near = _nearby(board, free)
    distinct = [p for p in near if p == min(equivalent_points(stones, p).intersection(near))]
    return [line.score for line in engine.best_lines(budget, count, distinct)]
