"""Each file in releases/ was made by `gomoku backup` at a release, and is never changed."""

import json
from pathlib import Path

import pytest

from tests.storage.test_backups import contents, succeed
from tests.support.clients import Visitor
from tests.support.server import Server

BACKUPS = sorted((Path(__file__).parent / "releases").glob("*.zip"))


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
        (review,) = released["games.review"]["rows"]
        assert reader.get(f"games/{review['game_id']}/review/")["deciding_move"] == 8
        (imported,) = released["games.importedgame"]["rows"]
        comment = json.dumps(imported["comments"]["1"])
        assert comment in reader.http.get(f"/imports/{imported['id']}/").text
