"""A call's signalling, for one server or for two."""

from tests.support.clients import Duel, Visitor


def signal_only_between_the_two_ends(first, second):
    duel = Duel(first, second)
    caller, callee = duel.black, duel.white
    other_tabs = [person.join(duel.table, server=second) for person in duel.people]
    watcher = Visitor(first).register().join(duel.table)

    def refused(socket, message_type, **fields):
        socket.send(message_type, call=call, **fields)
        socket.expect("error", code="call_gone")

    caller.send("call")
    call = caller.expect("call", state="ringing", here=True)["id"]
    for socket in (callee, *other_tabs):
        socket.expect("call", state="ringing", here=False)
    for socket in (caller, callee):
        refused(socket, "call_signal", kind="offer", data="too early")
        assert "rtc" not in socket.latest["call"]
    for socket in (caller, watcher):
        refused(socket, "call_accept")

    callee.send("call_accept", call=call)
    for socket in (caller, callee):
        assert "iceServers" in socket.expect("call", state="active", here=True)["rtc"]
    refused(other_tabs[1], "call_accept")
    for socket in (*other_tabs, watcher):
        refused(socket, "call_signal", kind="offer", data="not an end")
        refused(socket, "call_resume", key="不对")
    refused(watcher, "call_end")

    # The rematch exchanges the seats.
    callee.send("resign")
    duel.both_see(lambda game: game["result"])
    assert duel.start()["black"] == duel.people[1].name
    caller.send("call_signal", call=call, kind="offer", round=1, data="private \0")
    assert callee.expect("call_signal")["data"] == "private \0"

    callee.close()
    caller.expect("call", away=True)
    back = duel.people[1].join(duel.table, server=first)
    back.expect("call", state="active", here=False)
    back.send("call_resume", call=call, key=callee.latest["call"]["key"])
    caller.expect("call", state="active", away=False)
    back.send("call_signal", call=call, kind="answer", round=1, data="private")
    assert caller.expect("call_signal")["data"] == "private"

    back.send("call_end", call=call)
    for socket in (caller, back, *other_tabs):
        socket.expect("call", state="ended", reason="hung_up")
    back.send("chat", text="marker")
    watcher.expect("chat", text="marker")
    assert not {"call", "call_signal"} & watcher.latest.keys()
    for socket in other_tabs:
        assert "call_signal" not in socket.latest
        assert not any({"rtc", "key"} & message.keys() for message in socket.seen)
