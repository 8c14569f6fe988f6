"""Works a puzzle out in advance, so that the site can judge a move without the engine.

docs/learning.md describes the two kinds of book.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from games.engine import patterns
from games.engine.analyst import Analyst
from games.engine.geometry import cell_at, point_at
from games.engine.levels import FOURS_IN_A_ROW
from games.engine.position import lift, place
from games.engine.root import threats
from games.engine.searcher import Budget, Searcher
from games.engine.state import WIN
from games.engine.training.exact import escapes, wins_in
from games.rules import Board, Point

_MOST_NODES = 4_000_000
_MOST_POSITIONS = 24
MOST_RIGHT, _MOST_WINNING = 2, 12
_ALWAYS_COUNTED = 4
_QUICK_PROOF, _FULL_PROOF = 3_000, 200_000
_NOT_HOPELESS = -450


class UnsuitableError(Exception):
    """The position is too big to work out, or makes a poor puzzle."""


class Author:
    def __init__(self, engine: Searcher, board: Board) -> None:
        self.engine, self.board, self._nodes_left = engine, board, _MOST_NODES
        engine.set_board(board)
        self._attacker = int(engine.state["side"])
        self.book: dict[str, Any] = {}

    def quickest(self, longest: int) -> int | None:
        """The winner's moves, if the side to move wins in no more than `longest`."""
        self.engine.set_board(self.board)
        return next((moves for moves in range(1, longest + 1) if self._wins_in(moves)), None)

    def write_win(self, moves: int, line: tuple[str, ...] = ()) -> list[str]:
        """Fill the book from the board's position, and return the main line.

        A puzzle needs few right first moves, most others to fail, and no line that an idle
        four of the defender's makes longer.
        """
        self.engine.set_board(self.board)
        if moves == 1:
            return [str(self.engine.candidates()[0])]
        legal = self._legal_moves()
        winning = self._winning(legal)
        if (not line and winning is None) or len(self.book) >= _MOST_POSITIONS:
            raise UnsuitableError
        # Counting a long win after every quiet move is too slow, and the threat solver finds them.
        worth_counting = legal if winning is None or moves <= _ALWAYS_COUNTED else winning
        right = [point for point in worth_counting if self._wins_after(point, moves - 1)]
        if not right or (not line and len(right) > MOST_RIGHT):
            raise UnsuitableError
        entry = self.book[" ".join(line)] = {"right": {}}
        if winning is not None:
            entry["slower"] = [str(point) for point in winning if point not in right]
        lines = []
        for point in right:
            forcing = self._makes_four(point)
            with self._playing(point):
                reply = self._longest_defence(moves - 1)
                if self._makes_four(reply) and not forcing:
                    raise UnsuitableError
                with self._playing(reply):
                    pair = str(point), str(reply)
                    lines.append([*pair, *self.write_win(moves - 1, (*line, *pair))])
            entry["right"][str(point)] = str(reply)
        return lines[0]

    def write_defence(self) -> tuple[str, list[int]]:
        """Returns the only move that holds, and the length of the win that each other allows."""
        engine, board = self.engine, self.board
        engine.set_board(board)
        left = self._escapes(_QUICK_PROOF, 2)
        if len(left) != 1 or threats(engine.state, 1 - self._attacker).max() == patterns.MAKES_FIVE:
            raise UnsuitableError
        if self._makes_four(left[0]) or engine.forced_win(Budget(nodes=_QUICK_PROOF)):
            raise UnsuitableError
        with self._playing(left[0]):
            if engine.forced_win(Budget(nodes=_FULL_PROOF)):
                raise UnsuitableError
            if -engine.best_lines(Budget(nodes=_FULL_PROOF // 4))[0].score < _NOT_HOPELESS:
                raise UnsuitableError
        replies, lengths = {}, []
        for point in self._legal_moves():
            if point != left[0]:
                with self._playing(point):
                    win = engine.forced_win(Budget(nodes=_FULL_PROOF))
                if win is None:
                    raise UnsuitableError
                replies[str(point)] = str(win.moves[0])
                lengths.append((WIN - win.score + 1) // 2)
        usual = Counter(replies.values()).most_common(1)[0][0]
        # The last point with the usual reply is far from the stones, so it stands for a pass.
        with self._playing(Point.parse([m for m, reply in replies.items() if reply == usual][-1])):
            threat = Analyst(engine).winning_line(board, _FULL_PROOF)
        if threat is None or len(threat.moves) != threat.depth:
            raise UnsuitableError
        self.book = {
            "threat": [str(move) for move in threat.moves],
            "reply": usual,
            "other_replies": {move: reply for move, reply in replies.items() if reply != usual},
        }
        return str(left[0]), lengths

    def _winning(self, points: list[Point]) -> list[Point] | None:
        """Those that win, however slowly, or None if they are too many to list."""
        found = []
        for point in points:
            with self._trying(point):
                if not self._escapes(_QUICK_PROOF, 1):
                    found.append(point)
            if len(found) > _MOST_WINNING:
                return None
        return found

    def _longest_defence(self, moves: int) -> Point:
        """A four of the defender's only puts off the end, so it is the last choice."""
        for point in sorted(self._legal_moves(), key=self._makes_four):
            if not self._wins_after(point, moves - 1):
                return point
        raise UnsuitableError

    def _legal_moves(self) -> list[Point]:
        """The most natural first, and then by their distance from the last stone."""
        board, last = self.board, list(self.board.stones)[-1]
        barred = {*board.stones, *(board.forbidden_points() if board.turn == "black" else [])}
        points = (Point(column, row) for column in range(board.size) for row in range(board.size))
        free = sorted(
            set(points) - barred,
            key=lambda p: (max(abs(p.column - last.column), abs(p.row - last.row)), p),
        )
        return list(dict.fromkeys([*self.engine.candidates(), *free]))

    def _makes_four(self, point: Point) -> bool:
        state = self.engine.state
        return bool(threats(state, state["side"])[cell_at(point)] >= patterns.MAKES_FOUR)

    def _wins_after(self, point: Point, moves: int) -> bool:
        with self._trying(point):
            return self._wins_in(moves)

    def _wins_in(self, moves: int) -> bool:
        state = self.engine.state
        state["nodes"], state["node_limit"] = 0, self._nodes_left
        wins = wins_in(state, self._attacker, moves)
        self._nodes_left -= int(state["nodes"])
        if self._nodes_left <= 0:
            raise UnsuitableError
        return wins

    def _escapes(self, nodes: int, most: int) -> list[Point]:
        state = self.engine.state
        state["four_limit"] = FOURS_IN_A_ROW
        count = escapes(state, nodes, most)
        return [point_at(cell) for cell in state["root_moves"][:count]]

    @contextmanager
    def _trying(self, point: Point) -> Iterator[None]:
        """For the solvers alone, which is much quicker than `_playing`."""
        place(self.engine.state, cell_at(point))
        try:
            yield
        finally:
            lift(self.engine.state)

    @contextmanager
    def _playing(self, point: Point) -> Iterator[None]:
        self.board.play(point)
        self.engine.set_board(self.board)
        try:
            yield
        finally:
            self.board.undo()
            self.engine.set_board(self.board)
