from dataclasses import dataclass
from typing import Literal

from games.rules.colour import Colour
from games.rules.errors import ForbiddenMoveError, IllegalMoveError
from games.rules.forbidden import foul_at
from games.rules.grid import EMPTY, STONES, Grid
from games.rules.point import PASS, Move, Point, parse_move
from games.rules.rule_sets import DEFAULT_SIZE, Rule, is_winning_run

_MOVES_BEFORE_PASSING = 3


@dataclass(frozen=True)
class Outcome:
    winner: Colour | None
    reason: Literal["five", "board_full", "passes"]
    line: tuple[Point, ...] = ()


class Board:
    """A position and the moves that led to it."""

    def __init__(self, size: int = DEFAULT_SIZE, rule: str = Rule.FREESTYLE) -> None:
        self.rule = Rule(rule)
        if size not in self.rule.sizes:
            raise ValueError(f"{self.rule} is not played on a board of {size}")
        self.size = size
        self.outcome: Outcome | None = None
        self._grid = Grid(size)
        self._moves: list[Move] = []

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def stones(self) -> dict[Point, Colour]:
        """The moves without the passes, in the order played."""
        moves = enumerate(self._moves)
        return {move: Colour.of_ply(ply) for ply, move in moves if isinstance(move, Point)}

    @property
    def turn(self) -> Colour:
        return Colour.of_ply(len(self._moves))

    @property
    def can_pass(self) -> bool:
        return self.rule is Rule.RENJU and len(self._moves) >= _MOVES_BEFORE_PASSING

    def stone_at(self, point: Point | str) -> Colour | None:
        cell = self._grid.cells[self._index(Point.parse(str(point)))]
        return next((colour for colour, stone in STONES.items() if stone == cell), None)

    def play(self, move: Point | str) -> None:
        """Play a point or `"pass"`. A refused move leaves the board as it was."""
        parsed = parse_move(move)
        if self.outcome is not None:
            raise IllegalMoveError("game_over", "the game is over")
        if isinstance(parsed, Point):
            self._place(parsed)
        else:
            self._pass()

    def replay(self, move: Point | str) -> None:
        """As `play`, but under any rule set a single pass may stand in a set-up position."""
        if parse_move(move) == PASS and not (self.outcome or PASS in self._moves[-1:]):
            self._moves.append(PASS)
        else:
            self.play(move)

    def undo(self) -> Move:
        """Take back the last move and return it."""
        if not self._moves:
            raise IllegalMoveError("nothing_to_undo", "no move has been played")
        move = self._moves.pop()
        if isinstance(move, Point):
            self._grid.cells[self._grid.index(move)] = EMPTY
        self.outcome = None
        return move

    def forbidden_points(self) -> list[Point]:
        """The points that black may not play in this position, whoever is to move."""
        if self.rule is not Rule.RENJU:
            return []
        grid = self._grid
        return [grid.point(index) for index in grid.empty_cells() if foul_at(grid, index)]

    def _index(self, point: Point) -> int:
        if not self._grid.contains(point):
            raise IllegalMoveError("off_board", f"{point} is off the board")
        return self._grid.index(point)

    def _place(self, point: Point) -> None:
        grid, colour, index = self._grid, self.turn, self._index(point)
        if grid.cells[index] != EMPTY:
            raise IllegalMoveError("occupied", f"{point} is taken")
        if self.rule is Rule.RENJU and colour is Colour.BLACK and (foul := foul_at(grid, index)):
            raise ForbiddenMoveError(foul, f"{point} is forbidden: {foul}")
        stone = grid.cells[index] = STONES[colour]
        self._moves.append(point)
        for step in grid.steps:
            run = grid.run(index, step, stone)
            if is_winning_run(self.rule, grid, run, stone):
                self.outcome = Outcome(colour, "five", tuple(map(grid.point, run)))
                return
        if EMPTY not in grid.cells:
            self.outcome = Outcome(None, "board_full")

    def _pass(self) -> None:
        if not self.can_pass:
            raise IllegalMoveError("cannot_pass", "passing is for renju, from the fourth move")
        if self._moves[-1] == PASS:
            self.outcome = Outcome(None, "passes")
        self._moves.append(PASS)
