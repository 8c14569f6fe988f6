"""Starts the queue's jobs as they fall due, renews their leases, and clears old ones."""

import asyncio
from collections.abc import Sequence
from functools import partial

from django.db import connection

from games.runtime import database
from games.runtime.jobs import queue, runner
from games.runtime.loops import repeat

_SCAN_SECONDS = 1
_RENEWAL_SECONDS = 2
_CLEARING_SECONDS = 60
_STOPPING_SECONDS = 1


async def run(kinds: Sequence[queue.Kind]) -> None:
    await asyncio.gather(
        repeat(partial(_start_due_jobs, kinds), _SCAN_SECONDS, wake_on=queue.JOBS_TOPIC),
        repeat(_clear, _CLEARING_SECONDS),
        hold_leases(),
    )


async def hold_leases() -> None:
    """Renews the leases of this process's jobs, and puts the jobs back when it stops."""
    try:
        await repeat(_renew_leases, _RENEWAL_SECONDS)
    finally:
        await asyncio.to_thread(runner.stop_all, _STOPPING_SECONDS)


async def _start_due_jobs(kinds: Sequence[queue.Kind]) -> None:
    for kind, job_id in await database.read(runner.due, kinds):
        await database.run(runner.start, kind, job_id)


async def _renew_leases() -> None:
    for lease in runner.leases():
        await database.run(lease.renew)


async def _clear() -> None:
    def clear() -> None:
        try:
            queue.clear_old()
        finally:
            connection.close()

    # Not `database.run`, which would keep moves waiting through all of its transactions.
    await asyncio.to_thread(clear)
