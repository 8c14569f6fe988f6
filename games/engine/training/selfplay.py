"""Games of the engine against itself, from random openings, kept as labelled positions."""

import random
from dataclasses import dataclass

from games.engine import verdicts
from games.engine.searcher import Budget, Searcher
from games.rules import Board, IllegalMoveError, Point, Rule

_MOST_MOVES = 120
# Now and then a side plays a lesser move, so that the data has the lopsided positions that
# a search meets.
_SLIP_CHANCE = 0.06
_HINDSIGHT = 0.75

Label = tuple[int, Point, float]
"""A number of moves played, the best move then, and its player's chance of winning."""


@dataclass(frozen=True)
class Record:
    rule: Rule
    size: int
    moves: list[Point]
    labels: list[Label]


def play(searcher: Searcher, rule: Rule, nodes: int, chance: random.Random) -> Record:
    board = _opening(rule, chance)
    searcher.set_board(board)
    searcher.forget()
    searched: list[Label] = []
    decided = 0
    while board.outcome is None and len(board.moves) < _MOST_MOVES and decided < 4:
        searcher.set_board(board)
        lines = searcher.best_lines(Budget(nodes=nodes))
        if not lines:
            break
        move, score = lines[0].moves[0], lines[0].score
        searched.append((len(board.moves), move, verdicts.chance(score)))
        decided = decided + 1 if lines[0].is_decided else 0
        if not decided and chance.random() < _SLIP_CHANCE:
            move = chance.choice(searcher.best_lines(Budget(depth=1), count=8)).moves[0]
        board.play(move)
    moves = list(board.stones)
    return Record(rule, board.size, moves, _smoothed(searched, moves))


def _smoothed(searched: list[Label], moves: list[Point]) -> list[Label]:
    """Blend each search's verdict with the later ones, as far as the best moves were played."""
    labels: list[Label] = []
    for ply, best, own in reversed(searched):
        blended = own
        if labels and moves[ply] == best:
            blended = (1 - _HINDSIGHT) * own + _HINDSIGHT * (1 - labels[-1][2])
        labels.append((ply, best, blended))
    return labels[::-1]


def _opening(rule: Rule, chance: random.Random) -> Board:
    size = 15 if rule is Rule.RENJU or chance.random() < 0.9 else 20
    board, spread = Board(size, rule), chance.choice([2, 3, 3, 4, 5])
    column, row = (round(chance.triangular(0, size - 1)) for _ in range(2))
    stones = chance.randint(2, 8)
    while len(board.moves) < stones:
        try:
            board.play(
                Point(
                    column + chance.randint(-spread, spread), row + chance.randint(-spread, spread)
                )
            )
        except IllegalMoveError:
            continue
    return board
