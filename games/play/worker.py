import asyncio
from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.play.commands.deadlines import enforce_deadline
from games.play.queries.timing import deadlines_before
from games.play.slow.commands import warn
from games.play.slow.queries import tables_to_warn
from games.runtime import arrivals, database
from games.runtime.hub import DEADLINE_TOPIC
from games.runtime.logs import log_failure
from games.runtime.loops import repeat

_SCAN_SECONDS = 1
_WARNING_SECONDS = 10
_LEAST_WAIT_SECONDS = 0.05


async def run() -> None:
    await asyncio.gather(
        repeat(_enforce, _SCAN_SECONDS, wake_on=DEADLINE_TOPIC), repeat(_warn, _WARNING_SECONDS)
    )


async def _warn() -> None:
    await database.run_in_pieces(lambda: [partial(warn, key) for key in tables_to_warn()])


async def _enforce() -> float | None:
    handled_until, waits = arrivals.handled_until(), []
    next_scan = timezone.now() + timedelta(seconds=_SCAN_SECONDS)
    for table_id, deadline in await database.read(deadlines_before, next_scan):
        if deadline > arrivals.handled_until(table_id):
            waits.append(max(_LEAST_WAIT_SECONDS, (deadline - timezone.now()).total_seconds()))
            continue
        try:
            await database.run_first(enforce_deadline, table_id)
        except Exception as error:
            # One game that cannot be ended must not hold up the ones after it.
            log_failure("A deadline could not be enforced", error)
    arrivals.deadlines_judged_until = handled_until
    return min(waits, default=None)
