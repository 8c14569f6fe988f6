"""Races that must have one winner, on one server or across two."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.support.clients import Duel, Visitor
from tests.support.crowd import seat_crowd
from tests.support.programs import eventually


def race_for_a_seat(servers):
    people = [Visitor(servers[0]).register() for _ in range(8)]
    table = people[0].make_table()
    sockets = [p.join(table, server=servers[n % len(servers)]) for n, p in enumerate(people)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda socket: socket.send("sit", seat="black"), sockets))
    holders = []
    for person, socket in zip(people, sockets, strict=True):
        # Requests are answered in order, so this error follows any refusal of the seat.
        socket.send("resign")
        if socket.expect("error")["code"] == "no_game":
            holders.append(person.name)
        else:
            assert socket.latest["error"]["code"] == "seat_taken"
    assert holders == [people[0].get(f"tables/{table}/")["seats"]["black"]["username"]]


def race_for_a_turn(servers):
    duel = Duel(servers[0])
    tabs = [duel.people[0].join(duel.table, server=servers[n % len(servers)]) for n in range(8)]
    turn_id = duel.game["turn_id"]
    with ThreadPoolExecutor(8) as threads:
        list(
            threads.map(
                lambda n: tabs[n].send("move", point=f"a{n + 1}", turn_id=turn_id), range(8)
            )
        )
    accepted = []
    for number, tab in enumerate(tabs, start=1):
        tab.send("ready")
        if tab.expect("error")["code"] == "game_in_progress":
            accepted.append(f"a{number}")
    assert len(accepted) == 1
    assert duel.people[0].get(f"games/{duel.game['id']}/")["moves"] == accepted


def seek_all_at_once(servers, count):
    _, sessions = seat_crowd(servers[0], tables=0, onlookers=count)
    people = [Visitor(servers[0]).resume(session) for session in sessions]
    sockets = [
        p.socket("/ws/lobby/?feed=0", servers[n % len(servers)]) for n, p in enumerate(people)
    ]
    for socket in sockets:
        socket.expect("pending")
    for socket in sockets:
        _seek(socket)
    for socket in sockets:
        eventually(partial(_seek_was_taken, socket), "room for a seek", seconds=60)
    names_by_table = {}
    for person, socket in zip(people, sockets, strict=True):
        matched = socket.latest.get("matched") or socket.expect("matched")
        names_by_table.setdefault(matched["table"], set()).add(person.name)
    assert len(names_by_table) == count // 2
    for table, names in names_by_table.items():
        shown = people[0].get(f"tables/{table}/")
        assert {seat["username"] for seat in shown["seats"].values()} == names
        assert shown["playing"]
    for socket in sockets:
        socket.send("answer_challenge", challenge="none", accept=False)
        socket.expect("error", code="challenge_gone")
        assert [message["type"] for message in socket.seen].count("matched") == 1


def _seek(socket):
    socket.send("seek", rule="standard", opening="swap2", rated=True, size=13, clock=None)


def _seek_was_taken(socket):
    """On a slow machine the crowd is an overload, and whoever is turned away asks again."""
    socket.send("answer_challenge", challenge="none", accept=False)
    code = socket.expect("error")["code"]
    if code == "challenge_gone":
        return True
    assert code == "busy"
    socket.expect("error", code="challenge_gone")
    _seek(socket)
    return False
