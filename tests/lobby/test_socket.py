from tests.support.clients import Duel, Visitor


def changed(table, test):
    return lambda message: any(row["id"] == table and test(row) for row in message["changed"])


def statuses_include(expected):
    def test(message):
        shown = {player["username"]: player["status"] for player in message["players"]}
        return all(shown.get(name) == status for name, status in expected.items())

    return test


def test_tables_appear_follow_their_game_and_go(server):
    lobby = Visitor(server).socket("/ws/lobby/")
    duel = Duel(server)
    duel.play("h8 h9")
    lobby.expect("tables", changed(duel.table, lambda table: table["moves"] == ["h8", "h9"]))
    duel.black.send("leave")
    duel.both_see(lambda game: game["result"])
    duel.white.send("leave")
    lobby.expect("tables", lambda message: duel.table not in message["order"])


def test_people_are_shown_with_what_they_are_doing(server):
    duel = Duel(server)
    idle, watching, ready = (Visitor(server).register() for _ in range(3))
    lobby = idle.socket("/ws/lobby/")
    watcher = watching.join(duel.table)
    waiting = ready.join(ready.make_table())
    waiting.send("sit", seat="black")
    waiting.send("ready")
    expected = {idle.name: "idle", watching.name: "watching", ready.name: "ready"}
    has_all = statuses_include({**expected, duel.people[0].name: "playing"})
    # While an earlier test's people are leaving, the count may lag behind the list.
    lobby.expect("online", lambda said: has_all(said) and said["count"] == len(said["players"]))
    watcher.close()
    lobby.expect("online", statuses_include({watching.name: None}))
