import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import PASSWORD, Duel, Visitor

BAD_MESSAGES = [
    ("{", "bad_json"),
    ("", "bad_json"),
    ("[]", "bad_json"),
    ("7", "bad_json"),
    ("[" * 5000, "bad_json"),
    (b"\x00\x01", "bad_json"),
    ('{"type": "chat", "text": "\\ud800"}', "bad_json"),
    ({}, "unknown_type"),
    ({"type": "websocket.disconnect"}, "unknown_type"),
    ({"type": ["move"]}, "unknown_type"),
    ({"type": "move", "point": "a1"}, "invalid"),
    ({"type": "move", "point": 5, "turn_id": 3}, "invalid"),
    ({"type": "move", "point": "a1", "turn_id": "3"}, "invalid"),
    ({"type": "move", "point": "a1", "turn_id": True}, "invalid"),
    ({"type": "move", "point": "a1", "turn_id": 1}, "stale_turn"),
    ({"type": "move", "point": "a1", "turn_id": 10**30}, "stale_turn"),
    ({"type": "move", "point": "h8", "turn_id": 3}, "occupied"),
    ({"type": "move", "point": "q1", "turn_id": 3}, "off_board"),
    ({"type": "move", "point": "\0", "turn_id": 3}, "bad_point"),
    ({"type": "sit", "seat": "red"}, "invalid"),
    ({"type": "sit", "seat": "white"}, "seat_taken"),
    ({"type": "ready"}, "game_in_progress"),
    ({"type": "offer", "kind": "win"}, "invalid"),
    ({"type": "answer", "offer": 10**30, "accept": True}, "offer_gone"),
    ({"type": "answer", "offer": 1, "accept": "yes"}, "invalid"),
    ({"type": "claim", "result": "win"}, "cannot_claim"),
    ({"type": "chat", "text": None}, "invalid"),
    ({"type": "chat", "text": "x" * 301}, "chat_too_long"),
    ({"type": "chat", "text": "x" * 20_000}, "too_large"),
]


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.expect("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def test_each_bad_message_gets_its_code_and_disturbs_nobody(server):
    duel = Duel(server)
    before = duel.play("h8 h9")
    heard = len(duel.white.seen)
    for message, code in BAD_MESSAGES:
        duel.black.connection.send(json.dumps(message) if isinstance(message, dict) else message)
        assert duel.black.expect("error", code=code)["message"]
    assert duel.play("h10")["version"] == before["version"] + 1
    assert [m["type"] for m in duel.white.seen[heard:] if m["type"] != "heartbeat"] == ["game"]


def test_only_the_player_to_act_may_move(server):
    duel = Duel(server)
    others = {
        "not_your_turn": duel.white,
        "not_a_player": Visitor(server).register().join(duel.table),
        "login_required": Visitor(server).join(duel.table),
    }
    for code, socket in others.items():
        socket.send("move", point="a1", turn_id=duel.game["turn_id"])
        socket.expect("error", code=code)
    assert duel.play("h8")["moves"] == ["h8"]


@pytest.mark.parametrize("origin", ["http://example.invalid", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_turned_away(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(server).register().socket("/ws/lobby/", origin=origin)


def test_an_unknown_path_or_table_is_closed_cleanly(server):
    with pytest.raises(InvalidStatus, match="403"):
        Visitor(server).socket("/ws/elsewhere/")
    socket = Visitor(server).register().socket("/ws/tables/nosuchtable/", origin=server.url)
    socket.expect("error", code="no_such_table")
    assert close_code(socket) == 4004


def test_logging_out_closes_the_socket(server):
    duel = Duel(server)
    duel.people[0].submit("/accounts/logout/", page="/")
    assert close_code(duel.black) == 4001
    duel.white.expect("table", lambda table: not table["seats"]["black"]["connected"])


def test_a_new_password_closes_the_sockets_of_other_sessions(server):
    ann, elsewhere = Visitor(server).register(), Visitor(server)
    elsewhere.submit("/accounts/login/", username=ann.name, password=PASSWORD)
    socket = elsewhere.socket("/ws/lobby/")
    socket.expect("online")
    new = {"new_password1": "another secret", "new_password2": "another secret"}
    assert ann.submit("/accounts/password/", old_password=PASSWORD, **new).status_code == 302
    assert close_code(socket) == 4001


def test_a_flood_is_refused_and_then_closed(server):
    duel = Duel(server)
    socket = Visitor(server).join(duel.table)
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        for _ in range(1000):
            socket.send("nonsense")
            socket.expect("error")
    assert socket.latest["error"]["code"] == "rate_limited"
    assert socket.connection.close_code == 4029
    assert duel.play("h8")["moves"] == ["h8"]


def test_an_enormous_frame_closes_that_socket_alone(server):
    duel = Duel(server)
    socket = Visitor(server).join(duel.table)
    with pytest.raises(ConnectionClosed):  # noqa: PT012
        socket.connection.send("x" * 200_000)
        socket.expect("nothing")
    assert duel.play("h8")["moves"] == ["h8"]
