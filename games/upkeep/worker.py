import asyncio

from games.runtime import arrivals, database
from games.runtime.loops import repeat
from games.upkeep import abandoned, old_guests, old_rows, outages

_ABANDONED_SECONDS = 2
_CLEARING_SECONDS = 3600


async def watch_for_outages() -> None:
    await asyncio.gather(arrivals.watch_the_loop(), repeat(_beat, outages.BEAT_SECONDS))


async def clear_abandoned() -> None:
    await repeat(_clear_abandoned, _ABANDONED_SECONDS)


async def clear_old() -> None:
    await repeat(_clear_old, _CLEARING_SECONDS)


async def _beat() -> None:
    await database.run_first(outages.beat)
    await database.renew_pool()


async def _clear_abandoned() -> None:
    await database.run_in_pieces(abandoned.plan)


async def _clear_old() -> None:
    await database.run_in_pieces(old_guests.plan)
    await database.run_in_pieces(old_rows.plan)
