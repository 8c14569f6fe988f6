"""Ends the calls that have lost both of their sockets."""

import asyncio
import contextlib

from games.play.voice import commands as calls
from games.play.voice.queries import unattended_call_tables
from games.runtime import database
from games.runtime.loops import repeat
from games.runtime.refusals import RefusedError

_SECONDS = 60


async def run() -> None:
    # After a restart, the callers are on their way back.
    await asyncio.sleep(_SECONDS)
    await repeat(_check_calls, _SECONDS)


async def _check_calls() -> None:
    for table_id in await database.read(unattended_call_tables):
        with contextlib.suppress(RefusedError):
            await database.run(calls.check_call, table_id)
