"""The pages' pool of connections, when PostgreSQL drops them or takes no new ones."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import dj_database_url
import psycopg
import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from games.runtime.backends.postgresql.base import DatabaseWrapper
from tests.support.programs import eventually

SIZE = 13


class Database:
    def __init__(self, url, seconds):
        cluster, _, self.name = url.rpartition("/")
        self.admin = psycopg.connect(f"{cluster}/postgres", autocommit=True)
        pool = {"min_size": SIZE, "timeout": seconds}
        settings = {"default": {**dj_database_url.parse(url), "OPTIONS": {"pool": pool}}}
        self.settings, self.alias = ConnectionHandler(settings).settings["default"], uuid.uuid4()

    def connection(self):
        return DatabaseWrapper(self.settings, self.alias)

    def ask(self):
        with closing(self.connection()) as connection, connection.cursor() as cursor:
            return cursor.execute("SELECT 1").fetchone()

    def drop_connections(self):
        query = "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = %s"
        return len(self.admin.execute(query, [self.name]).fetchall())

    def allow_connections(self, allowed):
        self.admin.execute(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS {allowed}")

    def close(self):
        self.connection().close_pool()
        self.admin.close()


@pytest.fixture
def database(request, new_database, django_db_blocker):
    seconds = getattr(request, "param", 30)
    with django_db_blocker.unblock(), closing(Database(new_database(), seconds)) as made:
        yield made


def test_a_crowd_is_answered_though_every_connection_in_the_pool_has_died(database):
    database.connection().pool.open(wait=True)
    assert database.drop_connections() == SIZE
    with ThreadPoolExecutor(8) as threads:
        asked = [threads.submit(database.ask) for _ in range(24)]
    assert [answer.result() for answer in asked] == [(1,)] * 24


def test_a_page_that_waits_in_a_pool_is_moved_to_the_next_one(database):
    database.allow_connections(False)
    pool = database.connection().pool
    with ThreadPoolExecutor(1) as threads:
        asked = threads.submit(database.ask)
        eventually(lambda: pool.get_stats()["requests_waiting"], "the page to wait")
        database.connection().close_pool()
        eventually(
            lambda: asked.done() or database.connection().pool.get_stats()["requests_waiting"],
            "the page to wait again",
        )
        database.allow_connections(True)
        assert asked.result() == (1,)


@pytest.mark.parametrize("database", [0.2], indirect=True)
def test_a_page_waits_only_once_for_a_database_that_stays_away(database):
    database.allow_connections(False)
    with pytest.raises(OperationalError, match="couldn't get a connection"):
        database.ask()
    assert database.connection().pool.get_stats()["requests_num"] == 1
