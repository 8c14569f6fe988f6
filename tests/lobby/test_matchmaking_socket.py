import pytest

from tests.support.clients import Visitor
from tests.support.races import seek_all_at_once


def in_lobby(server):
    person = Visitor(server).register()
    socket = person.socket("/ws/lobby/?feed=0")
    socket.expect("pending")
    return person, socket


def test_200_simultaneous_seeks_give_100_games(server):
    seek_all_at_once([server], 200)


def test_a_challenge_reaches_the_other_and_becomes_a_game(server):
    (ann, anns), (bob, bobs) = in_lobby(server), in_lobby(server)
    anns.send("challenge", to=bob.name, colour="white", rule="renju", clock={"initial": 60})
    (challenge,) = bobs.expect("pending", lambda pending: pending["challenges"])["challenges"]
    bobs.send("answer_challenge", challenge=challenge["id"], accept=True)
    table = anns.expect("matched")["table"]
    bobs.expect("pending", playing=table, challenges=[])
    game = ann.join(table).expect("game")
    assert (game["white"], game["to_act"], game["clocks"]["white"]) == (ann.name, bob.name, 60)


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"rule": "renju", "size": 19}, "renju_size"),
        ({"rule": "caro", "opening": "soosyrv8"}, "renju_opening"),
        ({"size": 20, "opening": "pro"}, "no_centre"),
        ({"clock": {"initial": -1}}, "bad_clock"),
        ({"clock": {"initial": "long"}}, "invalid"),
        ({"opening": "sicilian"}, "invalid"),
    ],
)
def test_bad_settings_get_one_reason_on_the_socket_and_in_the_api(server, settings, code):
    ann, socket = in_lobby(server)
    assert ann.post("tables/", settings).json()["code"] == code
    for kind in ("seek", "challenge"):
        socket.send(kind, to="anyone", **settings)
        socket.expect("error", code=code)
