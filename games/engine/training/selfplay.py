"""Games of the engine against itself, from random openings, with each search's verdict."""

import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.network import Weights, save_whole
from games.engine.searcher import Budget, Searcher
from games.engine.training.playout import play_out
from games.rules import Board, IllegalMoveError, Point, Rule

GAMES_A_BATCH = 200

_KINDS = [
    *[(Rule.FREESTYLE, 15), (Rule.STANDARD, 15), (Rule.RENJU, 15)] * 2,
    (Rule.FREESTYLE, 15),
    (Rule.CARO, 15),
    (Rule.FREESTYLE, 20),
]
"""In proportion to how much each matters."""
_MOST_MOVES = 90
_TABLE_BYTES = 1 << 19
# Most random openings are won already, and say little.
_EVEN, _UNEVEN_CHANCE = 250, 0.12


class Batch(NamedTuple):
    rule: Rule
    size: int
    turns: NDArray[np.int16]
    """Game after game, as `play_out` writes them."""

    @classmethod
    def load(cls, path: Path) -> "Batch":
        with np.load(path) as arrays:
            return cls(Rule(str(arrays["rule"])), int(arrays["size"]), arrays["turns"])

    def save(self, path: Path) -> None:
        save_whole(path, rule=self.rule.value, size=self.size, turns=self.turns)


def kept_batch(folder: Path, weights: Path, nodes: int, number: int) -> Batch:
    """The folder's batch of that number, which is played now if it is not there yet."""
    path = folder / f"games-{number}.npz"
    if not path.exists():
        searcher, (rule, size) = Searcher(Weights.load(weights)), _KINDS[number % len(_KINDS)]
        searcher.limit_table(_TABLE_BYTES)
        chance = random.Random(f"{folder.name} {number}")
        games = (play(searcher, rule, size, nodes, chance) for _ in range(GAMES_A_BATCH))
        Batch(rule, size, np.concatenate(list(games))).save(path)
    return Batch.load(path)


def play(
    searcher: Searcher, rule: Rule, size: int, nodes: int, chance: random.Random
) -> NDArray[np.int16]:
    while True:
        board = _opening(rule, size, chance)
        searcher.set_board(board)
        score = searcher.best_lines(Budget(nodes=300))[0].score
        if abs(score) < _EVEN or chance.random() < _UNEVEN_CHANCE:
            break
    searcher.forget()
    turns = np.zeros((_MOST_MOVES, 4), np.int16)
    count = play_out(searcher.state, turns, nodes, chance.getrandbits(32))
    return turns[:count]


def _opening(rule: Rule, size: int, chance: random.Random) -> Board:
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
