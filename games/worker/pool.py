import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from games.engine import pool_worker

A = TypeVar("A")
T = TypeVar("T")


class EnginePool:
    """Processes for the engine, started on first use and replaced when one dies."""

    def __init__(self) -> None:
        self.size = min(os.cpu_count() or 1, 8)
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[[A], T], argument: A) -> T:
        try:
            return await self._submit(function, argument)
        except BrokenProcessPool:
            return await self._submit(function, argument)

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    async def _submit(self, function: Callable[[A], T], argument: A) -> T:
        if self._executor is None:
            # A forked worker would inherit the listening socket and hold the port after a crash.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self.size, context, pool_worker.initialise)
        executor = self._executor
        try:
            return await asyncio.wrap_future(executor.submit(function, argument))
        except BrokenProcessPool:
            if self._executor is executor:
                self.close()
            raise
