"""How the computer takes its turn in an opening."""

import random

from games.engine import classic
from games.rules import Point
from games.rules.actions import Action, Choose, Declare, Propose
from games.rules.match import Match


def act(match: Match, chance: random.Random) -> Action:
    step, board = match.step, match.board
    assert step is not None
    if step.choose:
        return Choose(board.turn)
    if step.declare:
        return Declare(chance.randint(1, 3))
    free: list[Point] = [point for point in match.allowed_points() if not board.stone_at(point)]
    if step.propose:
        point = classic.choose(board, chance, [p for p in free if not match.twin_of(p)])
        assert isinstance(point, Point)
        return Propose(point)
    return classic.choose(board, chance, free)
