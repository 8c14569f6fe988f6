"""The processes in which the engine thinks."""

import asyncio
import itertools
import logging
import multiprocessing
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from games.engine import pool_worker
from games.engine.player import Turn
from games.rules.actions import Action

logger = logging.getLogger(__name__)

T = TypeVar("T")

_TICKETS = 4096
# One try may be spent on finding that an idle process has died.
_RETRIES = 3


class EnginePool:
    """Processes start on first use, and are replaced when one dies."""

    def __init__(self) -> None:
        # At least two, so that level 1 can play while the search is being compiled.
        self.size = max(2, min(os.cpu_count() or 1, 8))
        self.busy = 0
        self._analyses: set[int] = set()
        self.compiled = False
        # A forked worker would inherit the listening socket and hold the port after a crash.
        self._context = multiprocessing.get_context("spawn")
        self._cancelled = self._context.RawArray("b", _TICKETS)
        self._tickets = itertools.cycle(range(_TICKETS))
        self._executor: ProcessPoolExecutor | None = None

    async def compile(self) -> None:
        pause = 1
        while not self.compiled:
            try:
                # In a process of its own, because the compiler's memory is never given back.
                compiler = self._new_executor(1)
                try:
                    await asyncio.wrap_future(compiler.submit(pool_worker.warm_up))
                finally:
                    compiler.shutdown(wait=False)
                self.compiled = True
            except Exception:
                logger.exception("The engine could not be loaded, so only level 1 plays for now")
                await asyncio.sleep(pause)
                pause = min(60, 2 * pause)

    async def think(self, turn: Turn) -> Action:
        """Cancelling this stops the search."""
        if self._analyses and self.busy + len(self._analyses) >= self.size:
            self._cancelled[self._analyses.pop()] = 1
        self.busy += 1
        try:
            with self._ticket() as ticket:
                return await self._run(pool_worker.think, turn, ticket)
        finally:
            self.busy -= 1

    @property
    def free_for_analysis(self) -> int:
        """One process is never given to analysis, so that a live turn finds it free."""
        free = self.size - max(1, self.busy) - len(self._analyses)
        return max(0, free) if self.compiled else 0

    async def analyse(self, method: str, *arguments: Any) -> Any:
        """Returns None if a live turn needed the process."""
        with self._ticket() as ticket:
            self._analyses.add(ticket)
            try:
                result = await self._run(pool_worker.analyse, method, arguments, ticket)
            finally:
                self._analyses.discard(ticket)
            return None if self._cancelled[ticket] else result

    def close(self) -> None:
        self._discard()
        # Otherwise the server's exit would wait for a compilation to finish.
        for worker in multiprocessing.active_children():
            worker.terminate()

    @contextmanager
    def _ticket(self) -> Iterator[int]:
        """A flag in shared memory, which stops a search when it is set."""
        ticket = next(self._tickets)
        self._cancelled[ticket] = 0
        try:
            yield ticket
        finally:
            self._cancelled[ticket] = 1

    async def _run(self, function: Callable[..., T], *arguments: Any) -> T:
        for _ in range(_RETRIES):
            with suppress(BrokenProcessPool):
                return await self._submit(function, *arguments)
        return await self._submit(function, *arguments)

    async def _submit(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._executor is None:
            self._executor = self._new_executor(self.size)
        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(function, *arguments))
        except BrokenProcessPool:
            if self._executor is executor:
                self._discard()
            raise

    def _new_executor(self, size: int) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(size, self._context, pool_worker.initialise, (self._cancelled,))

    def _discard(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


pool = EnginePool()
