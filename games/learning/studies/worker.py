from games.learning.studies import clearing
from games.runtime import database
from games.runtime.loops import repeat

_SECONDS = 60


async def run() -> None:
    await repeat(_clear, _SECONDS)


async def _clear() -> None:
    await database.run_in_pieces(clearing.plan)
