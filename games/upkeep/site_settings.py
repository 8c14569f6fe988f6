"""Keeps this server's copy of the operator's settings current, and applies it to open sockets."""

from typing import Any

from accounts.site import models as site
from games.runtime import database
from games.runtime.events import WAKE
from games.runtime.hub import publish_on_commit
from games.runtime.loops import repeat
from games.runtime.sockets.base import Close, open_sockets

SITE_TOPIC = "site"
# A change is announced at once. This is for when Redis has lost the announcement.
_SECONDS = 5


def announce_change(**signal: Any) -> None:
    publish_on_commit(SITE_TOPIC, WAKE)


async def run() -> None:
    await repeat(_apply, _SECONDS, wake_on=SITE_TOPIC)


async def _apply() -> None:
    chosen = await database.read(site.refresh)
    if chosen.guests_may_stay:
        return
    for socket in list(open_sockets):
        if socket.user.is_guest if socket.user else chosen.login_required:
            await socket.shut(Close.LOGGED_OUT)
