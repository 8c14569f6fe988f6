"""Games from the lobby to the ratings, beside 0.1.0: `python -m tests.bench.whole_game`."""

import asyncio
import json
import time
from collections import Counter

import httpx
import psutil

from tests.bench.first_release import now_and_then
from tests.bench.load import CLOCK, allow_many_sockets, compare, run
from tests.support.crowd import Pair, gather_some_at_a_time, open_socket, seat_crowd

GAMES, ROUNDS, AT_ONCE, CROWD = 20, 4, 4, 1000
# Black makes five with the 29th move.
MOVES = "a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 a4 b4 c4 d4 e4 f4 g4 h4 i4 j4 d8 d10 e8 e10 f8 f10 g8 g10 h8"
_CSRF = "a" * 32


async def _until(socket, wanted):
    while not wanted(message := json.loads(await socket.recv())):
        assert message["type"] != "error", message
    return message


async def whole_game(url, http, sessions):
    def as_one_of(session):
        return {"Cookie": f"sessionid={session}; csrftoken={_CSRF}", "X-CSRFToken": _CSRF}

    for session in sessions:
        (await http.get("/", headers=as_one_of(session))).raise_for_status()
    terms = {"rated": True, "clock": {"initial": 600, "increment": 5}}
    made = await http.post("/api/v1/tables/", json=terms, headers=as_one_of(sessions[0]))
    table, sockets = made.raise_for_status().json()["id"], []
    for session, seat in zip(sessions, ("black", "white"), strict=True):
        (await http.get(f"/tables/{table}/", headers=as_one_of(session))).raise_for_status()
        sockets.append(await open_socket(f"{url}/ws/tables/{table}/", session))
        await sockets[-1].send(json.dumps({"type": "sit", "seat": seat}))
        await _until(sockets[-1], lambda m, seat=seat: m["type"] == "table" and m["seats"][seat])
    pair = Pair(table, sockets, MOVES.split())
    await pair.start()
    while pair.played < len(pair.script):
        await pair.move()
    for socket in sockets:
        await socket.close()


async def _games(server, sessions):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as http:
        pairs = zip(sessions[::2], sessions[1::2], strict=True)
        await gather_some_at_a_time((whole_game(server.url, http, p) for p in pairs), AT_ONCE)
    # The server has yet to note the departures, and to count the games for the explorer.
    await asyncio.sleep(2.5)


def cost_of_a_game(servers):
    """In turns, so that the machine's moods fall on both. The first round only warms up."""
    ms = Counter()
    for number in range(1 + ROUNDS):
        for name, server in servers.items():
            _, sessions = seat_crowd(server, 0, 2 * GAMES)
            process = psutil.Process(server.process.pid)
            before = sum(process.cpu_times()[:2])
            run(_games(server, sessions))
            if number:
                ms[name] += 1000 * (sum(process.cpu_times()[:2]) - before) / (GAMES * ROUNDS)
    for server in servers.values():
        rated = "print(Game.objects.filter(winner='black', black_rating_after__gt=0).count())"
        assert int(server.shell(rated)) == GAMES * (1 + ROUNDS)
    compare("Processor ms for a whole game", ms)


async def _get_back_in(server, tables):
    async def enter(table, session):
        socket = await open_socket(f"{server.url}/ws/tables/{table['id']}/", session)
        await _until(socket, lambda message: message["type"] == "game")
        return socket

    began = time.perf_counter()
    seats = ((table, session) for table in tables for session in table["sessions"])
    sockets = await gather_some_at_a_time(enter(*seat) for seat in seats)
    seconds = time.perf_counter() - began
    for socket in sockets:
        socket.transport.abort()
    return seconds


async def _start_and_crash(server, tables):
    pairs = await gather_some_at_a_time(Pair.connected(server.url, table) for table in tables)
    await gather_some_at_a_time(pair.start() for pair in pairs)
    server.kill()
    for pair in pairs:
        await pair.close()


def restart(servers):
    seconds = {}
    for name, server in servers.items():
        tables, _ = seat_crowd(server, CROWD // 2, **CLOCK)
        run(_start_and_crash(server, tables))
        seconds[name] = run(_get_back_in(server.start(), tables))
        server.kill()
    compare(f"Seconds for {CROWD} players to get back in after a crash", seconds)


if __name__ == "__main__":
    allow_many_sockets()
    with now_and_then() as both:
        cost_of_a_game(both)
        restart(both)
