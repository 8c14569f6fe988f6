"""A client can tell which of its requests were carried out."""

from tests.support.clients import Duel, Visitor


def test_a_line_sent_again_on_a_new_socket_is_stored_once(server):
    duel = Duel(server)
    duel.black.send("chat", text="好棋", ref="a1")
    duel.black.expect("ack", ref="a1")
    again = duel.people[0].join(duel.table)
    for ref in ("a1", "a2"):
        again.send("chat", text="好棋", ref=ref)
        again.expect("ack", ref=ref)
    duel.white.send("chat", text="end", ref="a1")
    duel.white.expect("chat", text="end")
    assert [line.get("text") for line in duel.white.seen].count("好棋") == 2


def test_a_ref_that_is_not_text_is_ignored_as_in_the_first_release(server):
    duel = Duel(server)
    duel.black.send("chat", text="numbered", ref=7)
    duel.white.expect("chat", text="numbered")


def test_a_refusal_names_its_request(server):
    socket = Visitor(server).socket("/ws/lobby/")
    socket.send("chat", text="hello", ref="b")
    assert socket.expect("error", ref="b")["code"] == "login_required"
    socket.send("pong", id=0, ref="\0")
    assert socket.expect("error")["code"] == "invalid"
    socket.send("pong", id=0, ref="c")
    socket.expect("ack", ref="c")


def test_an_offer_voided_by_a_move_is_announced(server):
    duel = Duel(server)
    duel.play("h8 h9")
    duel.white.send("offer", kind="draw", ref="d")
    duel.white.expect("ack", ref="d")
    duel.black.move("h10")
    duel.white.expect("chat", notice="offer_void")
