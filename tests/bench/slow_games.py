"""What 20,000 waiting games cost: `python -m tests.bench.slow_games [sqlite] [postgresql]`.

One server is measured without them and then with them, while someone has the lobby open.
"""

import contextlib
import sys
import time

import psutil

from tests.bench.costs import seconds_used
from tests.bench.load import CLOCK, allow_many_sockets, play, run, started, watching
from tests.support.crowd import seat_crowd
from tests.support.mail import smtp_server
from tests.support.programs import eventually
from tests.support.services import Postgres, Redis

WAITING, PLAYERS, LIVE_GAMES = 20_000, 2_000, 200
IDLE_SECONDS, PLAY_SECONDS = 60, 20


def figures(site, processes):
    lobby = site.url.replace("http", "ws") + "/ws/lobby/"

    def used():
        return sum(seconds_used(pid, is_database) for pid, is_database in processes)

    with watching(lobby, site.onlookers):
        before = used()
        time.sleep(IDLE_SECONDS)
        share = (used() - before) / IDLE_SECONDS
    tables, _ = seat_crowd(site.server, LIVE_GAMES, **CLOCK)
    _, _, delays = run(play(site._replace(tables=tables), PLAY_SECONDS, every=2))
    # Or they would still be there for the next measure.
    site.server.shell("from tests.support.seeding import end_live_games; end_live_games()")
    return 100 * share, delays[50], delays[99]


def measure(database):
    with contextlib.ExitStack() as stack:
        services, processes = {}, []
        if database == "postgresql":
            cluster = stack.enter_context(Postgres())
            services = stack.enter_context(Redis()).environment_with(cluster)
            processes.append((cluster.pid, True))
        # No mail falls due, but the server looks for some.
        services["GOMOKU_SMTP_URL"] = f"smtp://{stack.enter_context(smtp_server()).address}"
        site = stack.enter_context(started("site", 0, onlookers=1, **services))
        processes.append((site.pid, False))
        without = figures(site, processes)
        code = f"from tests.support.seeding import seed_slow; seed_slow({WAITING}, {PLAYERS})"
        site.server.shell(code)
        eventually(lambda: psutil.cpu_percent(0.5) < 25, "a quiet machine", 120)
        among = figures(site, processes)
        names = "idle, % of a core", "median move, ms", "p99, ms"
        for name, plain, loaded in zip(names, without, among, strict=True):
            print(
                f"{database}, {name}: {plain:.1f} without, {loaded:.1f} with, {loaded / plain:.2f}"
            )


if __name__ == "__main__":
    allow_many_sockets()
    for name in sys.argv[1:] or ["sqlite", "postgresql"]:
        measure(name)
