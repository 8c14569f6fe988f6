"""What docs/api.md shows, run against a server of its own so that the names are free."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import Duel, Visitor
from tests.support.programs import require
from tests.support.server import Server
from tests.support.tables import BLACK_WINS

DOCS = Path(__file__).resolve().parents[2] / "docs"
ENVIRONMENT = {**os.environ, "no_proxy": "127.0.0.1"}


def cut_down(answer, shown):
    """Only the fields, and the first items of lists, that the manual shows."""
    if isinstance(shown, dict):
        return {key: cut_down(answer[key], value) for key, value in shown.items()}
    if isinstance(shown, list):
        return [cut_down(*pair) for pair in zip(answer, shown, strict=False)]
    return answer


@pytest.mark.slow
def test_the_curl_examples_answer_as_shown(tmp_path, engine):
    require("curl")
    manual = (DOCS / "api.md").read_text("utf-8")
    examples = re.findall(r"^\$ ((?:.*\\\n)*.*)\n(\{.*)", manual, re.MULTILINE)
    assert len(examples) == manual.count("curl ") > 0
    with Server(tmp_path) as server:
        duel = Duel(server, names=("Ann", "Bob"), rated=True)
        game = duel.play(BLACK_WINS)["id"]
        given = {"SITE": server.url, "TOKEN": duel.people[0].make_token(), "GAME": game}
        for command, text in examples:
            output = subprocess.check_output(
                ["sh", "-c", command], env=ENVIRONMENT | given, timeout=60
            )
            shown = json.loads(text)
            assert cut_down(json.loads(output), shown) == shown, command


@pytest.fixture
def start_bot(server):
    processes = []

    def start(*table):
        owner = Visitor(server).register()
        owner.submit("/accounts/settings/", is_bot="on")
        command = [sys.executable, DOCS / "example_bot.py", server.url, *table]
        environment = {**ENVIRONMENT, "TOKEN": owner.make_token()}
        processes.append(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE))
        return owner, processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def test_the_example_bot_beats_someone_who_does_not_defend(server, start_bot):
    person = Visitor(server).register()
    table = person.make_table(rated=True)
    socket = person.join(table)
    socket.send("sit", seat="black")
    socket.send("ready")
    socket.expect("table", lambda table: table["seats"]["black"])
    owner, bot = start_bot(table)
    for point in ["a1", "a3", "a5", "a7", "a9"]:
        socket.expect("game", to_act=person.name)
        seats = socket.latest["table"]["seats"]
        socket.move(point)
    assert (seats["black"]["bot"], seats["white"]["bot"]) == (False, True)
    assert f"{owner.name} won" in bot.communicate(timeout=60)[0].decode()
    assert bot.returncode == 0


def test_the_example_bot_finishes_a_game_against_the_computer(start_bot):
    owner, bot = start_bot()
    assert bot.wait(120) == 0
    (game,) = owner.get(f"games/?player={owner.name}")["results"]
    assert (game["white"], game["scored"]) == ("Computer", True)
