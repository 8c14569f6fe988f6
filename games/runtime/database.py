"""Runs commands and queries for the event loop, on threads that keep their connections."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from games.runtime.arrivals import request_arrived_at
from games.runtime.write_queue import ORDINARY_WRITERS_ON_POSTGRESQL, QUEUES, is_outage

P = ParamSpec("P")
T = TypeVar("T")

_CONNECT_SECONDS = 5

_failures = 0
_failures_known = threading.local()
_pool_is_stale = threading.Event()


def _leave_the_pool() -> None:
    """A pool would keep this thread waiting while the database is down, and for a while after."""
    options = dict(connection.settings_dict["OPTIONS"])
    if options.pop("pool", None):
        options.setdefault("connect_timeout", _CONNECT_SECONDS)
        connection.settings_dict = {**connection.settings_dict, "OPTIONS": options}


_queue = QUEUES[connection.vendor]
_ONE_WRITER = connection.vendor == "sqlite"
# Urgent commands have threads of their own, since the others' may all be waiting in the queue.
# gomoku_site.environment counts these threads in a server's connections to PostgreSQL.
_urgent_writers = ThreadPoolExecutor(1 if _ONE_WRITER else 3, "urgent-writer", _leave_the_pool)
_writers = ThreadPoolExecutor(
    1 if _ONE_WRITER else ORDINARY_WRITERS_ON_POSTGRESQL, "writer", _leave_the_pool
)
_readers = ThreadPoolExecutor(1, "reader", _leave_the_pool)


async def run(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """A move waits for the whole of a command that has begun, so keep each one short."""
    return await _write(partial(command, *args, **kwargs), urgent=False)


async def run_first(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a clock is running on."""
    return await _write(partial(command, *args, **kwargs), urgent=True)


async def run_in_pieces(plan: Callable[[], Sequence[Callable[[], bool | None]]]) -> None:
    """Read a list of short commands, and run each until it returns no True."""
    failure = None
    for piece in await read(plan):
        try:
            while await run(piece):
                pass
        except Exception as error:
            if is_outage(error):
                raise
            # The same piece would come first next time too, and must not hold up the others.
            failure = error
    if failure:
        raise failure


async def _write(command: Callable[[], T], urgent: bool) -> T:
    asked_at, arrived_at = time.monotonic(), request_arrived_at.get()

    def write() -> T:
        request_arrived_at.set(arrived_at)
        with _queue.writing(urgent, asked_at):
            return command()

    threads = _urgent_writers if urgent else _writers
    return await asyncio.get_running_loop().run_in_executor(threads, _connected, write)


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what takes no lock, and so need not hold up a writer."""
    job = partial(query, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_readers, _connected, job)


async def renew_pool() -> None:
    """Call when the database answers. After an outage, pages get a new pool of connections.

    The old one tries its dead connections, and new ones, with ever longer pauses in between.
    """
    if _pool_is_stale.is_set():
        _pool_is_stale.clear()
        await asyncio.to_thread(lambda: getattr(connection, "close_pool", lambda: None)())


def _connected(job: Callable[[], T]) -> T:
    global _failures
    # A dead connection would stay dead, and when one has died the other threads' have too.
    if getattr(_failures_known, "count", 0) != _failures:
        _failures_known.count = _failures
        connection.close()
    try:
        return job()
    except Error as error:
        if is_outage(error):
            _failures += 1
            _pool_is_stale.set()
        connection.close()
        raise
