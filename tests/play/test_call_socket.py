from tests.support.calls import signal_only_between_the_two_ends
from tests.support.clients import Duel


def test_signals_pass_only_between_the_two_ends_after_consent(server):
    signal_only_between_the_two_ends(server, server)


def test_a_block_ends_a_call_unasked(server):
    duel = Duel(server)
    duel.black.send("call")
    duel.white.send("call_accept", call=duel.white.expect("call")["id"])
    assert duel.black.expect("call", state="active")["rtc"]["iceServers"] == []
    server.shell(
        f"game = Game.objects.get(pk='{duel.game['id']}');"
        "Block.objects.create(blocker=game.white, blocked=game.black)"
    )
    for socket in (duel.black, duel.white):
        socket.expect("call", state="ended", reason="not_allowed")
