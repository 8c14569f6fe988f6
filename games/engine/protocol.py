"""`gomoku engine`: the Gomocup protocol on standard input and output."""

import argparse
import random
import re
import sys
import threading
import time
from collections.abc import Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from games.engine import classic, levels, loading
from games.engine.player import searcher
from games.engine.variants import Variant
from games.rules import Colour, Point, Rule
from games.rules.match import Match
from games.rules.openings import Opening

if TYPE_CHECKING:
    from games.engine.searcher import Budget

_SIZES = Rule.FREESTYLE.sizes
_NUMBER = re.compile(r"\s*(-?[0-9]{1,18})\s*")
_MOVES_TO_PLAN_FOR = 14
_EXACTLY_FIVE, _CONTINUOUS, _RENJU, _CARO = 1, 2, 4, 8
_OWN, _OPPONENT, _WALL = 1, 2, 3
_SECONDS_TO_START = 3
_MB_BESIDES_THE_TABLE = 200
STILL_COMPILING = "MESSAGE level 1 plays until the search is compiled; --compile does that ahead"


class BadCommandError(Exception):
    pass


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="gomoku engine", description="Speak the Gomocup protocol."
    )
    parser.add_argument(
        "--level", type=int, choices=levels.LEVELS, help="play as the site's level does"
    )
    parser.add_argument(
        "--compile", action="store_true", help="compile the search for later runs, and exit"
    )
    options = parser.parse_args(arguments)
    if options.compile:
        loading.load()
        return
    lines = (raw.decode("utf-8-sig", "replace").strip() for raw in sys.stdin.buffer)
    brain = Brain(lines, options.level)
    for line in lines:
        if line.upper() == "END":
            break
        if line and (answer := brain.answer(line)):
            print(answer, flush=True)
    # A run that only starts a board is the other way to compile ahead.
    if brain.has_only_started and options.level != levels.CLASSIC:
        loading.is_loaded(within=threading.TIMEOUT_MAX)


class Brain:
    def __init__(self, lines: Iterator[str], level: int | None = None) -> None:
        self._lines, self._level, self._chance = lines, level, random.Random()
        self._size, self._has_played = 0, False
        self._stones: dict[Point, bool] = {}
        """In the order played: whether each is the engine's own."""
        self._walls: frozenset[Point] = frozenset()
        self._info = {
            "timeout_turn": 5000,
            "timeout_match": 0,
            "time_left": 0,
            "rule": 0,
            "max_node": 0,
            "max_memory": 0,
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
            "BEGIN": lambda _: self._move(self._stones, self._walls),
            "TURN": self._turn,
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
    def has_only_started(self) -> bool:
        return bool(self._size) and not self._has_played

    @property
    def _rule(self) -> Rule:
        bits = self._info["rule"]
        return (
            Rule.RENJU
            if bits & _RENJU
            else Rule.CARO
            if bits & _CARO
            else Rule.STANDARD
            if bits & _EXACTLY_FIVE
            else Rule.FREESTYLE
        )

    def _variant(self, walls: frozenset[Point]) -> Variant:
        return Variant(self._rule is Rule.CARO and not self._info["rule"] & _EXACTLY_FIVE, walls)

    def _can_search(self, within: float) -> bool:
        return self._level != levels.CLASSIC and loading.is_loaded(within)

    def _start(self, text: str) -> str:
        (size,) = _numbers(text, 1)
        if size not in _SIZES:
            raise BadCommandError(f"START a board of {_SIZES[0]} to {_SIZES[-1]}")
        self._size, self._stones, self._walls = size, {}, frozenset()
        if self._can_search(within=_SECONDS_TO_START):
            self._set_position([], Colour.BLACK, self._walls)
            searcher().forget()
        return "OK"

    def _set_position(
        self, stones: list[tuple[Point, Colour]], turn: Colour, walls: frozenset[Point]
    ) -> None:
        limit = self._info["max_memory"]
        searcher().limit_table(limit - (_MB_BESIDES_THE_TABLE << 20) if limit > 0 else None)
        searcher().set_position(self._rule, self._size, stones, turn, self._variant(walls))

    def _rectangle(self, text: str) -> str:
        width, height = _numbers(text, 2)
        if width != height:
            raise BadCommandError("the board must be square")
        return self._start(str(width))

    def _set_info(self, text: str) -> str:
        key, _, value = text.lower().partition(" ")
        if key not in self._info:
            return ""
        (number,) = _numbers(value, 1)
        changed, self._info[key] = number != self._info[key], number
        if changed and key in ("rule", "max_memory") and self._size and self._can_search(within=0):
            # The tables are built now, when no clock is running.
            self._set_position([], Colour.BLACK, self._walls)
        if changed and key == "max_memory" and 0 < number < _MB_BESIDES_THE_TABLE << 20:
            return f"MESSAGE the search may need {_MB_BESIDES_THE_TABLE} MB all the same"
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

    def _turn(self, text: str) -> str:
        if self._point(text) in self._walls:
            raise BadCommandError(f"{text} is taken")
        return self._move(self._with(self._stones, text, own=False), self._walls)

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
        walls = set()
        for row in self._until_done():
            x, y, who = _numbers(row, 3)
            if who == _WALL and self._info["rule"] & _CONTINUOUS:
                walls.add(self._point(f"{x},{y}"))
            elif who in (_OWN, _OPPONENT):
                stones = self._with(stones, f"{x},{y}", own=who == _OWN)
            else:
                raise BadCommandError("a field is 1 or 2, or 3 in a continuous game")
        return self._move({p: own for p, own in stones.items() if p not in walls}, frozenset(walls))

    def _seconds_left(self) -> float:
        ms = float(self._info["timeout_turn"])
        if self._info["timeout_match"]:
            ms = min(
                ms, (self._info["time_left"] or self._info["timeout_match"]) / _MOVES_TO_PLAN_FOR
            )
        # The margin is for the pipe, and for a machine that is busy with something else.
        return max(0.002, (0.95 * ms - 20) / 1000 - (time.monotonic() - self._asked_at))

    def _budget(self) -> "Budget":
        from games.engine.searcher import Budget

        seconds = self._seconds_left()
        if self._level:
            searcher().start_turn(self._level)
            return Budget.at_level(self._level, seconds, self._chance)
        return Budget(seconds, nodes=max(0, self._info["max_node"]) or levels.UNLIMITED)

    def _move(self, stones: dict[Point, bool], walls: frozenset[Point]) -> str:
        if not self._size:
            raise BadCommandError("START comes first")
        own = Colour.WHITE if 2 * sum(stones.values()) < len(stones) else Colour.BLACK
        coloured = [(point, own if mine else own.other) for point, mine in stones.items()]
        report, point = "", None
        if not self._can_search(within=self._seconds_left() / 2):
            report = "" if self._level == levels.CLASSIC else f"{STILL_COMPILING}\n"
            point = classic.choose_among(
                self._rule, self._size, coloured, own, self._chance, variant=self._variant(walls)
            )
        else:
            self._set_position(coloured, own, walls)
            for line in searcher().best_lines(self._budget()):
                point, ms = line.moves[0], round(1000 * (time.monotonic() - self._asked_at))
                work = f"nodes {searcher().nodes} ms {ms}"
                report = f"MESSAGE depth {line.depth} score {line.score} {work}\n"
        if point is None:
            raise BadCommandError("no move is legal")
        self._stones, self._walls, self._has_played = {**stones, point: True}, walls, True
        return report + self._written(point)

    def _swap2(self, _: str) -> str:
        rows = self._until_done()
        stones: dict[Point, bool] = {}
        for ply, row in enumerate(rows):
            stones = self._with(stones, row, own=ply % 2 == 1)
        if self._size not in self._rule.sizes or len(rows) not in (0, 3, 5):
            raise BadCommandError("SWAP2BOARD needs a started board and 0, 3 or 5 stones")
        match = Match(self._size, self._rule, Opening.SWAP2, map(str, stones))
        opens, report = len(rows) != 3, ""
        can_search = self._can_search(within=self._seconds_left() / 2)
        if not can_search and self._level != levels.CLASSIC:
            report = f"{STILL_COMPILING}\n"
        # Its turn is up to three actions: three stones, two stones, or a colour and white's move.
        actions_left = 2 if rows else 3
        while (match.to_act is match.opener_colour) == opens:
            if can_search:
                from games.engine import openings

                self._set_position(list(match.board.stones.items()), match.board.turn, frozenset())
                budget = self._budget().share(1 / actions_left)
                match.act(openings.act(searcher(), match, budget, self._chance))
            else:
                match.act(classic.act(match, self._chance))
            actions_left -= 1
        own = match.to_act.other
        self._stones = {point: colour is own for point, colour in match.board.stones.items()}
        self._walls, self._has_played = frozenset(), True
        return report + (" ".join(map(self._written, list(self._stones)[len(rows) :])) or "SWAP")


def _numbers(text: str, count: int) -> list[int]:
    found = [_NUMBER.fullmatch(part) for part in text.split(",")]
    if len(found) != count or not all(found):
        raise BadCommandError(f"expected {count} whole number(s), separated by commas")
    return [int(number[1]) for number in found if number]
