import logging

from games.lobby.commands.seeks import match_seeks
from games.lobby.queries.pending import seeks_to_match
from games.runtime import database
from games.runtime.hub import PAIRING_TOPIC
from games.runtime.loops import repeat
from games.runtime.refusals import RefusedError

logger = logging.getLogger(__name__)

_SCAN_SECONDS = 1


async def run() -> None:
    await repeat(_pair, _SCAN_SECONDS, wake_on=PAIRING_TOPIC)


async def _pair() -> None:
    # A transaction for each pair, so that moves get their turn at the database in between.
    for first, second in await database.read(seeks_to_match):
        try:
            await database.run(match_seeks, first, second)
        except RefusedError as refusal:
            logger.info("A pairing waits for the next scan: %s", refusal.code)
