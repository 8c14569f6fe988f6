import asyncio
import contextlib

from games.engine.player import Turn
from games.pool import EnginePool


def test_a_cancelled_search_frees_its_process(engine):
    async def scenario(pool):
        endless = Turn("freestyle", 15, "free", ["h8", "i9", "f6"], level=8, seconds=3600)
        quick = Turn("freestyle", 15, "free", [], level=1, seconds=1)
        # They run in order, so once a later turn is answered, the endless one has been handed out.
        search = asyncio.create_task(pool.think(endless))
        await asyncio.create_task(pool.think(quick))
        search.cancel()
        # With the first process still searching, this would have both of them for an hour.
        replacement = asyncio.create_task(pool.think(endless))
        answer = await asyncio.wait_for(asyncio.create_task(pool.think(quick)), 120)
        replacement.cancel()
        return str(answer)

    with contextlib.closing(EnginePool()) as pool:
        pool.size = 2
        assert asyncio.run(scenario(pool)) == "h8"
