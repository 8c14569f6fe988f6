"""Each file in releases/ was made by a release, and is never changed."""

import gzip
import json
from pathlib import Path

import pytest

from tests.storage.test_backups import contents, succeed
from tests.support.clients import PASSWORD, Visitor
from tests.support.programs import eventually
from tests.support.server import Server

RELEASES = Path(__file__).parent / "releases"
BACKUPS = sorted(RELEASES.glob("*.zip"))
IN_PLAY = RELEASES / "in-play"


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_a_released_backup_opens_whole(backup, tmp_path):
    site, released = Server(tmp_path), contents(backup)
    succeed(site, "restore", backup)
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


@pytest.mark.parametrize("start", ["its database", "its backup", "its backup, on PostgreSQL"])
def test_games_that_a_release_left_in_progress_go_on(start, tmp_path, request):
    """Ann and Bob have a timed rated game, 小明 and Dan a private one, and Eve two of her own."""
    on_postgresql = "PostgreSQL" in start
    database = {"DATABASE_URL": request.getfixturevalue("new_database")()} if on_postgresql else {}
    site = Server(tmp_path, **database)
    if start == "its database":
        packed = (IN_PLAY / "0.1.0.sqlite3.gz").read_bytes()
        (tmp_path / "gomoku.sqlite3").write_bytes(gzip.decompress(packed))
    else:
        succeed(site, "restore", IN_PLAY / "0.1.0.zip")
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
