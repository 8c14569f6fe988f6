import asyncio

from games import database
from games.commands import sweep, uptime
from games.loops import repeat

_SWEEP_SECONDS = 2


async def run() -> None:
    await asyncio.gather(repeat(_beat, uptime.BEAT_SECONDS), repeat(_sweep, _SWEEP_SECONDS))


async def _beat() -> None:
    await database.run(uptime.beat)


async def _sweep() -> None:
    await database.run(sweep.sweep)
