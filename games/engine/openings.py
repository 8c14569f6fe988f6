"""The searching levels' turn, with an opening's even placements, swaps and fifth moves."""

import random

from games.engine.searcher import Budget, Line, Searcher
from games.rules import PASS, Board, Colour, Point
from games.rules.actions import Action, Choose, Declare, Propose
from games.rules.match import Match
from games.rules.openings.symmetry import equivalent_points
from games.rules.position import Position

_PLACEMENTS_TRIED = 24
_FINALISTS = 4
_SPREAD = 4
_EVEN = 30
"""A score within this of 0 is a winning chance of 46% to 54%."""
# Steps after which the opponent may take either colour.
_BEFORE_A_CHOICE = ("set_up", "within", "centre")


def act(engine: Searcher, match: Match, budget: Budget, chance: random.Random) -> Action:
    step, board = match.step, match.board
    if step is None:
        lines = engine.best_lines(budget)
        return lines[0].moves[0] if lines else PASS
    if step.choose and step.propose:
        return _colour_or_offer(engine, board, budget, step.propose)
    if step.declare:
        # The opponent may swap, so the fairest count is the best.
        scores = _worth_of_offers(engine, board, budget, step.declare)
        return Declare(1 + min(range(len(scores)), key=lambda index: abs(scores[index])))
    if step.choose:
        if match.declared:
            score = _worth_of_offers(engine, board, budget, match.declared)[-1]
            return Choose(Colour.BLACK if score >= 0 else Colour.WHITE)
        score = engine.best_lines(budget.share(1 / 2 if step.place else 1))[0].score
        if step.place and abs(score) < _EVEN:
            # Neither colour is worth taking, so two more stones spoil the opener's preparation.
            return even_placement(engine, board, budget.share(1 / 2), match.open_points(), chance)
        return Choose(board.turn if score >= 0 else board.turn.other)
    points = match.open_points()
    if step.keep:
        return min(points, key=_scores(engine, board, budget, points).__getitem__)
    if step.name == "lone_stone":
        # The even points are near the edges, which `even_placement` does not reach.
        return _most_even(engine, board, budget, chance.sample(points, _PLACEMENTS_TRIED))
    if step.name in _BEFORE_A_CHOICE:
        return even_placement(engine, board, budget, points, chance)
    if step.propose:
        return Propose(
            engine.best_lines(budget.share(1 / 3), among=_nearby(board, points))[0].moves[0]
        )
    return engine.best_lines(budget, among=_nearby(board, points))[0].moves[0]


def _colour_or_offer(engine: Searcher, board: Board, budget: Budget, count: int) -> Action:
    """Taraguchi's choice, for the holder of black after four stones.

    An offer is worth its weakest move. Without one, black places a fifth stone and white may swap,
    so white is the colour to hold, and it is worth little, since some stone is nearly even.
    """
    lines = _fifth_moves(engine, board, budget, count)
    if len(lines) == count and lines[-1].score > _EVEN:
        return Propose(lines[0].moves[0])
    return Choose(board.turn.other)


def even_placement(
    engine: Searcher, board: Board, budget: Budget, points: list[Point], chance: random.Random
) -> Point:
    """A stone that leaves neither colour better off."""
    near = _nearby(board, points)
    tried = chance.sample(near, min(len(near), _PLACEMENTS_TRIED))
    if len(tried) == 1 or not board.moves:
        return tried[0]
    return _most_even(engine, board, budget, tried)


def _most_even(engine: Searcher, board: Board, budget: Budget, tried: list[Point]) -> Point:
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


def _worth_of_offers(engine: Searcher, board: Board, budget: Budget, most: int) -> list[int]:
    """Black's score when it must offer one fifth move, two, and so on: that of the weakest.

    In Yamaguchi move 4 is still to come, and white has the pick of its best few.
    """
    if board.turn is Colour.BLACK:
        return [line.score for line in _fifth_moves(engine, board, budget, most)]
    share, worths = budget.share(1 / (_FINALISTS + 1)), []
    start = Position(board.rule, board.size, tuple(map(str, board.moves)))
    for fourth in engine.best_lines(share, _FINALISTS):
        after = start.after(str(fourth.moves[0])).board()
        engine.set_board(after)
        worths.append(_worth_of_offers(engine, after, share, most))
    return [min(scores) for scores in zip(*worths, strict=False)]


def _fifth_moves(engine: Searcher, board: Board, budget: Budget, count: int) -> list[Line]:
    """Black's best fifth moves, no two of them symmetric."""
    stones = list(board.stones)
    free = [
        Point(c, r)
        for c in range(board.size)
        for r in range(board.size)
        if Point(c, r) not in stones
    ]
    near = _nearby(board, free)
    distinct = [p for p in near if p == min(equivalent_points(stones, p).intersection(near))]
    return engine.best_lines(budget, count, distinct)
