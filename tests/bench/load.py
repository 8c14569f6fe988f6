"""The site under load, beside two baselines: `python -m tests.bench.load [MEASURE...]`.

Everything runs on loopback, for a fixed time, on servers that this starts and stops.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import multiprocessing
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.support.crowd import Pair, gather_some_at_a_time, open_socket, seat_crowd
from tests.support.programs import eventually, free_port, listens
from tests.support.server import Server
from tests.support.services import Redis, postgres

CLOCK = {"clock_initial": 600, "clock_increment": 5}
LONGEST_SECONDS = 300
# Black makes five with the 29th move.
SHORT_GAME = (
    "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 a4 b4 c4 d4 e4 f4 g4 h4 i4 j4 d8 d10 e8 e10 f8 f10 g8 g10 h8"
)


class Target(NamedTuple):
    url: str
    pid: int
    tables: list
    onlookers: list
    server: Server | None = None


@contextlib.contextmanager
def started(name, games, onlookers=0, **environment):
    with tempfile.TemporaryDirectory() as folder:
        if name == "site":
            with Server(Path(folder), **environment) as server:
                crowd = seat_crowd(server, games, onlookers, **CLOCK)
                # The engine's warm-up at start is no part of the load.
                eventually(lambda: psutil.cpu_percent(0.5) < 25, "a quiet machine", 120)
                yield Target(server.url, server.process.pid, *crowd, server)
            return
        port = free_port()
        command = [
            "-m",
            "daphne",
            "-v0",
            "-p",
            str(port),
            f"tests.bench.baselines.{name}:application",
        ]
        variables = {**os.environ, "GOMOKU_DATA_DIR": folder, **environment}
        with subprocess.Popen([sys.executable, *command], env=variables) as process:
            try:
                eventually(lambda: listens(port), name)
                tables = [{"id": f"t{n}", "sessions": ["", ""]} for n in range(games)]
                yield Target(f"http://127.0.0.1:{port}", process.pid, tables, [])
            finally:
                process.kill()


def run(job):
    return asyncio.run(asyncio.wait_for(job, LONGEST_SECONDS))


async def connect_all(target):
    return await gather_some_at_a_time(Pair.connected(target.url, table) for table in target.tables)


async def play(target, seconds, every=0.0):
    """Returns the pairs, the moves a second, and the percentiles of the delay in ms."""
    pairs = await connect_all(target)
    await gather_some_at_a_time(pair.start() for pair in pairs)
    gc.collect()
    gc.freeze()
    began = time.perf_counter()
    await asyncio.gather(*(pair.play(seconds, every) for pair in pairs))
    took = time.perf_counter() - began
    for pair in pairs:
        await pair.close()
    delays = [delay * 1000 for pair in pairs for delay in pair.delays]
    return pairs, len(delays) / took, [0, *statistics.quantiles(delays, n=100)]


@contextlib.contextmanager
def watching(url, sessions):
    """Onlookers read in a process of their own, so that they do not delay the players' reading."""
    context = multiprocessing.get_context("spawn")
    ready, received = context.Event(), context.RawValue("q", 0)
    process = context.Process(target=_watch, args=(url, sessions, ready, received))
    process.start()
    try:
        assert ready.wait(LONGEST_SECONDS)
        yield received
    finally:
        process.kill()
        process.join()


def _watch(url, sessions, ready, received):
    async def enter(session):
        socket = await open_socket(url, session)
        await socket.recv()
        return socket

    async def read(socket):
        async for _ in socket:
            received.value += 1

    async def watch():
        sockets = await gather_some_at_a_time(map(enter, sessions))
        ready.set()
        await asyncio.gather(*map(read, sockets))

    run(watch())


def compare(what, figures):
    (name, ours), (baseline, theirs) = figures.items()
    print(
        f"{what}: {name} {ours:.1f}, {baseline} {theirs:.1f}, ratio {ours / theirs:.2f}", flush=True
    )


def throughput(label="SQLite", **services):
    figures = {}
    for name in ("site", "textbook"):
        with started(name, 200, **services) as target:
            figures[name] = run(play(target, seconds=10))[1]
    compare(f"Moves a second, 200 games flat out, {label}", figures)


async def play_whole_games(target, seconds):
    """Rematch after rematch. Returns the moves a second."""

    async def go_on(pair):
        moves = 0
        while time.perf_counter() < began + seconds:
            pair.script, pair.played = SHORT_GAME.split(), 0
            await pair.start()
            while pair.played < len(pair.script):
                await pair.move()
            moves += pair.played
            pair.sockets.reverse()
        return moves

    pairs, began = await connect_all(target), time.perf_counter()
    return sum(await asyncio.gather(*map(go_on, pairs))) / (time.perf_counter() - began)


def whole_games():
    with started("site", 200) as site:
        ours = run(play_whole_games(site, seconds=15))
    with started("textbook", 200) as textbook:
        theirs = run(play(textbook, seconds=10))[1]
    compare("Moves a second, with games that begin and end", {"site": ours, "textbook": theirs})


def postgresql():
    with postgres() as database, Redis() as redis:
        throughput("PostgreSQL and Redis", DATABASE_URL=str(database), REDIS_URL=redis.url)


def latency():
    figures = {}
    for name in ("site", "relay"):
        with started(name, 200) as target:
            figures[name] = run(play(target, seconds=16, every=2))[2][50]
    compare("Median ms to the opponent, 200 games at a move every 2 s", figures)


def crowd():
    with started("site", 1000, onlookers=200) as target:
        with watching(f"{target.url}/ws/lobby/", target.onlookers):
            pairs, rate, delays = run(play(target, seconds=30, every=2))
        query = "print(json.dumps(dict(Game.objects.values_list('table', 'line'))))"
        stored = json.loads(target.server.shell(f"import json; {query}"))
    wrong = sum(stored[pair.table].split() != pair.script[: pair.played] for pair in pairs)
    print(
        f"1,000 games and 200 in the lobby: {rate:.0f} of 500 moves a second, "
        f"median {delays[50]:.1f} ms, p99 {delays[99]:.0f} ms, {wrong} games stored differently",
        flush=True,
    )


def memory():
    async def growth(target):
        first, rest = target.tables[:100], target.tables[100:]
        kept = await connect_all(target._replace(tables=first))
        before = psutil.Process(target.pid).memory_info().rss
        kept += await connect_all(target._replace(tables=rest))
        # Long enough for a heartbeat.
        await asyncio.sleep(6)
        after = psutil.Process(target.pid).memory_info().rss
        for pair in kept:
            await pair.close()
        return (after - before) / 1024 / (2 * len(rest))

    figures = {}
    for name in ("site", "relay"):
        with started(name, 1100) as target:
            figures[name] = run(growth(target))
    compare("KiB for an idle socket", figures)


def spectators():
    figures = {}
    with started("site", 2, onlookers=500) as target:
        for table, sessions in zip(target.tables, (target.onlookers, []), strict=True):
            with watching(f"{target.url}/ws/tables/{table['id']}/", sessions) as received:
                alone = target._replace(tables=[table])
                (pair,), _, delays = run(play(alone, seconds=20, every=0.25))
                assert received.value >= len(sessions) * len(pair.delays)
            figures[f"{len(sessions)} watching"] = delays[50]
    compare("Median ms to the opponent at one table", figures)


def allow_many_sockets():
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 16_384), hard))


def main():
    every = throughput, whole_games, latency, crowd, memory, postgresql, spectators
    measures = {measure.__name__: measure for measure in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="|".join(measures))
    allow_many_sockets()
    for name in parser.parse_args().measures or measures:
        measures[name]()


if __name__ == "__main__":
    main()
