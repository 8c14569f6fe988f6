import asyncio
import sys

import psycopg

from tests.storage.test_backups import contents, play_on, refusal, succeed
from tests.support.crowd import Pair, seat_crowd
from tests.support.server import Server, two_servers
from tests.support.services import Redis, pgbouncer

COUNTING_CURSORS = """
from django.db import connection
from gomoku_site import cli
from gomoku_site.storage import archive
write_rows = archive.write_rows
def watched(rows):
    for row in rows:
        count = connection.connection.execute("SELECT count(*) FROM pg_cursors WHERE name != ''")
        assert count.fetchone() == (1,), "the whole table was fetched at once"
        yield row
archive.write_rows = lambda file, label, rows: write_rows(file, label, watched(rows))
cli.main()
"""


async def begin(site, table):
    pair = await Pair.connected(site.url, table)
    await pair.start()
    await pair.move()
    await pair.close()


def test_a_site_is_served_backed_up_and_restored_through_a_pooler(new_database, tmp_path_factory):
    direct, file = new_database(), tmp_path_factory.mktemp("backup") / "site.zip"
    # So few sessions that a server which waited for its turn in one would starve the migration.
    with pgbouncer(direct, sessions=2) as pooled, Redis() as redis:
        settings = {"DATABASE_URL": pooled, "REDIS_URL": redis.url, "GOMOKU_SECRET_KEY": "k" * 50}
        with two_servers(tmp_path_factory, settings) as (first, second):
            with psycopg.connect(direct) as database:
                held = database.execute("SELECT pid FROM pg_locks WHERE locktype = 'advisory'")
                assert held.fetchall() == []
            [table], _ = seat_crowd(first, 1)
            asyncio.run(begin(first, table))
            assert len(asyncio.run(play_on(second, table))["moves"]) == 4

            watched = Server(first.folder, **settings)
            watched.command = (sys.executable, "-c", COUNTING_CURSORS)
            succeed(watched, "backup", file)
            assert len(contents(file)["games.move"]["rows"]) == 4
            assert "Stop it first" in refusal(first, "restore", file, "--overwrite")
            assert "Traceback" not in first.log + second.log

        # The pooler's sessions still bear the stopped servers' name.
        succeed(first, "restore", file, "--overwrite")
        with first:
            assert len(asyncio.run(play_on(first, table))["moves"]) == 5
