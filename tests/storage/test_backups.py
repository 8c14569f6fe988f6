import asyncio
import io
import json
import re
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from subprocess import PIPE
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import CommandError
from PIL import Image

from gomoku_site.storage.archive import verified_manifest
from tests.support.clients import Program, Visitor
from tests.support.crowd import Pair, next_game, open_socket, seat_crowd
from tests.support.server import Server

PAUSING = """
from gomoku_site import cli
from gomoku_site.storage import archive
write_rows = archive.write_rows
def after_a_pause(file, label, rows):
    if label in ("games.game", "games.move"):
        input("paused\\n")
    return write_rows(file, label, rows)
archive.write_rows = after_a_pause
cli.main()
"""


def succeed(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(site, *arguments):
    done = site.run(*map(str, arguments))
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def contents(path):
    """Each model's rows as dictionaries, in an order that does not depend on the database."""
    with zipfile.ZipFile(path) as file:
        models = json.loads(file.read("manifest.json"))["models"]
        for label, model in models.items():
            rows = map(json.loads, file.read(f"{label}.jsonl").splitlines())
            named = (dict(zip(model["fields"], row, strict=True)) for row in rows)
            model["rows"] = sorted(named, key=lambda row: json.dumps(row, sort_keys=True))
    return models


def edited(path, copy, member, change):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, change(text) if name == member else text)
    return copy


def back_up_during_play(server, tables, path):
    """Moves are made between the copying of games and of their moves, and must be in neither."""

    async def play():
        pairs = [await Pair.connected(server.url, table) for table in tables]
        for pair in pairs:
            await pair.start()
        command = (sys.executable, "-c", PAUSING, "backup", path)
        backup = await asyncio.create_subprocess_exec(
            *command, env=server.environment, stdin=PIPE, stdout=PIPE
        )
        while await backup.stdout.readline() == b"paused\n":
            await asyncio.gather(*(pair.move() for pair in pairs))
            backup.stdin.write(b"\n")
        assert await backup.wait() == 0
        for pair in pairs:
            assert pair.played == 4
            await pair.close()
        return {pair.table: pair.script[:2] for pair in pairs}

    at_the_start, saved = asyncio.run(play()), contents(path)
    games = {game["table_id"]: game for game in saved["games.game"]["rows"]}
    moves = sorted(saved["games.move"]["rows"], key=lambda move: move["number"])
    for table, line in at_the_start.items():
        assert games[table]["line"].split() == line
        assert [move["action"] for move in moves if move["game_id"] == games[table]["id"]] == line


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """A site on SQLite, and a backup taken while its games were played."""
    folder, picture = tmp_path_factory.mktemp("origin"), io.BytesIO()
    Image.radial_gradient("L").save(picture, "PNG")
    with Server(folder, flags=["--no-engine"]) as server:
        ann = Visitor(server).register("安娜")
        token = ann.make_token()
        form = {"csrfmiddlewaretoken": ann.http.cookies["csrftoken"]}
        ann.http.post("/accounts/settings/", data=form, files={"picture": ("a.png", picture)})
        ann.submit("/import/", text="(;GM[4]SZ[15];B[hh]C[五连];W[ii])")
        tables, _ = seat_crowd(server, 4, clock_initial=600)
        with closing(sqlite3.connect(folder / "gomoku.sqlite3", timeout=20)) as database, database:
            database.execute("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'accounts_user'")
        back_up_during_play(server, tables, folder / "site.zip")
        while_running = refusal(server, "restore", folder / "site.zip", "--overwrite")
    return SimpleNamespace(
        server=server,
        file=folder / "site.zip",
        tables=tables,
        session=ann.http.cookies["sessionid"],
        token=token,
        while_running=while_running,
    )


def test_a_backup_holds_every_model_and_is_private(origin):
    saved = contents(origin.file)
    assert set(saved) == {m._meta.label_lower for m in apps.get_models(include_auto_created=True)}
    assert saved["accounts.avatar"]["rows"]
    assert saved["games.importedgame"]["rows"][0]["comments"] == {"1": "五连"}
    assert any(not move["played_at"].endswith("000+00:00") for move in saved["games.move"]["rows"])
    assert origin.file.stat().st_mode & 0o077 == 0


def test_nothing_is_overwritten_unasked_or_under_a_running_server(origin):
    assert "Stop it first" in origin.while_running
    assert "--overwrite" in refusal(origin.server, "restore", origin.file)
    assert "--overwrite" in refusal(origin.server, "backup", origin.file)


def test_a_site_moves_to_postgresql_and_back(origin, new_database, tmp_path_factory):
    site = Server(folder := tmp_path_factory.mktemp("new"), DATABASE_URL=new_database())
    succeed(site, "restore", origin.file)
    orphans = edited(origin.file, folder / "orphans.zip", "games.move.jsonl", break_a_reference)
    assert "could not be restored" in refusal(site, "restore", orphans, "--overwrite")
    succeed(site, "backup", folder / "copy.zip")
    assert contents(folder / "copy.zip") == contents(origin.file)

    with site:
        ann = Visitor(site)
        ann.http.cookies["sessionid"] = origin.session
        assert "安娜" in ann.http.get("/accounts/settings/").text
        assert Program(site, origin.token).make_table()
        assert asyncio.run(play_on(site, origin.tables[0]))["result"] is None
        back_up_during_play(site, seat_crowd(site, 4)[0], folder / "later.zip")
        assert "Stop it first" in refusal(site, "restore", origin.file, "--overwrite")
    later = contents(folder / "later.zip")
    assert later["accounts.user"]["last_id"] == 508

    home = Server(tmp_path_factory.mktemp("home"))
    (home.folder / "gomoku.sqlite3").write_text("A file that the disk has spoiled. " * 100)
    assert "is kept as" in succeed(home, "restore", folder / "later.zip", "--overwrite")
    assert "spoiled" in next(home.folder.glob("gomoku.before-restore-*.sqlite3")).read_text()
    succeed(home, "backup", folder / "again.zip")
    assert contents(folder / "again.zip") == later


def break_a_reference(text):
    return re.sub(r'"[A-Za-z0-9]{12}"', '"nowhere"', text, count=1)


async def play_on(site, table):
    url = f"{site.url}/ws/tables/{table['id']}/"
    sockets = [await open_socket(url, session) for session in table["sessions"]]
    game = await next_game(sockets[0], 0)
    free = next(point for point in ("a1", "a2", "a3", "a4") if point not in game["moves"])
    mover = sockets[len(game["moves"]) % 2]
    await mover.send(json.dumps({"type": "move", "point": free, "turn_id": game["turn_id"]}))
    game = await next_game(mover, game["turn_id"])
    for socket in sockets:
        await socket.close()
    return game


@pytest.mark.parametrize(
    ("member", "change", "reason"),
    [
        ("manifest.json", lambda text: text.replace('"format": 1', '"format": 2'), "newer"),
        ("manifest.json", lambda text: text.replace("0007_calls", "9999_future"), "newer"),
        ("manifest.json", lambda text: text.replace('"line"', '"other"'), "damaged"),
        ("manifest.json", lambda text: "[]", "damaged"),
        ("games.move.jsonl", lambda text: text.partition("\n")[2], "damaged"),
    ],
)
def test_a_newer_or_altered_file_is_refused(origin, tmp_path, member, change, reason):
    with pytest.raises(CommandError, match=reason):
        verified_manifest(edited(origin.file, tmp_path / "edited.zip", member, change))


def test_a_damaged_file_is_refused_before_anything_is_touched(origin, tmp_path):
    whole, damaged = origin.file.read_bytes(), tmp_path / "damaged.zip"
    at = whole.index(b"games.move.jsonl") + 100
    for data in (b"", whole[:-100], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
        damaged.write_bytes(data)
        with pytest.raises(CommandError, match="damaged"):
            verified_manifest(damaged)
    database = shutil.copy(origin.server.folder / "gomoku.sqlite3", tmp_path / "gomoku.sqlite3")
    before = database.read_bytes()
    assert "damaged" in refusal(Server(tmp_path), "restore", damaged, "--overwrite")
    assert database.read_bytes() == before
