"""Two `gomoku serve` processes on one PostgreSQL and one Redis."""

import signal

import pytest
from redis import Redis

from tests.support.calls import signal_only_between_the_two_ends
from tests.support.clients import Duel, Program, Visitor
from tests.support.programs import eventually
from tests.support.races import race_for_a_seat, race_for_a_turn, seek_all_at_once
from tests.support.services import GROUP
from tests.support.tables import BLACK_WINS


def test_players_on_different_servers_play_chat_and_see_each_other(servers):
    duel = Duel(*servers)
    duel.white.send("chat", text="hello")
    duel.black.expect("chat", text="hello")
    lobby = Visitor(servers[0]).socket("/ws/lobby/")
    lobby.expect("online", lambda online: duel.people[1].name in str(online))
    assert duel.play(BLACK_WINS)["result"]["winner"] == "black"
    assert duel.people[0].get(f"players/{duel.people[0].name}/stats/")["wins"] == 1


def subscribers(redis, topic):
    with Redis.from_url(redis.url) as client:
        return client.pubsub_numsub(GROUP + topic)[0][1]


def test_a_server_subscribes_only_while_it_has_sockets(servers, redis):
    ann = Visitor(servers[0]).register()
    table = ann.make_table()
    event = ann.post("tournaments/", {"name": "Open", "system": "swiss"}).json()["id"]
    for topic, path, greeting in (
        (f"table:{table}", f"/ws/tables/{table}/", "table"),
        (f"tournament:{event}", f"/ws/tournaments/{event}/", "progress"),
    ):
        sockets = []
        for count, server in enumerate(servers):
            assert subscribers(redis, topic) == count
            sockets.append(ann.socket(path, server))
            sockets[-1].expect(greeting)
            eventually(lambda topic=topic, count=count: subscribers(redis, topic) == count + 1)
        for socket in sockets:
            socket.close()
        eventually(lambda topic=topic: not subscribers(redis, topic), "the subscriptions to end")
    for wake in ("deadline", "computer", "pairing", "jobs", "mail", "tournaments"):
        assert subscribers(redis, wake) == 0


@pytest.mark.parametrize("fault", ["restart", "hang"])
def test_moves_chat_and_studies_arrive_once_through_a_fault_of_redis(servers, redis, fault):
    duel = Duel(servers[0])
    ann = duel.people[0]

    def say(text):
        duel.black.send("chat", text=text)
        duel.black.expect("chat", text=text)

    # The second server has no socket here yet, and so does not hear this.
    say("before")
    chapter = ann.submit("/studies/new/", name="Lines").headers["Location"]
    study = ann.socket(f"/ws{chapter.partition('#')[0]}", servers[1])
    version = study.expect("study")["version"]
    watchers = [Visitor(servers[1]).join(duel.table)]
    redis.process.send_signal(signal.SIGKILL if fault == "restart" else signal.SIGSTOP)
    try:
        watchers.append(Visitor(servers[1]).join(duel.table))
        duel.play("h8")
        say("during")
        ann.submit(f"{chapter.replace('#', 'chapters/')}/0/", "/", action="add", point="h8")
        for watcher in watchers:
            watcher.expect("chat", text="during")
    finally:
        if fault == "restart":
            redis.crash()
            redis.start()
        else:
            redis.process.send_signal(signal.SIGCONT)
    eventually(lambda: subscribers(redis, f"table:{duel.table}") == 2, "both to subscribe again")
    duel.play("h9")
    say("after")
    for watcher in watchers:
        watcher.expect("chat", text="after")
        if watcher.latest["game"]["moves"] != ["h8", "h9"]:
            watcher.expect("game", moves=["h8", "h9"])
        said = [m["text"] for m in watcher.seen if m["type"] == "chat" and not m["notice"]]
        assert said == ["before", "during", "after"]
    study.expect("study", version=version + 1)


@pytest.mark.parametrize("race", [race_for_a_seat, race_for_a_turn])
def test_exactly_one_request_wins(servers, race):
    for _ in range(3):
        race(servers)


def test_two_workers_flag_a_game_once(servers):
    duel = Duel(*servers, clock={"initial": 600, "per_move": 5})
    duel.play("h8 h9")
    duel.both_see(lambda game: game["result"] and game["result"]["reason"] == "timeout")
    assert duel.people[0].get(f"players/{duel.people[0].name}/stats/")["games"] == 1


def test_a_nul_in_a_name_is_just_an_unknown_player(servers):
    assert Visitor(servers[0]).http.get("/players/a%00b/").status_code == 404


def test_two_workers_pair_nobody_twice(servers):
    seek_all_at_once(servers, 30)


def test_a_call_is_signalled_across_two_servers(servers):
    signal_only_between_the_two_ends(*servers)


def test_two_workers_play_each_of_the_computers_turns_once(servers):
    ann = Visitor(servers[0]).register()
    table = ann.make_table(computer={"seat": "black", "level": 1})
    tabs = [ann.join(table, server=server) for server in servers]
    tabs[0].send("sit", seat="white")
    tabs[0].send("ready")
    for turn, point in enumerate(["a1", "o1", "a15", "o15"]):
        for tab in tabs:
            game = tab.expect("game", to_act=ann.name, turn_id=2 * turn + 2)
        assert len(game["moves"]) == 2 * turn + 1
        tabs[turn % 2].move(point)


def test_limits_count_what_was_done_on_either_server(servers):
    ann = Visitor(servers[0]).register()
    lobbies = [ann.socket("/ws/lobby/", server) for server in servers]
    for lobby in lobbies:
        lobby.expect("online")
    for line in range(5):
        lobbies[line % 2].send("chat", text=f"{ann.name} {line}")
        lobbies[1].expect("chat", text=f"{ann.name} {line}")
    lobbies[1].send("chat", text="one too many")
    lobbies[1].expect("error", code="chat_too_fast")

    token = ann.make_token()
    programs = [Program(server, token) for server in servers]
    export = f"/api/v1/players/{ann.name}/export/"
    answers = [programs[n % 2].http.get(export).status_code for n in range(32)]
    assert answers == [200] * 30 + [429] * 2
