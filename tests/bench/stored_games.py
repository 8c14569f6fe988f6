"""Pages and API routes with 200,000 stored games against 20,000, and the memory of an export.

Each size has its own loopback server on SQLite. Run: python -m tests.bench.stored_games
"""

import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.support.clients import Visitor
from tests.support.server import Server

CHECKOUT = Path(__file__).resolve().parents[2]
SIZES, ROUNDS = (20_000, 200_000), 15
FILL = "from tests.support.stored_games import store; store(%d)"
PATHS = [
    "/games/",
    "/games/?player=Busy",
    "/games/?player=Computer",
    "/games/?player=Busy&until=2024-01-02",
    "/players/Busy/",
    "/players/Computer/",
    "/players/player7/",
    "/leaderboard/",
    "/api/v1/games/",
    "/api/v1/games/?rule=caro",
    "/api/v1/games/?result=draw",
    "/api/v1/games/?player=Busy",
    "/api/v1/games/?player=Busy&rule=caro",
    "/api/v1/games/?player=Busy&result=loss",
    "/api/v1/games/?player=Busy&opponent=Rare",
    "/api/v1/games/?player=Busy&opponent=player0&rule=renju",
    "/api/v1/players/Busy/stats/",
    "/api/v1/players/Busy/ratings/",
    "/api/v1/players/Busy/ratings/?rule=renju",
    "/api/v1/players/Busy/versus/player0/",
    "/api/v1/leaderboard/",
]


def filled(folder, fill):
    server = Server(folder, PYTHONPATH=str(CHECKOUT))
    for arguments in (["migrate"], ["shell", "-c", fill]):
        command = [*server.command, *arguments, "-v", "0"]
        subprocess.run(command, env=server.environment, check=True, timeout=1800)
    return server


def median_ms(visitors, path):
    """The servers take turns, so that a busy moment on the machine falls on both."""
    times = [[] for _ in visitors]
    for _ in range(ROUNDS):
        for visitor, taken in zip(visitors, times, strict=True):
            sent = time.perf_counter()
            visitor.http.get(path).raise_for_status()
            taken.append(1000 * (time.perf_counter() - sent))
    return [statistics.median(taken) for taken in times]


def export(visitor):
    process = psutil.Process(visitor.server.process.pid)
    before = peak = process.memory_info().rss
    games = size = 0
    with visitor.http.stream("GET", "/api/v1/players/Busy/export/") as answer:
        for chunk in answer.raise_for_status().iter_bytes():
            games, size = games + chunk.count(b"\n"), size + len(chunk)
            peak = max(peak, process.memory_info().rss)
    growth = (peak - before) / 1e6
    print(f"export of {games:,} games, {size / 1e6:.0f} MB: the server grew by {growth:.1f} MB")


def main():
    with ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in SIZES]
        servers = [
            filled(folder, FILL % count) for folder, count in zip(folders, SIZES, strict=True)
        ]
        visitors = [Visitor(stack.enter_context(server)).register() for server in servers]
        for path in PATHS:
            few, many = median_ms(visitors, path)
            print(f"{many / few:5.2f}x {few:6.1f} ms {many:6.1f} ms  {path}", flush=True)
        for visitor in visitors:
            export(visitor)


if __name__ == "__main__":
    main()
