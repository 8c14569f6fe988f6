"""Two `gomoku serve` processes on one PostgreSQL and one Redis."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.consumers.races import race_for_a_seat, race_for_a_turn, seek_all_at_once
from tests.support.clients import Duel, Visitor
from tests.support.server import Server
from tests.support.services import Redis, postgres
from tests.support.tables import BLACK_WINS


@pytest.fixture(scope="module")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def servers(tmp_path_factory, redis):
    with postgres() as database:
        shared = {"DATABASE_URL": database, "REDIS_URL": redis.url, "GOMOKU_SECRET_KEY": "k" * 50}
        pair = [Server(tmp_path_factory.mktemp("node"), **shared) for _ in range(2)]
        try:
            # Together, on an empty database, as a deployment would start them.
            with ThreadPoolExecutor() as threads:
                list(threads.map(Server.start, pair))
            yield pair
        finally:
            for server in pair:
                server.kill()
        assert "Traceback" not in pair[0].log + pair[1].log


def test_players_on_different_servers_play_chat_and_see_each_other(servers):
    duel = Duel(*servers)
    duel.white.send("chat", text="hello")
    duel.black.expect("chat", text="hello")
    lobby = Visitor(servers[0]).socket("/ws/lobby/")
    lobby.expect("online", lambda online: duel.people[1].name in str(online))
    assert duel.play(BLACK_WINS)["result"]["winner"] == "black"
    assert duel.people[0].get(f"players/{duel.people[0].name}/stats/")["wins"] == 1


@pytest.mark.parametrize("race", [race_for_a_seat, race_for_a_turn])
def test_exactly_one_request_wins(servers, race):
    for _ in range(3):
        race(servers)


def test_two_workers_flag_a_game_once(servers):
    duel = Duel(*servers, clock={"initial": 2})
    duel.both_see(lambda game: game["result"] and game["result"]["reason"] == "timeout")
    assert duel.people[0].get(f"players/{duel.people[0].name}/stats/")["games"] == 1


def test_a_nul_in_a_name_is_just_an_unknown_player(servers):
    assert Visitor(servers[0]).http.get("/players/a%00b/").status_code == 404


def test_two_workers_pair_nobody_twice(servers):
    seek_all_at_once(servers, 60)
