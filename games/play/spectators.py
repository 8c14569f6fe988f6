"""Serves a crowd of spectators a little after the players, and a few at a time."""

import asyncio
from collections.abc import Awaitable, Callable

from games.runtime.loops import in_background

CROWD = 16
_HEAD_START_SECONDS = 0.02
_AT_A_TIME = 10

_waiting: dict[Callable[[], Awaitable[None]], None] = {}


def serve_later(send_what_is_held: Callable[[], Awaitable[None]]) -> None:
    if not _waiting:
        in_background(_serve())
    _waiting[send_what_is_held] = None


async def _serve() -> None:
    await asyncio.sleep(_HEAD_START_SECONDS)
    served = 0
    while _waiting:
        if (served := served + 1) % _AT_A_TIME == 0:
            await asyncio.sleep(0)
        send = next(iter(_waiting))
        del _waiting[send]
        await send()
