"""Races that must have one winner, on one server or across two."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Duel, Visitor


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
