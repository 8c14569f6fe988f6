"""How soon a puzzle answers while a class is solving: `python -m tests.bench.solving`."""

import argparse
import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from games.engine.puzzle_file import shipped
from tests.support.crowd import seat_crowd
from tests.support.server import Server

PUPILS, SECONDS = 30, 40
SHARE_OF_WRONG_TRIES = 0.3


async def pupil(url, session, rows, think, delays):
    """Opens the next puzzle, may try a corner first, and solves it. The baseline is `/healthz`."""
    chance, ends = random.Random(session), time.monotonic() + SECONDS

    async def timed(kind, request):
        began = time.perf_counter()
        answer = (await request).raise_for_status()
        delays.setdefault(kind, []).append(1000 * (time.perf_counter() - began))
        return answer

    async def judged(path, fields):
        headers = {"X-CSRFToken": http.cookies["csrftoken"]}
        while True:
            answer = (
                await http.post(f"{path}try/", data=fields, headers=headers)
            ).raise_for_status()
            if not answer.json()["question"]:
                return answer
            await asyncio.sleep(0.1)

    async def play(path, line, point):
        await asyncio.sleep(think * chance.random())
        await timed("baseline", http.get("/healthz"))
        await asyncio.sleep(think * chance.random())
        answer = await timed("answer", judged(path, {"line": " ".join(line), "point": point}))
        return answer.json()

    options = {"cookies": {"sessionid": session}, "timeout": 60, "trust_env": False}
    async with httpx.AsyncClient(base_url=url, follow_redirects=True, **options) as http:
        while time.monotonic() < ends:
            await asyncio.sleep(think * chance.random())
            page = await timed("page", http.get("/puzzles/next/mixed/"))
            moves = page.text.partition('"moves": ["')[2].partition('"]')[0].split('", "')
            row, path = rows[tuple(moves)], page.url.path
            if chance.random() < SHARE_OF_WRONG_TRIES:
                await play(path, [], next(p for p in ("a1", "o15", "a15") if p not in moves))
            for ply in range(0, len(row.solution), 2):
                answer = await play(path, row.solution[:ply], row.solution[ply])
                assert answer["verdict"] in ("right", "solved"), answer
                if answer["position"]["moves"][len(moves) :] != row.solution[: ply + 2]:
                    break


async def measure(url, sessions, think):
    rows, delays = {row.position.moves: row for row in shipped()}, {}
    await asyncio.gather(*(pupil(url, session, rows, think, delays) for session in sessions))
    return delays


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--think", type=float, default=3, help="mean seconds before each move")
    think = parser.parse_args().think
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        _, sessions = seat_crowd(server, 0, PUPILS)
        delays = asyncio.run(measure(server.url, sessions, think))
    baseline = statistics.median(delays["baseline"])
    for kind, times in delays.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{kind}: {len(times)} requests, median {median:.0f} ms ({median / baseline:.1f} times "
            f"the baseline), p95 {p95:.0f} ms, worst {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
