"""The compiled search as Python sees it: set a position, and ask for its best lines."""

import math
import random
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from games.engine import features, geometry, patterns, root, windows
from games.engine.geometry import cell_at, point_at
from games.engine.levels import FOURS_IN_A_ROW, SEARCHING, STRONGEST, UNLIMITED
from games.engine.margins import MARGINS, Margins
from games.engine.network import Weights
from games.engine.position import clear, lift, place
from games.engine.search import expected_move, search
from games.engine.state import (
    CELLS,
    COUNT_UNITS,
    DECIDED,
    MAX_PLY,
    NO_MOVE,
    SLOT_BYTES,
    TABLE_SLOTS,
    WIN,
    new_state,
)
from games.engine.threats import win_by_threats
from games.engine.variants import PLAIN, Variant
from games.rules import Board, Colour, Point, Rule

_RULES = {
    Rule.FREESTYLE: patterns.FREESTYLE,
    Rule.STANDARD: patterns.STANDARD,
    Rule.RENJU: patterns.RENJU,
    Rule.CARO: patterns.CARO,
}
_SIDES = {Colour.BLACK: patterns.BLACK, Colour.WHITE: patterns.WHITE}
_ROUNDS_AFTER_A_RESULT = 3
_ASPIRATION = 30
_FEWEST_SLOTS = 1 << 12
# The threat solver goes first, with this part of the nodes that the time is expected to buy.
_PROVING_SHARE = 0.06
_NODES_A_SECOND = 700_000
_MOST_PROVING_NODES = 2_000_000


@dataclass(frozen=True)
class Budget:
    seconds: float | None = None
    nodes: int = UNLIMITED
    depth: int = MAX_PLY - 16
    noise: int = 0
    """The largest error added to an evaluation."""
    fours: int = FOURS_IN_A_ROW
    """How many fours in a row are foreseen past the horizon."""
    breadth: int = UNLIMITED
    """How many of the most natural first moves are considered."""
    margins: Margins = MARGINS
    seed: int = 0
    line_length: int = 1
    hurry: bool = True
    """Stop early where only one move is worth playing, though its score is then a rough one."""
    cancelled: Callable[[], bool] = lambda: False

    @classmethod
    def at_level(
        cls,
        level: int,
        seconds: float,
        chance: random.Random,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> "Budget":
        """A fresh seed gives fresh errors, so the same game is not played twice."""
        limits = SEARCHING[level]._asdict()
        return cls(seconds, **limits, seed=chance.getrandbits(62), cancelled=cancelled)

    def share(self, part: float) -> "Budget":
        return replace(self, seconds=self.seconds and self.seconds * part)


@dataclass(frozen=True)
class Line:
    moves: list[Point]
    score: int
    depth: int

    @property
    def is_decided(self) -> bool:
        return abs(self.score) > DECIDED


class Searcher:
    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = weights or Weights.load()
        self._start_afresh(TABLE_SLOTS)

    def limit_table(self, most_bytes: int | None) -> None:
        """Give back the memory of a larger table. The position must be set again afterwards."""
        slots = TABLE_SLOTS if most_bytes is None else min(TABLE_SLOTS, most_bytes // SLOT_BYTES)
        slots = 1 << max(_FEWEST_SLOTS, slots).bit_length() - 1
        if slots != self.state["table_slots"]:
            self._start_afresh(slots)

    def _start_afresh(self, slots: int) -> None:
        # The system lends a page only once it is written to, so unused slots cost nothing.
        self.state = s = new_state()
        s["table_slots"] = slots
        self._worst_noise = 0
        self._game: tuple[Rule, int, Variant] | None = None
        self._stones: list[tuple[Point, Colour]] = []
        s["stone_keys"][:] = np.random.default_rng(5).integers(
            -(1 << 63), (1 << 63) - 1, (2, CELLS)
        )
        s["offsets"][:], s["surroundings"][:] = geometry.offset_kinds(), geometry.surroundings()
        s["star"][:], s["count_units"][:] = geometry.star(), COUNT_UNITS
        s["window_numbers"][:] = windows.numbers()

    @property
    def nodes(self) -> int:
        return int(self.state["nodes"])

    def set_board(self, board: Board) -> None:
        self.set_position(board.rule, board.size, board.stones.items(), board.turn)

    def set_position(
        self,
        rule: Rule,
        size: int,
        stones: Iterable[tuple[Point, Colour]],
        turn: Colour,
        variant: Variant = PLAIN,
    ) -> None:
        s = self.state
        if self._game != (rule, size, variant):
            self._game = rule, size, variant
            self._set_rule(_RULES[rule], variant)
            self.forget()
            self._stones = []
            clear(s, size)
            features.start(s, size)
        # Only what differs from the last position is replayed.
        wanted = list(stones)
        while self._stones != wanted[: len(self._stones)]:
            s["side"] = 1 - _SIDES[self._stones.pop()[1]]
            lift(s)
        for point, colour in wanted[len(self._stones) :]:
            s["side"] = _SIDES[colour]
            place(s, cell_at(point))
        s["side"], s["root_stones"] = _SIDES[turn], len(wanted)
        self._stones, self._size = wanted, size

    def forget(self) -> None:
        """Drop what earlier searches learnt."""
        s = self.state
        s["table"][: s["table_slots"]] = s["history"][:] = self._worst_noise = 0

    def start_turn(self, level: int) -> None:
        """The strongest level keeps what it learnt on its last turn, unless a weaker has played."""
        if level < STRONGEST or self._worst_noise > SEARCHING[STRONGEST].noise:
            self.forget()

    def best_lines(
        self, budget: Budget, count: int = 1, among: Sequence[Point] | None = None
    ) -> list[Line]:
        """Up to `count` lines with different first moves, best first. Empty if no move is legal."""
        with self._limited(budget):
            moves = root.moves(self.state, self._size, among)
            moves = moves[: budget.breadth] if among is None else moves
            if not moves:
                return []
            if self._makes_five(moves[0] % CELLS):
                return [Line([point_at(moves[0] % CELLS)], WIN - 1, 1)]
            if among is None and count == 1 and budget.fours == FOURS_IN_A_ROW:
                nodes = min(budget.nodes, (budget.seconds or math.inf) * _NODES_A_SECOND)
                if proved := self._prove(int(min(nodes * _PROVING_SHARE, _MOST_PROVING_NODES))):
                    # The solver stops at the first win, and a short search may know a quicker one.
                    (quick,) = self._deepen(replace(budget, depth=3), moves, 1, True)
                    return [max(proved, quick, key=lambda line: line.score)]
            return self._deepen(
                budget, moves, min(count, len(moves)), among is None and budget.hurry
            )

    def candidates(self) -> list[Point]:
        """The moves worth searching, most natural first. Against a threat, every defence."""
        return [point_at(move % CELLS) for move in root.moves(self.state, self._size, None)]

    def forced_win(self, budget: Budget) -> Line | None:
        """A win by continuous threats, if one is proved within the budget."""
        with self._limited(budget):
            moves = root.moves(self.state, self._size, None)
            if moves and self._makes_five(moves[0] % CELLS):
                return Line([point_at(moves[0] % CELLS)], WIN - 1, 1)
            return self._prove(budget.nodes)

    def _set_rule(self, rule: int, variant: Variant) -> None:
        s = self.state
        s["rule"] = rule
        # In freestyle the fifth point out never matters, and ignoring it spares the cache.
        s["reach"], s["window_mask"] = (4, 0x3FFFC) if rule == patterns.FREESTYLE else (5, 0xFFFFF)
        s["within_reach"] = 0x55554 if rule == patterns.FREESTYLE else 0x155555
        s["line_patterns"][:] = patterns.line_patterns(rule, variant.overlines_win)
        s["walls"][:] = False
        s["walls"][[cell_at(point) for point in variant.walls]] = True
        s["meanings"][:] = patterns.meanings(rule == patterns.RENJU), patterns.meanings(False)
        self._weights.install(s, rule)

    @contextmanager
    def _limited(self, budget: Budget) -> Iterator[None]:
        s, started, done = self.state, time.monotonic(), threading.Event()
        s["nodes"], s["node_limit"], s["four_limit"] = 0, budget.nodes, budget.fours
        s["noise"], s["noise_seed"] = budget.noise, budget.seed
        for name, margin in zip(Margins._fields, budget.margins, strict=True):
            s[name] = margin
        self._worst_noise = max(self._worst_noise, budget.noise)
        self._stopped = False
        if budget.seconds is None:
            yield
            return
        deadline = started + budget.seconds

        def watch() -> None:
            while not budget.cancelled() and (left := deadline - time.monotonic()) > 0:
                if done.wait(min(left, 0.02)):
                    return
            self._stopped = True
            s["node_limit"] = 0

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def _makes_five(self, cell: int) -> bool:
        return bool(root.threats(self.state, self.state["side"])[cell] == patterns.MAKES_FIVE)

    def _prove(self, nodes: int) -> Line | None:
        s, limit = self.state, self.state["node_limit"]
        self._limit_nodes(min(limit, nodes))
        length = 0
        for threats in range(1, 30):
            before = s["nodes"]
            length = win_by_threats(s, int(s["side"]), threats)
            if length or s["nodes"] >= s["node_limit"] or s["nodes"] - before < threats:
                break
        self._limit_nodes(limit)
        return Line([point_at(s["root_best"])], WIN - length, length) if length else None

    def _limit_nodes(self, nodes: int) -> None:
        self.state["node_limit"] = nodes
        # Looked at afterwards, so that a stop in between is not overwritten.
        if self._stopped:
            self.state["node_limit"] = 0

    def _deepen(self, budget: Budget, moves: list[int], count: int, may_hurry: bool) -> list[Line]:
        s = self.state
        found = [(move % CELLS, 0, 0) for move in moves[:count]]
        decided_rounds = 0
        for depth in range(1, budget.depth + 1):
            for rank in range(count):
                score = self._search_root(moves, rank, depth, found[rank][1])
                if score is not None:
                    cell = moves[rank] % CELLS
                    rest = [line for line in found[rank:] if line[0] != cell]
                    found[rank:] = [(cell, score, depth), *rest][: count - rank]
                if s["nodes"] >= s["node_limit"]:
                    break
            decided_rounds += all(abs(score) > DECIDED for _, score, _ in found)
            only_move = may_hurry and len(moves) == 1 and depth >= 4
            if (
                s["nodes"] >= s["node_limit"]
                or only_move
                or decided_rounds > _ROUNDS_AFTER_A_RESULT
            ):
                break
        lines = [
            Line(self._follow(cell, budget.line_length), score, depth)
            for cell, score, depth in found
        ]
        return sorted(lines, key=lambda line: -line.score)

    def _search_root(self, moves: list[int], rank: int, depth: int, guess: int) -> int | None:
        """Bring the best of `moves[rank:]` to `rank`, and return its score if there was time."""
        s, score = self.state, None
        margin = _ASPIRATION if depth > 3 and abs(guess) < DECIDED else 2 * WIN
        alpha, beta = max(-WIN, guess - margin), min(WIN, guess + margin)
        while True:
            s["root_count"], s["root_best"] = len(moves) - rank, NO_MOVE
            s["root_moves"][: s["root_count"]] = moves[rank:]
            result = search(s, alpha, beta, float(depth), False)
            if best := s["root_best"]:
                index = next(i for i, move in enumerate(moves) if move % CELLS == best)
                moves.insert(rank, moves.pop(index))
                score = int(s["root_score"])
            if s["nodes"] >= s["node_limit"] or alpha < result < beta:
                return score
            margin *= 2
            if result <= alpha:
                alpha = max(-WIN, result - margin)
            else:
                beta = min(WIN, result + margin)

    def _follow(self, cell: int, length: int) -> list[Point]:
        """The line from a first move, as far as the table remembers it."""
        s, line = self.state, []
        while cell:
            line.append(point_at(cell))
            if len(line) == length or self._makes_five(cell):
                break
            place(s, cell)
            cell = expected_move(s)
        while s["stones"] > s["root_stones"]:
            lift(s)
        return line
