"""Processor time of each part of a site, for each thing done: `python -m tests.bench.costs`.

200 games are played on two loopback servers, each with one of every game's players. A third server
has no sockets.
"""

import asyncio
import contextlib
import random
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from tests.bench.load import CLOCK, allow_many_sockets, run
from tests.support.crowd import Pair, gather_some_at_a_time, seat_crowd
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.services import Postgres, Redis

GAMES, MOVES, EVERY = 200, 10, 2


def seconds_used(pid, with_children=False):
    process = psutil.Process(pid)
    if not with_children:
        return sum(process.cpu_times()[:2])
    return sum(sum(member.cpu_times()[:4]) for member in [process, *process.children()])


@contextlib.contextmanager
def warm_servers(folder, environments):
    """The engine's warm-up at start is no part of the load, so this waits until it is over."""
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(Server(folder, **variables)) for variables in environments]
        for server in servers:
            eventually(partial(_is_warm, server.process.pid), "the engine to load", seconds=300)
        yield servers


def _is_warm(pid):
    before = seconds_used(pid, with_children=True)
    time.sleep(1)
    asleep = all(c.status() == psutil.STATUS_SLEEPING for c in psutil.Process(pid).children())
    return asleep and seconds_used(pid, with_children=True) - before < 0.1


@contextlib.contextmanager
def costing(what, count, parts):
    def used():
        return {
            name: sum(seconds_used(pid, name == "PostgreSQL") for pid in pids)
            for name, pids in parts.items()
        }

    before = used()
    yield
    costs = [f"{name} {1000 * (now - before[name]) / count:.2f}" for name, now in used().items()]
    print(f"ms for {what}: {', '.join(costs)}", flush=True)


async def play(pair):
    """A fixed number of moves, so that the count holds on a machine that cannot keep the pace."""
    await asyncio.sleep(random.Random(pair.table).random() * EVERY)
    for _ in range(MOVES):
        await asyncio.gather(pair.move(), asyncio.sleep(EVERY))


async def measure(urls, tables, parts):
    with costing("opening a socket", 2 * GAMES, parts):
        pairs = await gather_some_at_a_time(Pair.connected(urls[0], t, urls[1]) for t in tables)
    with costing("starting a game", GAMES, parts):
        await gather_some_at_a_time(pair.start() for pair in pairs)
    with costing("a move", GAMES * MOVES, parts):
        await asyncio.gather(*map(play, pairs))
    with costing("a second with no moves", 10, parts):
        await asyncio.sleep(10)
    with costing("ending a game", GAMES, parts):
        await gather_some_at_a_time(pair.resign() for pair in pairs)
    for pair in pairs:
        await pair.close()


def main():
    allow_many_sockets()
    with contextlib.ExitStack() as stack:
        cluster, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = redis.environment_with(cluster)
        idle, *busy = stack.enter_context(warm_servers(folder, [services] * 3))
        tables, _ = seat_crowd(idle, GAMES, **CLOCK)
        parts = {
            "the players' servers": [server.process.pid for server in busy],
            "the third server": [idle.process.pid],
            "PostgreSQL": [cluster.pid],
            "Redis": [redis.process.pid],
        }
        run(measure([server.url for server in busy], tables, parts))


if __name__ == "__main__":
    main()
