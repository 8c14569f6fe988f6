"""`gomoku engine`: the Gomocup protocol on standard input and output."""

import argparse
import random
import re
import sys
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from games.engine import classic, levels
from games.engine.player import searcher
from games.rules import Board, Colour, Point, Rule

if TYPE_CHECKING:
    from games.engine.searcher import Budget

_SIZES = Rule.FREESTYLE.sizes
_NUMBER = re.compile(r"\s*(-?[0-9]{1,18})\s*")
_MOVES_TO_PLAN_FOR = 14


class BadCommandError(Exception):
    pass


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="gomoku engine", description="Speak the Gomocup protocol."
    )
    parser.add_argument(
        "--level", type=int, choices=levels.LEVELS, help="play as the site's level does"
    )
    lines = (raw.decode("utf-8-sig", "replace").strip() for raw in sys.stdin.buffer)
    brain = Brain(lines, parser.parse_args(arguments).level)
    for line in lines:
        if line.upper() == "END":
            break
        if line and (answer := brain.answer(line)):
            print(answer, flush=True)


class Brain:
    def __init__(self, lines: Iterator[str], level: int | None = None) -> None:
        self._lines, self._level, self._chance = lines, level, random.Random()
        self._size = 0
        self._stones: dict[Point, bool] = {}
        """In the order played: whether each is the engine's own."""
        self._info = {
            "timeout_turn": 5000,
            "timeout_match": 0,
            "time_left": 0,
            "rule": 0,
            "max_node": 0,
        }

    def answer(self, line: str) -> str:
        """A refused command changes nothing."""
        self._asked_at = time.monotonic()
        command, *rest = line.split(maxsplit=1)
        handler = {
            "START": self._start,
            "RECTSTART": self._rectangle,
            "RESTART": lambda _: self._start(str(self._size)),
            "INFO": self._set_info,
            "ABOUT": lambda _: f'name="Gomoku", version="{version("gomoku-site")}"',
            "BEGIN": lambda _: self._move(self._stones),
            "TURN": lambda text: self._move(self._with(self._stones, text, own=False)),
            "BOARD": self._board,
            "SWAP2BOARD": self._swap2,
            "TAKEBACK": self._take_back,
        }.get(command.upper())
        if handler is None:
            return "UNKNOWN command"
        try:
            return handler("".join(rest))
        except BadCommandError as error:
            return f"ERROR {error}"

    @property
    def _rule(self) -> Rule:
        bits = self._info["rule"]
        return (
            Rule.RENJU
            if bits & 4
            else Rule.CARO
            if bits & 8
            else Rule.STANDARD
            if bits & 1
            else Rule.FREESTYLE
        )

    def _start(self, text: str) -> str:
        (size,) = _numbers(text, 1)
        if size not in _SIZES:
            raise BadCommandError(f"START a board of {_SIZES[0]} to {_SIZES[-1]}")
        self._size, self._stones = size, {}
        self._prepare()
        return "OK"

    def _prepare(self) -> None:
        """Loads the search and its tables now, when no clock is running."""
        if self._size and self._level != levels.CLASSIC:
            searcher().set_position(self._rule, self._size, [], Colour.BLACK)
            searcher().forget()

    def _rectangle(self, text: str) -> str:
        width, height = _numbers(text, 2)
        if width != height:
            raise BadCommandError("the board must be square")
        return self._start(str(width))

    def _set_info(self, text: str) -> str:
        key, _, value = text.lower().partition(" ")
        if key in self._info:
            rule = self._rule
            (self._info[key],) = _numbers(value, 1)
            if self._rule != rule:
                self._prepare()
        return ""

    def _point(self, text: str) -> Point:
        x, y = _numbers(text, 2)
        if not (0 <= x < self._size and 0 <= y < self._size):
            raise BadCommandError(f"{x},{y} is off the board")
        return Point(x, self._size - 1 - y)

    def _written(self, point: Point) -> str:
        return f"{point.column},{self._size - 1 - point.row}"

    def _with(self, stones: dict[Point, bool], text: str, own: bool) -> dict[Point, bool]:
        point = self._point(text)
        if point in stones:
            raise BadCommandError(f"{self._written(point)} is taken")
        return {**stones, point: own}

    def _take_back(self, text: str) -> str:
        if self._stones.pop(self._point(text), None) is None:
            raise BadCommandError("no stone is there")
        return "OK"

    def _until_done(self) -> list[str]:
        rows: list[str] = []
        for line in self._lines:
            if line.upper() == "DONE":
                return rows
            if line.upper() == "END":
                break
            rows += [line] if line else []
        raise SystemExit

    def _board(self, _: str) -> str:
        stones: dict[Point, bool] = {}
        for row in self._until_done():
            x, y, who = _numbers(row, 3)
            if who not in (1, 2):
                raise BadCommandError("a stone belongs to 1 or 2")
            stones = self._with(stones, f"{x},{y}", own=who == 1)
        return self._move(stones)

    def _budget(self) -> "Budget":
        from games.engine.searcher import Budget

        ms = float(self._info["timeout_turn"])
        if self._info["timeout_match"]:
            ms = min(
                ms, (self._info["time_left"] or self._info["timeout_match"]) / _MOVES_TO_PLAN_FOR
            )
        # The margin is for the pipe, and for a machine that is busy with something else.
        seconds = max(0.002, (0.95 * ms - 20) / 1000 - (time.monotonic() - self._asked_at))
        if self._level:
            searcher().forget()
            return Budget.at_level(self._level, seconds, self._chance)
        return Budget(seconds, nodes=max(0, self._info["max_node"]) or levels.UNLIMITED)

    def _move(self, stones: dict[Point, bool]) -> str:
        if not self._size:
            raise BadCommandError("START comes first")
        own = Colour.WHITE if 2 * sum(stones.values()) < len(stones) else Colour.BLACK
        coloured = [(point, own if mine else own.other) for point, mine in stones.items()]
        report, point = "", None
        if self._level == levels.CLASSIC:
            point = classic.choose_among(self._rule, self._size, coloured, own, self._chance)
        else:
            searcher().set_position(self._rule, self._size, coloured, own)
            for line in searcher().best_lines(self._budget()):
                point, ms = line.moves[0], round(1000 * (time.monotonic() - self._asked_at))
                work = f"nodes {searcher().nodes} ms {ms}"
                report = f"MESSAGE depth {line.depth} score {line.score} {work}\n"
        if point is None:
            raise BadCommandError("no move is legal")
        self._stones = {**stones, point: True}
        return report + self._written(point)

    def _swap2(self, _: str) -> str:
        from games.engine.openings import even_placement

        rows = self._until_done()
        stones: dict[Point, bool] = {}
        for ply, row in enumerate(rows):
            stones = self._with(stones, row, own=ply % 2 == 1)
        if self._size not in self._rule.sizes or len(rows) not in (0, 3, 5):
            raise BadCommandError("SWAP2BOARD needs a started board and 0, 3 or 5 stones")
        engine, board, budget = searcher(), Board(self._size, self._rule), self._budget()
        for point in stones:
            board.play(point)
        if rows:
            engine.set_board(board)
            line = engine.best_lines(budget)[0]
            if line.score < 0:
                self._stones = {point: not white for point, white in stones.items()}
                return "SWAP"
            self._stones = {**stones, line.moves[0]: True}
            return self._written(line.moves[0])
        points = [Point(column, row) for column in range(self._size) for row in range(self._size)]
        placed: list[Point] = []
        for _ply in range(3):
            free = [point for point in points if point not in placed]
            placed.append(even_placement(engine, board, budget.share(0.4), free, self._chance))
            board.play(placed[-1])
        self._stones = {point: ply != 1 for ply, point in enumerate(placed)}
        return " ".join(map(self._written, placed))


def _numbers(text: str, count: int) -> list[int]:
    found = [_NUMBER.fullmatch(part) for part in text.split(",")]
    if len(found) != count or not all(found):
        raise BadCommandError(f"expected {count} whole number(s), separated by commas")
    return [int(number[1]) for number in found if number]
