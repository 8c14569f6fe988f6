"""Thirty people analysing beside live games: `python -m tests.bench.analysis`.

Each asks about a new position, lets it deepen as the page does, and moves on every 10 s.
"""

import multiprocessing
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

from tests.bench.load import CLOCK, play, run, started
from tests.support.clients import Visitor
from tests.support.crowd import seat_crowd

PEOPLE, GAMES, SECONDS, SECONDS_A_POSITION, ROUNDS = 30, 20, 30, 10, 4
SECONDS_TO_SIT_DOWN = 2


def rounds_of(visitor, moves, until):
    """Yields as each round's answer comes."""
    for number in range(ROUNDS):
        fields = {"moves": moves, "round": number}
        headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
        asked = visitor.http.post("/analysis/lines/", data=fields, headers=headers).json()
        wait = 0.12
        while True:
            time.sleep(wait)
            reply = visitor.http.get(f"/analysis/answers/{asked['question']}/").json()
            if reply["answer"]:
                break
            wait = max(min(0.5, wait * 1.2), reply["pause_ms"] / 1000)
            if number and time.monotonic() > until:
                return
        yield


def analyse(visitor):
    """The seconds until each position's first answer. All thirty ask at the same moment."""
    chance, waits = random.Random(visitor.name), []
    points = [f"{column}{row}" for column in "fghij" for row in range(6, 11)]
    for _ in range(SECONDS // SECONDS_A_POSITION):
        began = time.monotonic()
        rounds = rounds_of(visitor, "".join(chance.sample(points, 4)), began + SECONDS_A_POSITION)
        next(rounds)
        waits.append(time.monotonic() - began)
        list(rounds)
        time.sleep(max(0, began + SECONDS_A_POSITION - time.monotonic()))
    return waits


def delays_of_moves(site):
    return run(play(site, SECONDS, every=1))[2]


def main():
    with (
        started("site", GAMES) as site,
        ThreadPoolExecutor(PEOPLE) as threads,
        # Or the thirty threads would delay the players' own reading.
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as players,
    ):
        people = [Visitor(site.server).register() for _ in range(PEOPLE)]
        next(rounds_of(people[0], "h8", 0))
        alone = players.submit(delays_of_moves, site._replace(server=None)).result()
        tables, _ = seat_crowd(site.server, GAMES, **CLOCK)
        playing = players.submit(delays_of_moves, site._replace(server=None, tables=tables))
        time.sleep(SECONDS_TO_SIT_DOWN)
        waits = [wait for own in threads.map(analyse, people) for wait in own]
        beside = playing.result()
    print(f"first answer: median {statistics.median(waits):.1f} s, worst {max(waits):.1f} s")
    for name, at in (("median", 50), ("p99", 99)):
        ratio = beside[at] / alone[at]
        print(f"a move's {name}: {alone[at]:.1f} ms alone, {beside[at]:.1f} beside, {ratio:.1f}")


if __name__ == "__main__":
    main()
