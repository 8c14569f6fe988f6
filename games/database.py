"""Runs commands and queries for the event loop, on threads that keep their connections."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from games import pressure
from games.commands import uptime

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, and a queue is fairer and faster than contending for its lock.
_ONE_WRITER = connection.vendor == "sqlite"
_writers = ThreadPoolExecutor(1 if _ONE_WRITER else 5, "writer")
_readers = ThreadPoolExecutor(1, "reader")
# Ordinary commands wait here and not in the writers' queue, so that an urgent one passes them.
_admitted = asyncio.Semaphore(2 if _ONE_WRITER else 3)


async def run(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    asked_at = time.monotonic()
    async with _admitted:
        pressure.commands.note(time.monotonic() - asked_at)
        return await run_first(command, *args, **kwargs)


async def run_first(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a clock is running on."""
    return await _on(_writers, uptime.beat_if_late, partial(command, *args, **kwargs))


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what takes no lock, and so need not hold up a writer."""
    return await _on(_readers, lambda: None, partial(query, *args, **kwargs))


async def _on(threads: Executor, prepare: Callable[[], None], job: Callable[[], T]) -> T:
    def call() -> T:
        try:
            prepare()
            return job()
        except Error:
            # A dead connection would otherwise stay dead.
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(threads, call)
