"""Finishes the deletions, bans and guests' merges that a crash or an outage cut short."""

from functools import partial

from games.community.guests import merging
from games.community.privacy import erasure
from games.runtime import database
from games.runtime.loops import repeat

_SECONDS = 300


async def run() -> None:
    await repeat(_finish, _SECONDS)


async def _finish() -> None:
    for user_id in await database.read(erasure.pending_ids):
        while await database.run(erasure.erase_some, user_id):
            pass
    for guest_id in await database.read(merging.pending_ids):
        next_step = partial(next, merging.steps(guest_id), False)
        while await database.run(next_step):
            pass
