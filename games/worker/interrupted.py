"""Finishes the deletions, bans and guests' merges that a crash or an outage cut short."""

from functools import partial

from games import database
from games.commands import erasure, guest_merge
from games.loops import repeat

_SECONDS = 300


async def run() -> None:
    await repeat(_finish, _SECONDS)


async def _finish() -> None:
    for user_id in await database.read(erasure.pending_ids):
        while await database.run(erasure.erase_some, user_id):
            pass
    for guest_id in await database.read(guest_merge.pending_ids):
        next_step = partial(next, guest_merge.steps(guest_id), False)
        while await database.run(next_step):
            pass
