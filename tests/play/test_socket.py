import pytest

from tests.support.clients import Duel, Visitor
from tests.support.shared_data import read_lines


def test_a_newcomer_gets_the_table_then_the_game_then_the_chat(server):
    duel = Duel(server)
    duel.play("h8 h9")
    duel.black.send("chat", text="你好")
    duel.white.expect("chat", text="你好", username=duel.people[0].name)
    watcher = Visitor(server).join(duel.table)
    watcher.expect("chat", text="你好")
    assert [message["type"] for message in watcher.seen[:3]] == ["table", "game", "chat"]
    assert watcher.latest["game"]["moves"] == ["h8", "h9"]
    assert f"The game began. {duel.people[0].name} is black." in [
        m.get("text") for m in watcher.seen
    ]


@pytest.mark.any_database
def test_real_games_reach_their_recorded_result(server):
    won = [game for game in read_lines("games.jsonl") if game["ended_by"] == "five"]
    samples = {(game["rule"], game["size"], game["winner"]): game for game in won}
    assert len(samples) == 10
    for game in samples.values():
        duel = Duel(server, rule=game["rule"], size=game["size"])
        final = duel.play(game["moves"])
        assert (final["result"]["winner"], final["result"]["reason"]) == (game["winner"], "five")
        stored = duel.people[0].get(f"games/{final['id']}/")
        assert (stored["moves"], stored["winner"]) == (game["moves"], game["winner"])


def test_players_read_spectators_lines_only_after_the_game(server):
    duel = Duel(server)
    watcher = Visitor(server).register().join(duel.table)
    watcher.send("chat", text="play h8")
    watcher.expect("chat", text="play h8")
    second_tab = duel.people[0].join(duel.table)
    duel.white.send("chat", text="marker")
    for socket in (duel.black, second_tab):
        socket.expect("chat", text="marker")
        assert "play h8" not in str(socket.seen)
    duel.white.send("resign")
    duel.black.expect("chat", text="play h8", spectator=True)
    watcher.expect("game", lambda game: game["result"])
    assert str(watcher.seen).count("play h8") == 1


def test_an_offer_raises_the_version_but_not_the_turn_id(server):
    duel = Duel(server)
    before = duel.play("h8 h9")
    duel.white.send("offer", kind="undo")
    offered = duel.both_see(lambda game: game["offer"])
    assert offered["offer"]["by"] == duel.people[1].name
    assert (offered["version"], offered["turn_id"]) == (before["version"] + 1, before["turn_id"])
    duel.black.send("answer", offer=offered["offer"]["id"], accept=True)
    assert duel.both_see(moves=["h8"])["turn_id"] > before["turn_id"]


# With Redis, the shell would announce it.
@pytest.mark.any_database
def test_a_heartbeat_heals_a_change_that_was_never_announced(server):
    duel = Duel(server)
    server.shell(
        "from tests.support.tables import play; from games.rules import Point;"
        f"game = Game.objects.get(pk='{duel.game['id']}');"
        "play(game.black, game.table_id, Point(7, 7), game.turn_id)"
    )
    game = duel.white.expect("game", moves=["h8"])
    assert duel.white.expect("heartbeat")["version"] == game["version"]


@pytest.mark.any_database
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro"])
@pytest.mark.parametrize(("computer", "own"), [("black", "white"), ("white", "black")])
def test_the_computer_beats_someone_who_never_blocks(server, rule, computer, own):
    ann = Visitor(server).register()
    socket = ann.join(ann.make_table(rule=rule, computer={"level": 1, "seat": computer}))
    socket.send("sit", seat=own)
    socket.send("ready")
    scattered = (f"{column}{row}" for row in (1, 15, 4, 12, 8) for column in "adgjm")
    while not (game := socket.expect("game", lambda game: game["to_act"] != "Computer"))["result"]:
        socket.move(next(point for point in scattered if point not in game["moves"]))
    assert game["result"]["winner"] == computer
    assert ann.get(f"players/{ann.name}/stats/")["losses"] == 1


def test_a_takeback_while_the_computer_thinks_discards_its_reply(server):
    ann = Visitor(server).register()
    socket = ann.join(ann.make_table(computer={"level": 8}))
    socket.send("sit", seat="black")
    socket.send("ready")
    socket.expect("game")
    socket.move("h8")
    socket.send("offer", kind="undo")
    socket.expect("game", moves=[])
    socket.move("c3")
    reply = socket.expect("game", lambda game: len(game["moves"]) == 2)
    assert (reply["moves"][0], reply["to_act"]) == ("c3", ann.name)
