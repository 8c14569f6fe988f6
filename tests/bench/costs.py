"""Processor time of each part of a site, for each thing done: `python -m tests.bench.costs`.

500 games are played on one of two loopback servers. The other only hears of them through Redis.
"""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import psutil

from tests.bench.load import allow_many_sockets, connect_all, run, started
from tests.support.crowd import gather_some_at_a_time
from tests.support.server import Server
from tests.support.services import Postgres, Redis

GAMES, SECONDS, EVERY = 500, 20, 2


def seconds_used(pid, with_children):
    process = psutil.Process(pid)
    if not with_children:
        return sum(process.cpu_times()[:2])
    return sum(sum(member.cpu_times()[:4]) for member in [process, *process.children()])


@contextlib.contextmanager
def costing(what, count, parts):
    def used():
        return {name: seconds_used(pid, name == "PostgreSQL") for name, pid in parts.items()}

    before = used()
    yield
    costs = [f"{name} {1000 * (now - before[name]) / count:.2f}" for name, now in used().items()]
    print(f"ms for {what}: {', '.join(costs)}", flush=True)


async def measure(target, parts):
    with costing("opening a socket", 2 * GAMES, parts):
        pairs = await connect_all(target)
    with costing("starting a game", GAMES, parts):
        await gather_some_at_a_time(pair.start() for pair in pairs)
    with costing("a move", GAMES * SECONDS / EVERY, parts):
        await asyncio.gather(*(pair.play(SECONDS, EVERY) for pair in pairs))
    with costing("a second with no moves", 10, parts):
        await asyncio.sleep(10)
    with costing("ending a game", GAMES, parts):
        await gather_some_at_a_time(pair.resign() for pair in pairs)
    for pair in pairs:
        await pair.close()


def main():
    allow_many_sockets()
    with Postgres() as cluster, Redis() as redis, tempfile.TemporaryDirectory() as folder:
        services = redis.environment_with(cluster)
        with Server(Path(folder), **services) as other, started("site", GAMES, **services) as site:
            parts = {
                "server": site.pid,
                "other server": other.process.pid,
                "PostgreSQL": cluster.pid,
                "Redis": redis.process.pid,
            }
            run(measure(site, parts))


if __name__ == "__main__":
    main()
