"""Faults of a site with two servers. The two players of each duel begin on different ones."""

import contextlib
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.drills.club import SECONDS_A_MOVE, Club, longer_than_a_move_may_take
from tests.support.programs import eventually
from tests.support.server import two_servers
from tests.support.services import Postgres


@pytest.fixture(scope="module")
def own_cluster():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def pair(tmp_path_factory, engine, own_cluster, redis):
    with two_servers(tmp_path_factory, redis.environment_with(own_cluster)) as running:
        yield running


def test_redis_is_restarted(pair, redis):
    with Club(pair) as club:
        redis.crash()
        try:
            longer_than_a_move_may_take()
            club.audit()
            club.play_on()
        finally:
            redis.start()


def test_postgresql_is_restarted(pair, own_cluster):
    def list_games(server, seconds):
        with contextlib.suppress(httpx.TimeoutException):
            return httpx.get(f"{server.url}/api/v1/games/", timeout=seconds, trust_env=False)

    with Club(pair) as club, ThreadPoolExecutor(8) as threads:
        # Together, so that the pools hold many connections when these die.
        list(threads.map(list_games, pair * 8, [30] * 16))
        own_cluster.crash()
        try:
            eventually(lambda: club.errors["unavailable"], "a player to be told")
            longer_than_a_move_may_take()
        finally:
            own_cluster.start()
        # At once, when a server has yet to notice that the database is back.
        assert [page.status_code for page in threads.map(list_games, pair, [30] * 2)] == [200, 200]
        club.play_on()
        assert [list_games(server, 30).status_code for server in pair] == [200, 200]


def test_one_server_is_killed_and_the_other_is_stopped(pair):
    with Club(pair) as club:
        for server, how in zip(pair, (signal.SIGKILL, signal.SIGTERM), strict=True):
            club.keep_away(SECONDS_A_MOVE + 2)
            server.stop(how)
            server.start()
            club.play_on(["duel"])
