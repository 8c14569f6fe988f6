"""Each file in releases/ was made by a release, and is never changed."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gomoku_site.storage.archive import verified_manifest
from tests.storage.test_backups import contents, succeed
from tests.support.clients import PASSWORD, Visitor
from tests.support.programs import eventually
from tests.support.server import Server

RELEASES = Path(__file__).parent / "releases"
BACKUPS = sorted(RELEASES.glob("*.zip"))
IN_PLAY = RELEASES / "in-play"


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_a_released_backup_opens_whole(backup, tmp_path):
    site = Server(tmp_path, flags=["--no-engine"], GOMOKU_SECRET_KEY="another" * 8)
    released = contents(backup)
    assert "GOMOKU_SECRET_KEY is not the backup's" in succeed(site, "restore", backup)
    assert (tmp_path / "secret_key").read_text() == verified_manifest(backup).secret_key
    succeed(site, "audit")
    succeed(site, "backup", tmp_path / "now.zip")
    now = contents(tmp_path / "now.zip")
    for label, model in released.items():
        assert len(now[label]["rows"]) >= len(model["rows"]), label
    with site:
        reader = Visitor(site)
        for game in released["games.game"]["rows"]:
            moves = [action for action in game["line"].split() if ":" not in action]
            assert reader.get(f"games/{game['id']}/")["moves"] == moves
        public = [g for g in released["games.game"]["rows"] if g["winner"] and not g["private"]]
        game = next(game for game in public if game["computer_level"] is None)
        explored = f"explorer/?rule={game['rule']}&size={game['size']}"
        eventually(lambda: reader.get(explored)["games"], "the old games in the explorer")
        (review,) = released["games.review"]["rows"]
        assert reader.get(f"games/{review['game_id']}/review/")["deciding_move"] == 8
        (imported,) = released["games.importedgame"]["rows"]
        comment = json.dumps(imported["comments"]["1"])
        assert comment in reader.http.get(f"/imports/{imported['id']}/").text
        if backup.stem != "0.1.0":
            assert "五子棋社" in reader.http.get("/").text
            (event,) = released["games.tournament"]["rows"]
            standings = reader.get(f"tournaments/{event['id']}/standings/")["results"]
            assert [row["username"] for row in standings] == ["north", "south", "西", "东"]
            for label in ("games.studynode", "games.plan", "games.vacation", "accounts.follow"):
                assert released[label]["rows"]
                for before, after in zip(released[label]["rows"], now[label]["rows"], strict=True):
                    assert before.items() <= after.items()


def test_a_releases_database_is_backed_up_as_it_is_and_copied_aside_and_its_games_go_on(tmp_path):
    site, database = Server(tmp_path), tmp_path / "gomoku.sqlite3"
    database.write_bytes(gzip.decompress((IN_PLAY / "0.1.0.sqlite3.gz").read_bytes()))
    succeed(site, "backup", tmp_path / "old.zip")
    released = verified_manifest(IN_PLAY / "0.1.0.zip")
    assert verified_manifest(tmp_path / "old.zip").migrations == released.migrations
    before = as_sql(database)
    check_that_games_go_on(site)
    [aside] = tmp_path.glob("gomoku.before-upgrade-*.sqlite3")
    assert as_sql(aside) == before
    assert aside.name in site.log


def as_sql(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def test_a_releases_games_go_on_from_its_backup_on_postgresql(tmp_path, new_database):
    site = Server(tmp_path, DATABASE_URL=new_database())
    succeed(site, "restore", IN_PLAY / "0.1.0.zip")
    check_that_games_go_on(site)


def check_that_games_go_on(site):
    """Ann and Bob have a timed rated game, 小明 and Dan a private one, and Eve two of her own."""
    with site:
        ann, bob, eve = people = [Visitor(site) for _ in range(3)]
        for visitor, name in zip(people, ("ann", "bob", "eve"), strict=True):
            visitor.submit("/accounts/login/", username=name, password=PASSWORD)
        timed = bob.socket("/ws/lobby/?feed=0").expect("pending")["playing"]
        white = bob.join(timed)
        game = white.expect("game")
        assert (game["moves"], game["offer"]["by"]) == (["h8", "h9", "i9"], "ann")
        assert game["clocks"]["white"] > 290
        white.expect("chat", text="加油")
        white.move("g7")
        white.expect("game", moves=["h8", "h9", "i9", "g7"], result=None)
        assert ann.get("players/ann/stats/")["wins"] == 1

        own = json.loads(eve.http.get("/accounts/settings/data/").text)
        assert [seat["solo"] for seat in own["seats"]] == [True] * 3
        assert [(table["pace"], table["source"]) for table in own["tables"]] == [
            ("solo", "lobby")
        ] * 2
        against_computer = next(table["id"] for table in own["tables"] if table["computer_level"])
        eve.join(against_computer).expect("game", lambda game: len(game["moves"]) == 2)
    private = "Game.objects.values_list('source', 'ended_at').get(private=True)"
    assert site.shell(f"print(*{private})") == "invitation None"
    succeed(site, "audit")
