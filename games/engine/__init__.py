"""The computer player. It imports only the rules, so it runs in a process without Django."""

import random
from dataclasses import dataclass

from games.engine import classic
from games.rules import Board

LEVELS = range(1, 2)


@dataclass(frozen=True)
class Turn:
    rule: str
    size: int
    moves: list[str]


def choose_move(turn: Turn) -> str:
    board = Board(turn.size, turn.rule)
    for move in turn.moves:
        board.play(move)
    return str(classic.choose(board, random.Random()))
