"""The engine as a teacher: it judges moves, shows lines, proves wins and defends puzzles.

The compiled solver finds wins by threats quickly, but skips some fours. So wherever it finds none,
the exact solver is asked too, and its `SearchLimitError` is never taken to mean "no win".
"""

import math
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, Literal

from games.engine import verdicts
from games.engine.searcher import Budget, Line, Searcher
from games.engine.state import DECIDED, WIN
from games.engine.verdicts import Verdict
from games.rules import PASS, Board, IllegalMoveError, Point
from games.rules.forcing import SearchLimitError
from games.rules.position import Position
from games.rules.winning_lines import win_by_fours, with_the_turn_skipped

_REVIEW_SECONDS = 0.42
_LINES_SECONDS = 1.2
_LINE_LENGTH = 9
# Proofs are counted in nodes, so that a busy machine rules as an idle one does.
_QUICK_PROOF = 100_000
_FULL_PROOF = 3_000_000
_DEFENCE_SEARCH = 500_000
_THREAT_PROOF, _PROOF_FOR_EACH_REPLY = 500_000, 30_000
_EXACT_NODES = 30_000
_LONGEST_SECONDS = 8
_QUICKEST_BY_THREATS = 3

ByFours = Literal["win", "none", "unknown"]


@dataclass
class Analyst:
    engine: Searcher
    cancelled: Callable[[], bool] = lambda: False
    seconds: float | None = _LONGEST_SECONDS
    exact_nodes: int = _EXACT_NODES

    def __post_init__(self) -> None:
        self._deadline = time.monotonic() + (self.seconds or math.inf)
        # What it remembers may have been judged with a weak level's errors.
        self.engine.forget()

    def verdict(self, position: Position, played: str | None, after: Verdict | None) -> Verdict:
        """Judge a position, given the verdict on the one that the move `played` led to."""
        board = position.board()
        if board.outcome:
            return Verdict(-WIN if board.outcome.winner else 0, [])
        win = self.winning_line(board, _QUICK_PROOF)
        best = win or self._search(board, _REVIEW_SECONDS)
        found = (
            Verdict(best.score, _written(best), _own_moves(best) if win else 0)
            if best
            else Verdict(0, [PASS])
        )
        if played is None or after is None:
            return found
        kept = found._replace(score=-after.score, line=[played, *after.line][:_LINE_LENGTH])
        if win:
            try:
                still_wins = played == found.line[0] or kept.score > DECIDED
                if not (still_wins or after.win_in):
                    reached = position.after(played).board()
                    still_wins = self._beats_every_reply(reached, _FULL_PROOF // 6)
            except SearchLimitError:
                return found._replace(unsettled=True)
            return found._replace(missed=not still_wins)
        if played == found.line[0]:
            # The later position was seen further ahead, and may show this move to be bad after all.
            others = [point for point in self.engine.candidates() if str(point) != played]
            surprised = verdicts.chance(found.score) - verdicts.chance(kept.score) > 0.1
            other = self._search(board, _REVIEW_SECONDS, others) if surprised and others else None
            found = Verdict(other.score, _written(other)) if other else kept
        return max(kept, found, key=lambda verdict: verdict.score)

    def lines(self, position: Position, seconds: float = _LINES_SECONDS) -> dict[str, Any]:
        self.engine.set_board(position.board())
        budget = self._budget(seconds=seconds, line_length=_LINE_LENGTH, hurry=False)
        lines = self.engine.best_lines(budget, count=3)
        depth = max((line.depth for line in lines), default=0)
        return {"lines": [_shown(line) for line in lines], "depth": depth}

    def win(self, position: Position) -> dict[str, Any]:
        """Find a win. `by_fours` is exact; finding no line of threats proves nothing."""
        line, by_fours = self._find_win(position.board(), _FULL_PROOF)
        return {"lines": [_shown(line)] if line else [], "by_fours": by_fours}

    def defences(self, position: Position) -> dict[str, Any]:
        """Every defence against the win that the other side would have if it could move.

        `threat` and `by_fours` are of that win. Without a threat the lists are empty. After each
        of `defences` no win by fours exists, and none by threats was found. The limit was reached
        on each of `unsettled`. Every other legal move is proved to lose.
        """
        board = position.board()
        if board.outcome:
            return {"threat": None, "by_fours": "none", "defences": [], "unsettled": []}
        threat, by_fours = self._find_win(with_the_turn_skipped(board), _THREAT_PROOF)
        found: dict[bool | None, list[str]] = {True: [], False: [], None: []}
        for reply in self._each_reply(board) if threat else ():
            try:
                found[self._has_win(board, _PROOF_FOR_EACH_REPLY)].append(str(reply))
            except SearchLimitError:
                found[None].append(str(reply))
        shown = {"threat": threat and _shown(threat), "by_fours": by_fours}
        return {**shown, "defences": found[False], "unsettled": found[None]}

    def defence(
        self, position: Position, moves_left: int | None = None, secret: Sequence[str] = ()
    ) -> dict[str, Any]:
        """Whether the last move keeps a forced win, and the most stubborn reply to it.

        `moves_left` is what the puzzle allows for the win, with that move. A win that takes more
        is `slower`, and is not kept. The reply to a move that is not kept is withheld if it is one
        of the `secret` points, or a point where the attacker should have played.
        Where the limit is reached first, the answer has `unsettled`, and the move is not wrong.
        """
        before = position.at(len(position.moves) - 1)
        try:
            reply, wins = self._best_reply(position)
        except SearchLimitError:
            return {"keeps_win": False, "slower": False, "reply": None, "unsettled": True}
        if reply is None:
            return {"keeps_win": False, "slower": False, "reply": None}
        point = str(reply.moves[0])
        if not wins:
            telling = point in secret or self._might_win(before, point)
            return {"keeps_win": False, "slower": False, "reply": None if telling else point}
        if moves_left is not None and self._is_slower(position, reply, moves_left):
            return {"keeps_win": False, "slower": True, "reply": None}
        return {"keeps_win": True, "slower": False, "reply": point}

    def _best_reply(self, position: Position) -> tuple[Line | None, bool]:
        """With whether the side that has just moved wins against every reply."""
        board = position.board()
        reply = None if board.outcome else self._search(board, nodes=_DEFENCE_SEARCH)
        if reply is None:
            return None, False
        return reply, reply.score < -DECIDED or (
            reply.score < DECIDED and self._beats_every_reply(board, _FULL_PROOF, reply.moves[0])
        )

    def _might_win(self, position: Position, move: str) -> bool:
        try:
            after = position.after(move)
            return after.board().outcome is not None or self._best_reply(after)[1]
        except IllegalMoveError:
            return False
        except SearchLimitError:
            return True

    def _is_slower(self, position: Position, reply: Line, moves_left: int) -> bool:
        """Only if another move is quicker by the same count, so some move is always accepted."""
        needed = self._moves_needed(position, reply, enough=moves_left)
        if needed <= moves_left:
            return False
        before = position.at(len(position.moves) - 1)
        best = self._quickest_win(before.board(), enough=moves_left)
        if best is None or str(best.moves[0]) == position.moves[-1]:
            return False
        other = before.after(str(best.moves[0]))
        try:
            answer, wins = self._best_reply(other)
        except SearchLimitError:
            return False
        if answer is None:
            return other.board().outcome is not None
        return wins and self._moves_needed(other, answer, enough=moves_left) < needed

    def _moves_needed(self, position: Position, reply: Line, enough: int) -> float:
        """The winner's moves, from the last one played to the five, against this reply."""
        seen = 1 + _own_moves(reply) if reply.is_decided else math.inf
        if seen <= enough:
            return seen
        win = self._quickest_win(position.after(str(reply.moves[0])).board(), enough - 1)
        return min(seen, 1 + _own_moves(win)) if win else seen

    def _quickest_win(self, board: Board, enough: int) -> Line | None:
        """The solver stops at the first win, so one of more than `enough` moves is searched on."""
        win = self.winning_line(board, _QUICK_PROOF)
        if win is None or _own_moves(win) > enough:
            self.engine.set_board(board)
            budget = self._budget(nodes=_DEFENCE_SEARCH, hurry=False)
            for line in self.engine.best_lines(budget, among=self.engine.candidates()):
                if line.score > (win.score if win else DECIDED):
                    return line
        return win

    def winning_line(self, board: Board, nodes: int) -> Line | None:
        """A proved win, played out up to the five. None does not say that there is no win."""
        return self._find_win(board, nodes)[0]

    def quiet_win(self, position: Position, nodes: int) -> list[Point] | None:
        """A win whose first move need be no threat, if the search sees one. It is then proved
        against every reply, or `SearchLimitError` is raised. None proves nothing.
        """
        best = self._search(position.board(), nodes=nodes)
        if best is None or best.score < DECIDED:
            return None
        after = position.after(str(best.moves[0]))
        reply = self._search(after.board(), nodes=nodes)
        if reply and self._beats_every_reply(after.board(), 10 * nodes):
            rest = self.winning_line(after.after(str(reply.moves[0])).board(), nodes)
            if rest and len(rest.moves) == rest.depth:
                return [best.moves[0], reply.moves[0], *rest.moves]
        raise SearchLimitError

    def _find_win(self, board: Board, nodes: int) -> tuple[Line | None, ByFours]:
        try:
            moves = win_by_fours(board, self.exact_nodes, self._must_stop)
        except SearchLimitError:
            return self._win_by_threats(board, nodes), "unknown"
        if moves is None:
            return self._win_by_threats(board, nodes), "none"
        points = [move for move in moves if isinstance(move, Point)]
        line = Line(points, WIN - len(moves), len(moves))
        if _own_moves(line) > _QUICKEST_BY_THREATS:
            other = self._win_by_threats(board, nodes)
            if other and len(other.moves) == other.depth < line.depth:
                return other, "win"
        return line, "win"

    def _win_by_threats(self, board: Board, nodes: int) -> Line | None:
        """Against the longest defence. Only the first move, if the rest is not found in time."""
        self.engine.set_board(board)
        proved = self.engine.forced_win(self._budget(nodes=nodes))
        if proved is None:
            return None
        played, attacker = len(board.moves), board.turn
        while board.outcome is None:
            self.engine.set_board(board)
            proof = board.turn is attacker and self.engine.forced_win(self._budget(nodes=nodes))
            options = [line for line in (proof, self._search(board, nodes=8_000)) if line]
            if not options:
                break
            board.play(max(options, key=lambda line: line.score).moves[0])
        moves = list(board.stones)[len(board.stones) - len(board.moves) + played :]
        complete = board.outcome is not None and board.outcome.winner is attacker
        while len(board.moves) > played:
            board.undo()
        return Line(moves, WIN - len(moves), len(moves)) if complete else proved

    def _beats_every_reply(self, board: Board, nodes: int, first: Point | None = None) -> bool:
        """Try every free point, so that a quiet move is proved as surely as a threat."""
        unsettled = False
        with closing(self._each_reply(board, first)) as replies:
            for _ in replies:
                try:
                    if not self._has_win(board, nodes // 3):
                        return False
                except SearchLimitError:
                    unsettled = True
                nodes -= self.engine.nodes
        if unsettled:
            raise SearchLimitError
        return True

    def _has_win(self, board: Board, nodes: int) -> bool:
        """For the side to move. False is exact of wins by fours."""
        if board.outcome:
            return False
        self.engine.set_board(board)
        if self.engine.forced_win(self._budget(nodes=nodes)):
            return True
        if win_by_fours(board, self.exact_nodes, self._must_stop):
            return True
        if self._must_stop():
            # The search for threats was cut short.
            raise SearchLimitError
        return False

    def _each_reply(self, board: Board, first: Point | None = None) -> Generator[Point, None, None]:
        """Each legal point, the likeliest first. It stands on the board while it is yielded."""
        self.engine.set_board(board)
        everywhere = (
            Point(column, row) for column in range(board.size) for row in range(board.size)
        )
        likely = [first] if first else []
        for reply in dict.fromkeys([*likely, *self.engine.candidates(), *everywhere]):
            try:
                board.play(reply)
            except IllegalMoveError:
                continue
            try:
                yield reply
            finally:
                board.undo()

    def _must_stop(self) -> bool:
        return self.cancelled() or time.monotonic() > self._deadline

    def _search(
        self,
        board: Board,
        seconds: float | None = None,
        among: list[Point] | None = None,
        **limits: int,
    ) -> Line | None:
        self.engine.set_board(board)
        # A search by time is for a verdict, which wants the score as much as the move.
        budget = self._budget(seconds, line_length=_LINE_LENGTH, hurry=seconds is None, **limits)
        return next(iter(self.engine.best_lines(budget, among=among)), None)

    def _budget(self, seconds: float | None = None, **limits: Any) -> Budget:
        left = self.seconds and max(0.001, self._deadline - time.monotonic())
        return replace(Budget(seconds or left, cancelled=self.cancelled), **limits)


def _written(line: Line) -> list[str]:
    return [str(move) for move in line.moves]


def _own_moves(line: Line) -> int:
    return (WIN - abs(line.score) + 1) // 2


def _shown(line: Line) -> dict[str, Any]:
    """`ends_in` counts the winner's moves, where the line is decided."""
    return {
        "moves": _written(line),
        "chance": round(verdicts.chance(line.score), 3),
        "ends_in": _own_moves(line) if line.is_decided else None,
    }
