import re
from dataclasses import dataclass, replace

from games.rules.board import Board
from games.rules.colour import Colour

_MOVE = re.compile(r"pass|[a-z][0-9]+|[^\s,]")


@dataclass(frozen=True)
class Position:
    """The moves that lead to a board, as a value that can be stored or sent to a process."""

    rule: str
    size: int
    moves: tuple[str, ...] = ()

    @classmethod
    def parse(cls, rule: str, size: int, text: str) -> "Position":
        """From moves such as `h8i9`. Anything else in the text becomes a malformed move."""
        return cls(rule, size, tuple(_MOVE.findall(text.lower())))

    @property
    def turn(self) -> Colour:
        return Colour.of_ply(len(self.moves))

    def board(self) -> Board:
        board = Board(self.size, self.rule)
        for move in self.moves:
            board.replay(move)
        return board

    def after(self, *moves: str) -> "Position":
        return replace(self, moves=(*self.moves, *moves))

    def at(self, count: int) -> "Position":
        return replace(self, moves=self.moves[:count])
