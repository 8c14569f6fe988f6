import asyncio
import time

from games.runtime import database
from games.runtime.loops import repeat
from games.tournaments.commands import rounds
from games.tournaments.commands.locking import TOURNAMENTS_TOPIC

_SCAN_SECONDS = 1


async def run() -> None:
    await repeat(_advance, _SCAN_SECONDS, wake_on=TOURNAMENTS_TOPIC)


async def _advance() -> None:
    started = time.monotonic()
    await database.run_in_pieces(rounds.plan)
    # Every ending wakes this, and a large event takes a while to read again.
    await asyncio.sleep(min(_SCAN_SECONDS, 4 * (time.monotonic() - started)))
