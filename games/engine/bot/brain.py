"""The manager's side of the Gomocup protocol, which calls an engine a brain."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from games.engine.bot.engine_process import EngineError, EngineProcess
from games.engine.bot.timing import TurnClock
from games.rules import Board, IllegalMoveError, Point, Rule
from games.rules.rule_sets import DEFAULT_SIZE

_RULE_BITS = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4, Rule.CARO: 9}
_POINT = r"(-?\d{1,9})\s*,\s*(-?\d{1,9})"
_OK_OR_NOT = r"OK|(ERROR|UNKNOWN)\b.*"
# An engine may compile itself, or load a large network.
_SECONDS_TO_START = 120
_SECONDS_TO_RESTART = 5
_SECONDS_FOR_A_TRIAL = 0.2
_SECONDS_TO_END_A_TRIAL = 10


class UnsupportedError(EngineError):
    """The engine says that it does not play this."""


class Brain:
    """After any failure the process is stopped, and the next request starts a new one."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command, self._lock = command, asyncio.Lock()
        self._process: EngineProcess | None = None
        self._game: tuple[Rule, int] | None = None
        self._stones: list[tuple[Point, bool]] | None = None
        """The position that the engine holds, if it is known: whether each stone is its own."""
        self._can_restart: bool | None = None
        self._can_swap2 = False

    async def check(self) -> None:
        """That the command is an engine at all."""
        with suppress(UnsupportedError):
            await self.prepare(Rule.FREESTYLE, DEFAULT_SIZE)

    async def prepare(self, rule: Rule, size: int, swap2: bool = False) -> None:
        """Get ready for a game while no clock runs, or raise `EngineError`."""
        async with self._in_use():
            process = await self._empty_board(rule, size)
            if swap2 and not self._can_swap2:
                trial = TurnClock(_SECONDS_FOR_A_TRIAL).allow().info()
                self._stones, pattern = None, rf"{_POINT}.*|(ERROR|UNKNOWN)\b.*"
                lines = [*trial, "SWAP2BOARD", "DONE"]
                answer = await process.ask(lines, pattern, _SECONDS_TO_END_A_TRIAL)
                if len(_points(answer, size)) != 3:
                    raise UnsupportedError("it does not play swap2")
                self._can_swap2 = True

    async def move(self, board: Board, clock: TurnClock) -> Point:
        """A legal move for the side to move."""
        stones = [(point, colour is board.turn) for point, colour in board.stones.items()]
        async with self._in_use():
            process, lines = await self._asking_about(board, stones)
            allowed = clock.allow()
            answer = await process.ask(
                [*allowed.info(), *lines], rf"(SUGGEST\s+)?{_POINT}", allowed.patience
            )
            (point,) = _legal(board, _points(answer, board.size))
            if answer.upper().startswith("SUGGEST"):
                await process.ask([f"PLAY {_written(point, board.size)}"], _POINT, allowed.patience)
            self._stones = [*stones, (point, True)]
            return point

    async def swap2(self, board: Board, clock: TurnClock) -> list[Point]:
        """On 0, 3 or 5 stones: the legal stones that it adds, or none if it takes black."""
        counts = {0: [3], 3: [0, 1, 2], 5: [0, 1]}[len(board.moves)]
        async with self._in_use():
            process = await self._empty_board(board.rule, board.size)
            self._stones, allowed = None, clock.allow()
            stones = [_written(point, board.size) for point in board.stones]
            answer = await process.ask(
                [*allowed.info(), "SWAP2BOARD", *stones, "DONE"],
                rf"SWAP|({_POINT}\s*)+",
                allowed.patience,
            )
            points = _points(answer, board.size)
            if len(points) not in counts:
                raise EngineError(f"it answered {len(stones)} stones with {answer[:80]!r}")
            return _legal(board, points)

    async def close(self, gently: bool = True) -> None:
        process, self._process, self._game = self._process, None, None
        if process:
            await process.stop(gently)

    @asynccontextmanager
    async def _in_use(self) -> AsyncIterator[None]:
        """A cancelled request stops the engine too, since the protocol cannot interrupt it."""
        async with self._lock:
            try:
                if self._process and self._process.has_exited:
                    await self.close(gently=False)
                yield
            except BaseException:
                await self.close(gently=False)
                raise

    async def _asking_about(
        self, board: Board, stones: list[tuple[Point, bool]]
    ) -> tuple[EngineProcess, list[str]]:
        """`TURN` where it will do, as it lets the engine keep what it has learnt."""
        process, size = self._process, board.size
        follows = bool(stones) and not stones[-1][1] and self._stones == stones[:-1]
        if not (process and follows and self._game == (board.rule, size)):
            process = await self._empty_board(board.rule, size)
        if not stones:
            return process, ["BEGIN"]
        if self._stones == stones[:-1] and not stones[-1][1]:
            return process, [f"TURN {_written(stones[-1][0], size)}"]
        rows = (f"{_written(point, size)},{1 if own else 2}" for point, own in stones)
        return process, ["BOARD", *rows, "DONE"]

    async def _empty_board(self, rule: Rule, size: int) -> EngineProcess:
        if self._process and self._game == (rule, size):
            if self._stones == []:
                return self._process
            if self._can_restart:
                await self._process.ask(["RESTART"], "OK", _SECONDS_TO_RESTART)
                self._stones = []
                return self._process
        # Not every engine takes a second START, or a change of rule.
        await self.close()
        process = self._process = await EngineProcess.start(self._command)
        answer = await process.ask([f"START {size}"], _OK_OR_NOT, _SECONDS_TO_START)
        if answer.upper() != "OK":
            raise UnsupportedError(f"it answered START {size} with {answer[:80]!r}")
        await self._set_rule(process, rule)
        self._game, self._stones = (rule, size), []
        return process

    async def _set_rule(self, process: EngineProcess, rule: Rule) -> None:
        """`INFO` has no answer, so a `RESTART` follows it. PentaZen needs one before `BOARD`."""
        info = f"INFO rule {_RULE_BITS[rule]}"
        if self._can_restart is None:
            # It is optional, and an engine without it may say so or say nothing.
            try:
                answer = await process.ask(["RESTART"], _OK_OR_NOT, _SECONDS_TO_RESTART)
                self._can_restart = answer.upper() == "OK"
            except EngineError:
                self._can_restart = False
        if not self._can_restart:
            process.tell(info)
            return
        # Every engine plays freestyle, even one that knows no `rule`.
        pattern = "OK" if rule is Rule.FREESTYLE else _OK_OR_NOT
        answer = await process.ask([info, "RESTART"], pattern, _SECONDS_TO_START)
        if answer.upper() != "OK":
            raise UnsupportedError(f"it answered {info} with {answer[:80]!r}")


def _written(point: Point, size: int) -> str:
    return f"{point.column},{size - 1 - point.row}"


def _points(answer: str, size: int) -> list[Point]:
    pairs = [(int(x), int(y)) for x, y in re.findall(_POINT, answer, re.ASCII)]
    if not all(0 <= number < size for pair in pairs for number in pair):
        raise EngineError(f"{answer[:80]!r} is off the board")
    return [Point(x, size - 1 - y) for x, y in pairs]


def _legal(board: Board, points: list[Point]) -> list[Point]:
    copy = Board(board.size, board.rule)
    try:
        for move in (*board.moves, *points):
            copy.play(move)
    except IllegalMoveError as error:
        raise EngineError(f"its move is illegal: {error}") from None
    return points
