import random

import pytest

from games.rules import Board, IllegalMoveError, Point, Rule
from tests.rules.diagrams import board_after

SEEDS = range(12)


def crowded_game(rule, seed):
    """Random legal moves in one corner, where lines, fouls and edges meet."""
    chance = random.Random(seed)
    board = Board(size=chance.choice(rule.sizes), rule=rule)
    moves = [Point(column, row) for column in range(9) for row in range(9)] + ["pass"] * 3
    chance.shuffle(moves)
    for move in moves:
        try:
            board.play(move)
        except IllegalMoveError:
            continue
    return board


def everything_about(board):
    points = [Point(column, row) for column in range(9) for row in range(9)]
    stones = [board.stone_at(point) for point in points]
    return board.moves, board.turn, board.outcome, board.forbidden_points(), stones


def transformed(move, symmetry, size):
    if move == "pass":
        return move
    column, row = reversed(move) if symmetry & 4 else move
    return Point(
        size - 1 - column if symmetry & 1 else column, size - 1 - row if symmetry & 2 else row
    )


@pytest.mark.parametrize("rule", Rule)
def test_undo_restores_everything(rule):
    for seed in SEEDS:
        game = crowded_game(rule, seed)
        board, history = Board(size=game.size, rule=rule), []
        for move in game.moves:
            history.append(everything_about(board))
            board.play(move)
        for move, before in zip(reversed(game.moves), reversed(history), strict=True):
            assert board.undo() == move
            assert everything_about(board) == before


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("symmetry", range(8))
def test_rulings_survive_the_symmetries(rule, symmetry):
    wins = fouls = 0
    for seed in SEEDS:
        game = crowded_game(rule, seed)
        moves = [transformed(move, symmetry, game.size) for move in game.moves]
        mirror = board_after(moves, rule, game.size)
        winner = game.outcome and game.outcome.winner
        assert (mirror.outcome and mirror.outcome.winner) == winner
        expected = {transformed(point, symmetry, game.size) for point in game.forbidden_points()}
        assert set(mirror.forbidden_points()) == expected
        wins += bool(winner)
        fouls += len(expected)
    assert wins
    assert bool(fouls) == (rule == "renju")
