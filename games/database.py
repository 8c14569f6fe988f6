"""Runs commands and queries for the event loop, on threads that keep their connections."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, InterfaceError, OperationalError, connection

from games import pressure
from games.commands import uptime

P = ParamSpec("P")
T = TypeVar("T")

_DEADLOCK = "40P01"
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


# SQLite has one writer, and a queue is fairer and faster than contending for its lock.
_ONE_WRITER = connection.vendor == "sqlite"
_writers = ThreadPoolExecutor(1 if _ONE_WRITER else 5, "writer", _leave_the_pool)
_readers = ThreadPoolExecutor(1, "reader", _leave_the_pool)
# Ordinary commands wait here and not in the writers' queue, so that an urgent one passes them.
_admitted = asyncio.Semaphore(2 if _ONE_WRITER else 3)


async def run(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    asked_at = time.monotonic()
    async with _admitted:
        pressure.commands.note(time.monotonic() - asked_at)
        return await run_first(command, *args, **kwargs)


async def run_first(command: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a clock is running on."""

    def write() -> T:
        try:
            uptime.beat_if_late()
            return command(*args, **kwargs)
        except Error as error:
            if is_outage(error):
                uptime.note_failed_write()
            raise

    return await asyncio.get_running_loop().run_in_executor(_writers, _connected, write)


async def read(query: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what takes no lock, and so need not hold up a writer."""
    job = partial(query, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_readers, _connected, job)


def is_outage(error: BaseException) -> bool:
    """Whether the database is at fault, and not the request."""
    deadlock = getattr(error.__cause__, "sqlstate", None) == _DEADLOCK
    return isinstance(error, OperationalError | InterfaceError) and not deadlock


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
