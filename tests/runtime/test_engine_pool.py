import asyncio
import contextlib

from games.engine.player import Turn
from games.rules.position import Position
from games.runtime.engine_pool import EnginePool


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


def test_an_analysis_gives_way_only_when_live_turns_need_its_process(engine):
    async def scenario(pool):
        position = Position("freestyle", 15, ("h8", "i9"))
        turn = Turn("freestyle", 15, "free", [], level=1, seconds=1)
        beside_one = await asyncio.gather(pool.analyse("lines", position), pool.think(turn))
        beside_two = await asyncio.gather(
            pool.analyse("lines", position), pool.think(turn), pool.think(turn)
        )
        return beside_one[0], beside_two[0]

    with contextlib.closing(EnginePool()) as pool:
        pool.size = 2
        finished, interrupted = asyncio.run(scenario(pool))
    assert (len(finished["lines"]), interrupted) == (3, None)


def test_analysis_leaves_a_process_to_live_games_and_takes_none_that_they_use():
    pool = EnginePool()
    pool.size, pool.compiled, free = 3, True, []
    for turns in range(5):
        pool.busy = turns
        free.append(pool.free_for_analysis)
    assert free == [2, 2, 1, 0, 0]
