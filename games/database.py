"""Runs commands and queries for the event loop, on threads that keep their connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import Error, connection

from games.commands import uptime

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer, and a queue is fairer and faster than contending for its lock.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database")


async def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    call = partial(function, *args, **kwargs)
    return await asyncio.get_running_loop().run_in_executor(_threads, _call, call)


def _call(call: Callable[[], T]) -> T:
    try:
        uptime.beat_if_late()
        return call()
    except Error:
        # A dead connection would otherwise stay dead.
        connection.close()
        raise
