import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.tournaments import feed
from tests.support.clients import Visitor
from tests.support.events import Event, win
from tests.support.programs import eventually


def make(organiser, **settings):
    made = organiser.post("tournaments/", {"name": "Club night", "system": "swiss", **settings})
    assert made.status_code == 201, made.text
    return made.json()["id"]


def test_a_script_runs_a_swiss_by_the_api_and_the_sockets(server):
    organiser, *players = (Visitor(server).register() for _ in range(4))
    event = make(organiser, rounds=2, break_seconds=0, settings={"rule": "caro"}, size=19)
    path = f"tournaments/{event}/"
    lobbies = {player.name: player.socket("/ws/lobby/?feed=0") for player in players}
    for player in players * 2:
        assert player.post(f"{path}join/", None).status_code == 200
    assert players[0].post(f"{path}start/", None).status_code == 403
    assert organiser.get(f"{path}pairings/?round=1")["results"] == []
    watcher = Visitor(server).socket(f"/ws/tournaments/{event}/")
    assert watcher.expect("tournament")["players"] == 3
    started = organiser.post(f"{path}start/", None).json()
    assert started.items() >= {"status": "running", "round": 1, "rule": "caro", "size": 19}.items()
    for number in (1, 2):
        game, bye = eventually(
            lambda n=number: organiser.get(f"{path}pairings/?round={n}")["results"]
        )
        assert (bye["second"], bye["table"], bye["result"]) == (None, None, "bye")
        for name in (game["opener"], game["second"]):
            lobbies[name].expect("matched", table=game["table"], tournament=event)
        opener = next(p for p in players if p.name == game["opener"]).join(game["table"])
        opener.expect("game", black=game["opener"], id=game["game"])
        opener.move("h8")
        watcher.expect("boards", lambda message, g=game: message["moves"].get(g["game"]) == ["h8"])
        opener.send("resign")
    watcher.expect("progress", phase="finished")
    standings = organiser.get(f"{path}standings/")["results"]
    while watcher.latest["tournament"]["standings"] != standings:
        watcher.expect("tournament")
    assert (standings[0]["rank"], sum(row["points"] for row in standings)) == (1, 4)
    assert organiser.post(f"{path}join/", None).json()["code"] == "tournament_over"


def test_an_events_chat_is_its_own_and_heeds_blocks_and_reports(server):
    ann, bob, carl = (Visitor(server).register() for _ in range(3))
    event = make(ann)
    carl.submit(f"/players/{bob.name}/block/", f"/players/{bob.name}/")
    writer, reader, blocker = (p.socket(f"/ws/tournaments/{event}/") for p in (bob, ann, carl))
    for socket in (reader, blocker):
        socket.send("pong", id=0, ref="greeted")
        socket.expect("ack")
    writer.send("chat", text="rude")
    said = reader.expect("chat", text="rude", username=bob.name)
    reader.send("chat", text="welcome")
    assert blocker.expect("chat")["text"] == "welcome"
    assert Visitor(server).socket(f"/ws/tournaments/{event}/").expect("chat") == said
    lobby = Visitor(server).socket("/ws/lobby/")
    lobby.expect("online")
    assert "rude" not in [message.get("text") for message in lobby.seen]
    report = {"line": said["id"], "reason": "abuse"}
    assert ann.submit("/chat/report/", "/", **report).json()["code"] == "line_gone"
    assert ann.submit("/chat/report/", "/", **report, table=event).status_code == 200
    assert (
        Visitor(server).socket("/ws/tournaments/nope/").expect("error")["code"]
        == "no_such_tournament"
    )


@pytest.mark.usefixtures("audited")
def test_more_watchers_cost_no_more_queries(monkeypatch):
    async def in_this_thread(function, *arguments):
        return await sync_to_async(function)(*arguments)

    class Watcher:
        async def show(self, reading):
            self.unfinished = len(reading.state.unfinished)

    monkeypatch.setattr(feed.database, "read", in_this_thread)
    monkeypatch.setattr(feed, "_LONGEST_REST", 0)
    costs = []
    for count in (3, 30):
        event, watchers, reader = Event(), [Watcher() for _ in range(count)], feed.TournamentFeed()
        for watcher in watchers:
            async_to_sync(reader.add)(event.id, watcher)
        win(event.live_games[0])
        with CaptureQueriesContext(connection) as queries:
            async_to_sync(reader.tick)()
        assert {watcher.unfinished for watcher in watchers} == {1}
        costs.append(len(queries))
    assert costs[0] == costs[1] > 0


@pytest.mark.usefixtures("audited")
def test_the_standings_are_worked_out_once_for_all_readers(client, django_assert_max_num_queries):
    event = Event(8).play_round()
    first = client.get(f"/api/v1/tournaments/{event.id}/standings/").json()
    with django_assert_max_num_queries(1):
        assert client.get(f"/api/v1/tournaments/{event.id}/standings/").json() == first
    win(event.live_games[0])
    assert client.get(f"/api/v1/tournaments/{event.id}/standings/").json() != first
