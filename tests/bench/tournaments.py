"""Pairing, and the start of a round beside other games: `python -m tests.bench.tournaments`."""

import asyncio
import contextlib
import random
import statistics
import tempfile
import time
from pathlib import Path

import httpx

from games.tournaments.systems import swiss
from games.tournaments.systems.results import Meeting
from tests.support.crowd import Pair, open_socket, seat_crowd
from tests.support.server import Server
from tests.support.services import Redis, postgres
from tests.tournaments.simulated import PLAYED, entrants

GAMES_ELSEWHERE, SECONDS = 20, 6
ENTER = """
from django.utils import timezone
from games.tournaments.commands import organising
from games.tournaments.settings import TournamentSettings
users = list(User.objects.filter(seats=None, kind="member").order_by("-pk")[:{count}])
event = organising.create(users[0], TournamentSettings("Benchmark", "swiss"))
Entrant.objects.bulk_create(
    Entrant(tournament=event, user=user, rating=1500, joined_at=timezone.now()) for user in users
)
from accounts import tokens
print(event.id, tokens.issue(users[0], "benchmark"))
"""


def pairing_times(count, rounds):
    chance, meetings, seconds = random.Random(1), [], []
    for number in range(1, rounds + 1):
        players, began = entrants(range(1, count + 1), meetings), time.perf_counter()
        pairs = swiss.pair(players)
        seconds.append(time.perf_counter() - began)
        meetings += [Meeting(number, *pair, chance.choice(PLAYED)) for pair in pairs]
    return seconds


async def start_beside_games(server, tables, sessions, event, token):
    """Each entrant has the event's page open, which is two sockets."""
    paths = ("/ws/lobby/?feed=0", f"/ws/tournaments/{event}/")
    sockets = [await open_socket(server.url + path, key) for key in sessions for path in paths]
    pairs = [await Pair.connected(server.url, table) for table in tables]
    for pair in pairs:
        await pair.start()

    async def play():
        await asyncio.gather(*(pair.play(SECONDS, every=0.2) for pair in pairs))
        delays = [1000 * delay for pair in pairs for delay in pair.delays]
        for pair in pairs:
            pair.delays.clear()
        return delays

    def start():
        began, headers = time.perf_counter(), {"Authorization": f"Bearer {token}"}
        url = f"{server.url}/api/v1/tournaments/{event}/start/"
        assert httpx.post(url, headers=headers, timeout=60, trust_env=False).json()["round"] == 1
        return time.perf_counter() - began

    before = await play()
    during, seconds = await asyncio.gather(play(), asyncio.to_thread(start))
    for socket in [*sockets, *(socket for pair in pairs for socket in pair.sockets)]:
        socket.transport.abort()
    return before, during, seconds


def measure(database, count):
    with contextlib.ExitStack() as stack:
        folder, environment = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if database == "postgresql":
            environment["DATABASE_URL"] = stack.enter_context(postgres())
            environment["REDIS_URL"] = stack.enter_context(Redis()).url
        server = stack.enter_context(Server(folder, flags=["--no-engine"], **environment))
        tables, sessions = seat_crowd(server, GAMES_ELSEWHERE, count)
        event, token = server.shell(ENTER.format(count=count)).split()
        run = start_beside_games(server, tables, sessions, event, token)
        before, during, seconds = asyncio.run(run)
        print(
            f"{database}: {count // 2} games began in {seconds:.1f} s; worst move elsewhere "
            f"{max(during):.0f} ms, {max(during) / max(before):.1f} times the {max(before):.0f} ms "
            f"before; medians "
            f"{statistics.median(during):.1f} and {statistics.median(before):.1f} ms"
        )


if __name__ == "__main__":
    times = pairing_times(1000, 11)
    print(f"1,000 players: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    for case in (("sqlite", 200), ("postgresql", 200), ("sqlite", 1000)):
        measure(*case)
