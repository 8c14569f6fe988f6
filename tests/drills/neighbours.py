"""Twenty games with 2 s a move, beside everything else that a room full of people does at once."""

import asyncio
import contextlib
import io
import json
import multiprocessing
import os
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import httpx
from PIL import Image

from tests.support.clients import PASSWORD
from tests.support.crowd import Pair, long_game, next_game, seat_crowd
from tests.support.programs import eventually
from tests.support.server import CHECKOUT, Server

GAMES, SECONDS_A_MOVE, THINKING_SECONDS = 20, 2, 0.3
IMPORTS, LOGINS, GUESTS, PICTURES, LEFTOVERS = 3, 60, 60, 6, 100
GAMES_A_FILE = 5000 if os.environ.get("GOMOKU_DRILLS") == "full" else 1500
_LONGEST_SECONDS = 400
# The real server, but for its hour, which lasts 2 s.
_HURRIED = """
import os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "gomoku_site.settings"
django.setup()
from games.upkeep import worker
assert worker._CLEARING_SECONDS
worker._CLEARING_SECONDS = 2
from gomoku_site.cli import main
main()
"""


@dataclass
class Outcome:
    idle_delays: list
    """Before the neighbours came."""
    delays: list
    decided: list
    """How each game ended that its players did not end."""
    seconds: dict
    """How long each kind of neighbour took."""


def hurried_server(folder, **environment):
    server = Server(folder, command=(sys.executable, "-c", _HURRIED), **environment)
    server.environment["PYTHONPATH"] = str(CHECKOUT)
    return server


def prepare(server):
    """Returns the players' tables."""
    server.shell("from tests.drills.leftovers import set_out; set_out()")
    return seat_crowd(server, GAMES, clock_initial=3600, clock_per_move=SECONDS_A_MOVE)[0]


def play_beside_neighbours(server, tables):
    async def evening(elsewhere):
        pairs = [await Pair.connected(server.url, table) for table in tables]
        over, loop = asyncio.Event(), asyncio.get_running_loop()
        games = [asyncio.create_task(_play_until(over, pair)) for pair in pairs]
        while not all(len(pair.delays) > 5 for pair in pairs):
            assert not any(game.done() for game in games), "a game ended with no neighbours"
            await asyncio.sleep(0.1)
        idle = [pair.delays.pop() for pair in pairs for _ in list(pair.delays)]
        try:
            seconds, _ = await asyncio.gather(
                loop.run_in_executor(elsewhere, be_the_neighbours, server.url),
                asyncio.to_thread(server.shell, "from tests.drills.leftovers import age; age()"),
            )
        finally:
            over.set()
        decided = [reason for reason in await asyncio.gather(*games) if reason]
        for pair in pairs:
            await pair.close()
        return Outcome(idle, [delay for pair in pairs for delay in pair.delays], decided, seconds)

    # In a process of their own and at a lower priority, so that their browsers' work
    # is not counted as the server's delay.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), os.nice, [5]) as elsewhere:
        elsewhere.submit(make_files).result()
        return asyncio.run(asyncio.wait_for(evening(elsewhere), _LONGEST_SECONDS))


async def _play_until(over, pair):
    """Returns the reason, if a game ends by itself."""
    await asyncio.sleep(random.Random(pair.table).random() * THINKING_SECONDS)
    while not over.is_set():
        for socket in pair.sockets:
            await socket.send('{"type": "ready"}')
        for socket in pair.sockets:
            game = await next_game(socket, pair.turn_id)
        for ply, point in enumerate(pair.script):
            if over.is_set() and ply > 1:
                break
            await asyncio.sleep(THINKING_SECONDS)
            move, sent = {"type": "move", "point": point, "turn_id": game["turn_id"]}, time.time()
            await pair.sockets[ply % 2].send(json.dumps(move))
            game = await next_game(pair.sockets[1 - ply % 2], move["turn_id"])
            pair.delays.append(time.time() - sent)
            if game["result"]:
                return game["result"]["reason"]
            await next_game(pair.sockets[ply % 2], move["turn_id"])
        await pair.sockets[0].send('{"type": "resign"}')
        game = await next_game(pair.sockets[1], game["turn_id"])
        if game["result"]["reason"] != "resigned":
            return game["result"]["reason"]
        # A rematch changes the colours.
        pair.turn_id, pair.sockets = game["turn_id"], pair.sockets[::-1]
    return None


_files = {}


def make_files():
    moves = [f"[{point[0]}{chr(96 + int(point[1:]))}]" for point in long_game(0)[:58]]
    nodes = "".join(f";{'BW'[ply % 2]}{move}" for ply, move in enumerate(moves))
    games = (f"(;GM[4]SZ[15]PB[b{number}]PW[w]{nodes})" for number in range(GAMES_A_FILE))
    picture = io.BytesIO()
    Image.new("RGB", (5000, 5000), "teal").save(picture, "PNG")
    _files.update(sgf="\n".join(games).encode(), png=picture.getvalue())


def be_the_neighbours(url):
    """Each checks that it got what it came for. Returns how long each kind took."""

    async def timed(visits):
        began = time.monotonic()
        await asyncio.gather(*visits)
        return time.monotonic() - began

    async def everyone():
        async with contextlib.AsyncExitStack() as stack:

            def browser():
                http = httpx.AsyncClient(base_url=url, timeout=300, trust_env=False, verify=False)
                stack.push_async_callback(http.aclose)
                return http

            members = [await _log_in(browser(), LOGINS + n) for n in range(IMPORTS + PICTURES)]
            kinds = {
                "imports": [_import(http) for http in members[:IMPORTS]],
                "pictures": [_upload_picture(http) for http in members[IMPORTS:]],
                "logins": [_log_in(browser(), number) for number in range(LOGINS)],
                "guests": [_play_as_guest(browser()) for _ in range(GUESTS)],
            }
            took = await asyncio.gather(*map(timed, kinds.values()))
            return dict(zip(kinds, took, strict=True))

    return asyncio.run(everyone())


async def _submit(http, page, path=None, files=None, **fields):
    (await _patiently(http, http.build_request("GET", page))).raise_for_status()
    data = {"csrfmiddlewaretoken": http.cookies["csrftoken"], **fields}
    return await _patiently(http, http.build_request("POST", path or page, data=data, files=files))


async def _patiently(http, request):
    """On a slow machine a neighbour may be told to try again. That is how games are kept going."""
    while True:
        response = await http.send(request)
        if response.status_code == 503:
            await asyncio.sleep(1)
        elif response.next_request:
            request = response.next_request
        else:
            return response


async def _log_in(http, number):
    page = await _submit(http, "/accounts/login/", username=f"pupil-{number}", password=PASSWORD)
    assert f'data-user="pupil-{number}"' in page.text, f"login: {page.status_code}"
    return http


async def _play_as_guest(http):
    while not (page := await _submit(http, "/", "/play/computer/")).url.path.startswith("/tables/"):
        assert "too busy" in page.text, f"guest: {page.status_code}"
        await asyncio.sleep(2)


async def _upload_picture(http):
    page = await _submit(http, "/accounts/settings/", files={"picture": ("me.png", _files["png"])})
    assert "Your profile is saved" in page.text, f"picture: {page.status_code}"


async def _import(http):
    page = await _submit(http, "/import/", files={"file": ("games.sgf", _files["sgf"])})
    assert page.status_code == 200, f"import: {page.status_code}"
    while 'id="import-report"' not in page.text:
        await asyncio.sleep(1)
        page = (await _patiently(http, page.request)).raise_for_status()


def check_what_is_stored(server):
    code = "from tests.drills.leftovers import count; count()"
    expected = {"imported": IMPORTS * GAMES_A_FILE, "pictures": PICTURES, "leftovers": 0}
    eventually(lambda: json.loads(server.shell(code)) == expected, f"{expected}", seconds=60)
    audit = server.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
