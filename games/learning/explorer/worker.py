"""Counts games for the explorer: those that have just ended, and any that never were."""

from games.learning.explorer import commands, queries
from games.runtime import database
from games.runtime.loops import repeat

_SECONDS = 2
# Between batches, so that counting a whole history leaves most of the time to the site.
_REST_SECONDS = 0.03


async def run() -> None:
    await repeat(_count_some, _SECONDS)


async def _count_some() -> float | None:
    busy = False
    for waiting, count in (
        (queries.uncounted_games(), commands.count_some_games),
        (queries.uncounted_imports(), commands.count_some_imports),
    ):
        if await database.read(waiting.exists):
            busy |= await database.run(count)
    return _REST_SECONDS if busy else None
