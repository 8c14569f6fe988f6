import asyncio
import contextlib

from games.community import worker as interrupted
from games.play.voice import commands as calls
from games.runtime import database
from games.runtime.loops import repeat
from games.runtime.refusals import RefusedError
from games.upkeep import old_guests, old_rows

_CLEARING_SECONDS = 3600
_CALL_SECONDS = 60


async def run() -> None:
    await asyncio.gather(
        repeat(_clear, _CLEARING_SECONDS), _review_calls_for_ever(), interrupted.run()
    )


async def _clear() -> None:
    await database.run_in_pieces(old_guests.plan)
    await database.run_in_pieces(old_rows.plan)


async def _review_calls_for_ever() -> None:
    # After a restart, the callers are on their way back.
    await asyncio.sleep(_CALL_SECONDS)
    await repeat(_review_calls, _CALL_SECONDS)


async def _review_calls() -> None:
    for table_id in await database.read(old_rows.unattended_call_tables):
        with contextlib.suppress(RefusedError):
            await database.run(calls.review, table_id)
