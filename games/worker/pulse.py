import asyncio

from games import database
from games.commands import guests, sweep, uptime
from games.loops import repeat

_SWEEP_SECONDS = 2
_GUEST_SECONDS = 3600


async def run() -> None:
    await asyncio.gather(
        repeat(_beat, uptime.BEAT_SECONDS),
        repeat(_sweep, _SWEEP_SECONDS),
        repeat(_clear_guests, _GUEST_SECONDS),
    )


async def _beat() -> None:
    await database.run_first(uptime.beat)
    await database.renew_pool()


async def _sweep() -> None:
    while await database.run(sweep.clear_dead_processes):
        pass
    await database.run(sweep.sweep)


async def _clear_guests() -> None:
    await database.run(guests.clear_unused_guests)
