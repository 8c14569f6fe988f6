import asyncio

from games.runtime import arrivals, database
from games.runtime.loops import repeat
from games.upkeep import abandoned, outages

_SWEEP_SECONDS = 2


async def run() -> None:
    await asyncio.gather(
        arrivals.watch_the_loop(),
        repeat(_beat, outages.BEAT_SECONDS),
        repeat(_sweep, _SWEEP_SECONDS),
    )


async def _beat() -> None:
    await database.run_first(outages.beat)
    await database.renew_pool()


async def _sweep() -> None:
    await database.run_in_pieces(abandoned.plan)
