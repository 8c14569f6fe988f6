import asyncio

from games import arrivals, database
from games.commands import sweep, uptime
from games.loops import repeat

_SWEEP_SECONDS = 2


async def run() -> None:
    await asyncio.gather(
        arrivals.watch_the_loop(),
        repeat(_beat, uptime.BEAT_SECONDS),
        repeat(_sweep, _SWEEP_SECONDS),
    )


async def _beat() -> None:
    await database.run_first(uptime.beat)
    await database.renew_pool()


async def _sweep() -> None:
    await database.run_in_pieces(sweep.plan)
