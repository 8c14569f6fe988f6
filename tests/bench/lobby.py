"""What each server reads again and again, as games grow: `python -m tests.bench.lobby`.

It gives processor time, of a server and of PostgreSQL, at 1,000 and 50,000 games.
"""

import tempfile
import time
from pathlib import Path

import psutil

from tests.support.server import Server
from tests.support.services import Postgres

SIZES, TIMES = (1_000, 50_000), 20


def measure(size):
    """Runs in a site's own shell."""
    from django.db import connection

    from games.lobby.queries import listing
    from games.upkeep import abandoned

    with connection.cursor() as cursor:
        # So that one process does all of a query's work.
        cursor.execute("SET max_parallel_workers_per_gather = 0")
        cursor.execute("ANALYZE")
    backend = psutil.Process(connection.connection.info.backend_pid)

    def cost(query):
        query()
        before = time.process_time(), sum(backend.cpu_times()[:2])
        for _ in range(TIMES):
            query()
        after = time.process_time(), sum(backend.cpu_times()[:2])
        ours, theirs = (1000 * (b - a) / TIMES for a, b in zip(before, after, strict=True))
        return f"server {ours:.1f}, PostgreSQL {theirs:.1f}"

    people = listing.roster()
    for what, query in {
        "the lobby": lambda: (listing.shown_tables(), listing.online(people)),
        "counting who is online": listing.roster,
        "looking for abandoned seats": abandoned.plan,
    }.items():
        print(f"ms for {what} at {size} games: {cost(query)}")


def main():
    with Postgres() as cluster, tempfile.TemporaryDirectory() as folder:
        for size in SIZES:
            site = Server(Path(folder), DATABASE_URL=cluster.migrated_database())
            for _ in range(0, size, 10_000):
                count = min(size, 10_000)
                site.shell(f"from tests.support.large_site import *; add_live_games({count})")
            print(site.shell(f"from tests.bench.lobby import measure; measure({size})"), flush=True)


if __name__ == "__main__":
    main()
