"""The real `gomoku bot`, on a real server."""

import os
import shlex
import subprocess

import pytest

from games.engine.bot import command
from tests.support.clients import Visitor
from tests.support.programs import eventually, free_port
from tests.support.server import GOMOKU, Server

pytestmark = pytest.mark.slow


class Bot:
    def __init__(self, server, engine, log):
        self.owner, self._log = Visitor(server).register(), log
        self.name = self.owner.name
        self.owner.submit("/accounts/settings/", is_bot="on")
        arguments = "bot", server.url, "--engine", shlex.join(engine), "--seconds", "0.05"
        with log.open("w") as output:
            environment = {**os.environ, "TOKEN": self.owner.make_token()}
            self.process = subprocess.Popen([*GOMOKU, *arguments], env=environment, stderr=output)

    @property
    def log(self):
        return self._log.read_text()

    def __enter__(self):
        eventually(lambda: "online" in self.log or self.process.poll(), "the bot", seconds=120)
        return self

    def __exit__(self, *failure):
        self.process.terminate()
        self.process.wait(30)
        print(self.log)
        assert "Traceback" not in self.log


class Challenger:
    def __init__(self, server, bot):
        self.person, self.bot = Visitor(server).register(), bot
        self.lobby = self.person.socket("/ws/lobby/?feed=0")

    def challenge(self, **settings):
        self.lobby.send("challenge", to=self.bot.name, **settings)

    def begin(self, **settings):
        self.challenge(**settings)
        self.table = self.lobby.expect("matched")["table"]
        self.socket = self.person.join(self.table)
        return self.next_turn()

    def next_turn(self, after=-1):
        def is_due(game):
            return game["result"] or (game["to_act"] != self.bot.name and game["turn_id"] > after)

        return self.socket.expect("game", is_due)

    def play(self, point):
        self.socket.move(point)
        return self.next_turn(self.socket.latest["game"]["turn_id"])

    def lose(self, game):
        edge = (f"{column}{row}" for row in (1, 15) for column in "acegikmo")
        while not game["result"]:
            game = self.play(next(point for point in edge if point not in game["moves"]))
        assert (game["result"]["reason"], game[game["result"]["winner"]]) == ("five", self.bot.name)


def test_our_engine_declines_what_it_cannot_play_and_wins_the_rest(server, tmp_path):
    with Bot(server, [*GOMOKU, "engine"], tmp_path / "log") as bot:
        ann = Challenger(server, bot)
        for terms in ({"rule": "renju", "opening": "rif"}, {"clock": {"days": 3}}):
            ann.challenge(**terms)
            ann.lobby.expect("challenge_ended", outcome="declined")
        game = ann.begin(colour="black", rated=True, clock={"initial": 60, "increment": 0})
        ann.lose(game)
        game = ann.begin(colour="white", opening="swap2")
        assert len(game["moves"]) == 3
        ann.socket.send("choose", colour="black", turn_id=game["turn_id"])
        ann.lose(ann.next_turn(game["turn_id"]))
    assert bot.process.returncode == 0


def test_it_plays_on_through_a_crash_of_the_engine_and_of_the_site(tmp_path, faulty):
    with (
        Server(tmp_path, flags=["--no-engine"], port=free_port()) as server,
        Bot(server, faulty.command, tmp_path / "log") as bot,
    ):
        ann = Challenger(server, bot)
        faulty.will("crash")
        assert ann.begin(colour="white")["moves"] == ["a15"]
        server.kill()
        server.start()
        ann.socket = ann.person.join(ann.table)
        ann.next_turn()
        assert ann.play("h8")["moves"] == ["a15", "h8", "b15"]
        ann.socket.send("offer", kind="undo")
        ann.socket.expect("game", lambda game: game["offer"])
        ann.socket.expect("game", offer=None, moves=["a15", "h8", "b15"])
        faulty.will("crash off_board taken")
        assert ann.play("h9")["result"] == {"winner": "white", "reason": "resigned", "scored": True}
        ann.lobby = ann.person.socket("/ws/lobby/")
        ann.lobby.expect("online", lambda online: bot.name in str(online["players"]))
        assert ann.begin(colour="white")["moves"] == ["a15"]
    assert "has the token" not in faulty.log


def test_it_stops_rather_than_play_once_the_mark_is_taken_off(server, tmp_path, faulty):
    with Bot(server, faulty.command, tmp_path / "log") as bot:
        bot.owner.submit("/accounts/settings/")
        Challenger(server, bot).challenge()
        assert bot.process.wait(30) == 1
        assert f"{bot.name} is not marked as a bot" in bot.log
        assert "Playing" not in bot.log


def test_what_stops_it_from_starting_is_named(server, monkeypatch, capsys):
    owner = Visitor(server).register()
    token = owner.make_token()

    def refusal(url=server.url, token=token, engine="no-such-engine"):
        monkeypatch.setenv("TOKEN", token)
        with pytest.raises(SystemExit) as stop:
            command.main([url, "--engine", engine])
        assert stop.value.code
        return capsys.readouterr().err

    assert "is not marked as a bot" in refusal()
    assert "set TOKEN" in refusal(token="")
    assert "refuses TOKEN" in refusal(token="wrong")
    assert "not a site's address" in refusal(url=server.url.removeprefix("http://"))
    assert "gave no account (HTTP 404)" in refusal(url=f"{server.url}/learn/")
    assert "No closing quotation" in refusal(engine="'engine")
    owner.submit("/accounts/settings/", is_bot="on")
    assert "cannot run no-such-engine" in refusal()
