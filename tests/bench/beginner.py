"""How a scripted beginner does on the lowest rungs: `python -m tests.bench.beginner`.

It knows what the first chapter teaches, never plans ahead, and overlooks things.
"""

import argparse
import random

from games.engine.player import Turn, choose_action
from games.rules import Board
from games.rules.layout import Layout
from games.rules.shapes import FOURS, made_by, threats_of


def beginners_move(board, chance):
    layout, own = Layout.of(board), board.turn
    mine, theirs = threats_of(layout, own), threats_of(layout, own.other)
    for shapes, fours, noticed in (
        (mine, True, 0.95),
        (theirs, True, 0.9),
        (mine, False, 0.85),
        (theirs, False, 0.75),
    ):
        seen = [shape for shape in shapes if (shape.kind in FOURS) == fours]
        if seen and chance.random() < noticed:
            return chance.choice(seen[0].points)
    points = map(layout.grid.point, layout.gaps(own, 2))
    threats = [point for point in points if made_by(layout, point, own)]
    if threats and chance.random() < 0.7:
        return chance.choice(threats)
    grid = layout.grid
    stones = [grid.index(point) for point, colour in board.stones.items() if colour is own]
    beside = [i + sign * step for i in stones[-3:] for step in grid.steps for sign in (1, -1)]
    free = [index for index in beside if layout.is_legal(index, own)]
    middle = sorted(grid.empty_cells(), key=lambda i: sum(abs(n - 7) for n in grid.point(i)))
    return grid.point(chance.choice(free or middle[:1]))


def beginner_wins(level, chance):
    board = Board()
    while not board.outcome:
        if board.turn == "black":
            board.play(beginners_move(board, chance))
        else:
            moves = [str(move) for move in board.moves]
            board.play(choose_action(Turn("freestyle", 15, "free", moves, level, 1)))
    return board.outcome.winner == "black"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    games, chance = parser.parse_args().games, random.Random(1)
    for level in (0, 1):
        wins = sum(beginner_wins(level, chance) for _ in range(games))
        print(f"level {level}: the beginner, as black, won {wins} of {games}")


if __name__ == "__main__":
    main()
