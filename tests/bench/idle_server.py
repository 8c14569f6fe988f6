"""An idle server beside two whose load grows tenfold: `python -m tests.bench.idle_server`.

Three loopback servers share PostgreSQL and Redis. The two players of each game are on different
busy ones. The third is measured with no sockets, and with one person who watches the lobby.
"""

import asyncio
import contextlib
import socketserver
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from socket import create_connection

from tests.bench.costs import seconds_used, warm_servers
from tests.bench.load import CLOCK, allow_many_sockets, run
from tests.support.crowd import Pair, gather_some_at_a_time, open_socket, seat_crowd
from tests.support.services import GROUP, Postgres, Redis

GAMES, SECONDS, EVERY = (10, 100), 20, 4
# So that the lobby's lists are full under both loads.
QUIET_GAMES = 300


@contextlib.contextmanager
def counting_proxy(redis):
    """Stands before Redis. Yields its URL, and a count of the messages that it passes on."""
    heard = Counter()

    def copy(source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(2**16):
                target.sendall(data)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with create_connection(("127.0.0.1", redis.port)) as line, contextlib.suppress(OSError):
                threading.Thread(target=copy, args=(self.request, line), daemon=True).start()
                recent = [b"", b""]
                for text in line.makefile("rb"):
                    self.request.sendall(text)
                    # A delivery is the word, the length of the channel's name, and that name.
                    if recent[0] == b"message\r\n":
                        name = text.decode().strip()
                        heard["pings" if name == f"{GROUP}pings" else "events"] += GROUP in name
                    recent = [recent[1], text]

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"redis://127.0.0.1:{proxy.server_address[1]}/0", heard
        proxy.shutdown()


async def measure(idle, busy, tables, onlooker, heard):
    pairs, figures = [], {games: {} for games in GAMES}

    def totals():
        return {
            "moves": sum(pair.played for pair in pairs),
            "ms of the busy servers": 1000 * sum(seconds_used(s.process.pid) for s in busy),
            "ms of the idle server": 1000 * seconds_used(idle.process.pid),
            "pings that it hears": heard["pings"],
            "events that it hears": heard["events"],
        }

    async def begin(table):
        pair = await Pair.connected(busy[0].url, table, second_url=busy[1].url)
        await pair.start()
        return pair

    async def rates(case):
        before, began = totals(), time.monotonic()
        await asyncio.gather(asyncio.sleep(SECONDS), *(p.play(SECONDS, EVERY) for p in pairs))
        took = time.monotonic() - began
        return {f"{case}, {what}": (now - before[what]) / took for what, now in totals().items()}

    for games in GAMES:
        pairs += await gather_some_at_a_time(map(begin, tables[len(pairs) : games]), at_once=10)
        figures[games] |= await rates("No sockets")
        async with await open_socket(f"{idle.url}/ws/lobby/", onlooker) as lobby:
            await lobby.recv()
            figures[games] |= await rates("A watcher")
    print(f"A second, at {GAMES[0]} games and at {GAMES[1]}:")
    for what, few in figures[GAMES[0]].items():
        many = figures[GAMES[1]][what]
        print(f"{what}: {few:.1f}, {many:.1f}" + (f", ratio {many / few:.2f}" if few else ""))
    for pair in pairs:
        await pair.close()


def main():
    allow_many_sockets()
    with contextlib.ExitStack() as stack:
        cluster, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        services = redis.environment_with(cluster)
        url, heard = stack.enter_context(counting_proxy(redis))
        environments = [{**services, "REDIS_URL": url}, services, services]
        idle, *busy = stack.enter_context(warm_servers(folder, environments))
        idle.shell(f"from tests.support.large_site import *; add_live_games({QUIET_GAMES})")
        tables, onlookers = seat_crowd(idle, GAMES[1], 1, **CLOCK)
        run(measure(idle, busy, tables, onlookers[0], heard))


if __name__ == "__main__":
    main()
