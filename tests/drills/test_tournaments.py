"""A server dies before, in and after the transaction that pairs a round."""

import json
import sys

import pytest

from tests.support.clients import Visitor
from tests.support.jobs import end_leases
from tests.support.programs import eventually, free_port
from tests.support.server import CHECKOUT, SKIP_WARM_UP, Server, migrated_database

# It kills itself once at each place that the file `deaths` still lists, and strikes that off.
MORTAL = f"""
import os, pathlib, signal, django
os.environ["DJANGO_SETTINGS_MODULE"] = "gomoku_site.settings"
django.setup()
{SKIP_WARM_UP}
from django.db import transaction
from games.tournaments.commands import pairing
from gomoku_site.cli import main

def die_at(place):
    deaths = pathlib.Path("deaths")
    if deaths.read_text().split()[:1] == [place]:
        deaths.write_text(" ".join(deaths.read_text().split()[1:]))
        os.kill(os.getpid(), signal.SIGKILL)

def store(*arguments, really=pairing._store):
    die_at("before")
    # First of the hooks, so that no player has been told.
    transaction.on_commit(lambda: die_at("after"))
    really(*arguments)
    die_at("during")

pairing._store = store
main()
"""


def enter(server, count, **settings):
    people = [Visitor(server).register() for _ in range(count)]
    event = {"name": "Drill", "system": "swiss", "break_seconds": 0, "rated": True, **settings}
    path = f"tournaments/{people[0].post('tournaments/', event).json()['id']}/"
    for person in people:
        person.post(f"{path}join/", None).raise_for_status()
    return {person.name: person for person in people}, path


def pairings(reader, path, number):
    return eventually(lambda: reader.get(f"{path}pairings/?round={number}")["results"], seconds=60)


def check_what_is_stored(server, path, games):
    event = path.split("/")[1]
    reasons = f"Game.objects.filter(source='tournament', pairing__tournament='{event}')"
    printed = server.shell(
        f"import json; from games.upkeep import audit;"
        f"print(json.dumps([[game.reason for game in {reasons}], list(audit.faults())]))"
    )
    assert json.loads(printed) == [["resigned"] * games, []]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_round_is_paired_once_and_whole_however_the_server_dies(database, tmp_path, request):
    on_postgresql = database == "postgresql"
    settings = (
        {"DATABASE_URL": request.getfixturevalue("cluster").migrated_database()}
        if on_postgresql
        else {}
    )
    if not on_postgresql:
        (tmp_path / "gomoku.sqlite3").write_bytes(migrated_database().read_bytes())
    site = Server(
        tmp_path, (sys.executable, "-c", MORTAL), ["--no-engine"], free_port(), **settings
    )
    site.environment["PYTHONPATH"] = str(CHECKOUT)
    (tmp_path / "deaths").write_text("")
    with site:
        people, path = enter(site, 4, rounds=2, clock={"initial": 60})
        organiser = next(iter(people.values()))
        organiser.post(f"{path}start/", None).raise_for_status()
        first_round = pairings(organiser, path, 1)
        (tmp_path / "deaths").write_text("before during after")
        for row in first_round:
            people[row["second"]].join(row["table"]).send("resign")
        for _ in range(3):
            assert site.process.wait(60) == -9
            end_leases(site)
            site.start()
        for row in pairings(organiser, path, 2):
            pending = people[row["second"]].socket("/ws/lobby/?feed=0").expect("pending")
            assert (pending["playing"], pending["awaited"]) == (row["table"], True)
            socket = people[row["second"]].join(row["table"])
            assert socket.expect("game")["clocks"]["black"] == 60
            socket.send("resign")
        eventually(lambda: organiser.get(path)["status"] == "finished")
    check_what_is_stored(site, path, games=4)
