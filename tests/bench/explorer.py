"""The explorer with 200,000 stored games against 20,000, and the most imports that one may have.

Each size has its own loopback server on SQLite. Run: python -m tests.bench.explorer
"""

import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.bench.stored_games import SIZES, filled, median_ms
from tests.support.clients import PASSWORD, Visitor

FILL = f"""
from accounts.models import User
from games.history.imports.commands import MAX_GAMES_AN_OWNER
from tests.support.explorer import store_counted
store_counted(%d, MAX_GAMES_AN_OWNER)
busy = User.objects.get(username="Busy")
busy.set_password({PASSWORD!r})
busy.save()
"""
SOURCES = ["", "&opening=free", "&player=Busy", "&player=Busy&colour=white", "&source=imports"]
DEPTHS = (0, 1, 3, 6)
BASELINE = "/api/v1/me/"


def commonest_line(visitor):
    line = []
    while len(line) < max(DEPTHS):
        line.append(visitor.get(f"explorer/?rule=renju&moves={''.join(line)}")["moves"][0]["move"])
    return line


def main():
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in SIZES]
        servers = [
            filled(folder, FILL % count) for folder, count in zip(folders, SIZES, strict=True)
        ]
        visitors = [Visitor(stack.enter_context(server)) for server in servers]
        for visitor, folder, count in zip(visitors, folders, SIZES, strict=True):
            visitor.submit("/accounts/login/", username="Busy", password=PASSWORD)
            counted = visitor.get("explorer/?rule=renju")["games"]
            megabytes = (folder / "gomoku.sqlite3").stat().st_size / 1e6
            print(f"{count:,} games, {counted:,} counted under renju: {megabytes:.0f} MB")
        line = commonest_line(visitors[0])
        paths = [
            f"/api/v1/explorer/?rule=renju&moves={''.join(line[:depth])}{source}"
            for source in SOURCES
            for depth in DEPTHS
        ]
        for path in [BASELINE, *paths, "/api/v1/games/?named_opening=I13"]:
            few, many = median_ms(visitors, path)
            print(f"{many / few:5.2f}x {few:6.1f} ms {many:6.1f} ms  {path}", flush=True)


if __name__ == "__main__":
    main()
