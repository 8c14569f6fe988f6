"""A tournament, a slow game, a study and imports, which go on while a drill kills their server.

Each asks again when it gets no answer, and keeps what it was told. At the end that must be stored.
"""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count

import httpx
from websockets.exceptions import WebSocketException

from games.history.imports.commands import LARGE_BYTES
from tests.support.clients import Visitor
from tests.support.crowd import long_game
from tests.support.jobs import collection, end_leases
from tests.support.programs import eventually
from tests.support.slow import begin_by_socket

_NO_ANSWER = (httpx.TransportError, OSError, EOFError, WebSocketException)
_NOT_LISTENING = (httpx.ConnectError, ConnectionRefusedError)
_GAMES_A_FILE = 3
_PAUSE_SECONDS = 0.2


class _StoppedError(Exception):
    pass


class _Activity:
    def __init__(self, people, stopping):
        self.people, self.stopping = people, stopping
        self.told, self.cut_short = [], 0

    def insist(self, attempt):
        """Until it returns something."""
        while not self.stopping.wait(_PAUSE_SECONDS):
            try:
                if result := attempt():
                    return result
            except _NO_ANSWER as error:
                self.cut_short += not isinstance(error, _NOT_LISTENING)
        raise _StoppedError

    def try_request(self, person, path, *also_accepted, **content):
        headers = {"X-CSRFToken": person.http.cookies["csrftoken"]}
        answer = person.http.request("POST" if content else "GET", path, headers=headers, **content)
        if answer.status_code == 429:
            # A long drill makes more imports and tournaments than anyone may in an hour.
            person.server.sql("DELETE FROM accounts_attempts")
        if answer.status_code in (429, 503):
            return None
        assert answer.status_code < 400 or answer.status_code in also_accepted, answer.text
        return answer

    def request(self, *arguments, **content):
        return self.insist(partial(self.try_request, *arguments, **content))


class _Tournaments(_Activity):
    def run(self):
        organiser, by_name = self.people[0], {person.name: person for person in self.people}
        event = {"name": "Drill", "system": "round_robin", "break_seconds": 0, "rated": True}
        while True:
            made = self.request(organiser, "/api/v1/tournaments/", json=event).json()
            path = f"tournaments/{made['id']}/"
            for person in self.people:
                self.request(person, f"/api/v1/{path}join/", 409, json={})
            self.request(organiser, f"/api/v1/{path}start/", 409, json={})
            for number in range(1, len(self.people)):
                for row in self.insist(partial(self._pairings, path, number)):
                    self.insist(partial(self._resign, by_name[row["second"]], row["table"]))
                    self.told.append((path, row))

    def _pairings(self, path, number):
        answer = self.try_request(self.people[0], f"/api/v1/{path}pairings/?round={number}")
        return answer and answer.json()["results"]

    def _resign(self, person, table):
        with closing(person.join(table)) as socket:
            game = socket.expect("game")
            if not game["result"]:
                socket.send("resign")
                game = socket.expect("game", lambda game: game["result"])
        assert game["result"]["reason"] == "resigned", "a kill decided a game"
        return True

    def check(self):
        for path, row in self.told:
            stored = eventually(partial(self._pairings, path, row["round"]), "pairings", seconds=90)
            assert len(stored) == len(self.people) // 2, "a round was paired twice"
            assert {**row, "result": "opener"} in stored, "a pairing or its result was changed"


class _SlowGames(_Activity):
    def run(self):
        while True:
            table = self.insist(lambda: begin_by_socket(*self.people[1:3]))
            for ply, point in enumerate(long_game(table)[:200]):
                move, path = {"point": point, "turn_id": ply + 1}, f"/api/v1/tables/{table}/moves/"
                # A move whose answer was lost is refused as stale, and must then be stored too.
                self.request(self.people[1 + ply % 2], path, 409, json=move)
                self.told.append((table, point))

    def check(self):
        stored = {row["table"]: row["moves"] for row in self.people[1].get("me/games/")["results"]}
        for table in {table for table, _ in self.told}:
            told = [point for at, point in self.told if at == table]
            assert stored[table][: len(told)] == told, "a slow move was lost"


class _Studies(_Activity):
    def run(self):
        owner = self.people[2]
        while True:
            made = self.request(owner, "/studies/new/", data={"name": "Drill"})
            chapter, node = made.headers["Location"].replace("#", "chapters/"), 0
            for point in long_game(chapter)[:200]:
                change = {"action": "add", "point": point}
                node = self.request(owner, f"{chapter}/{node}/", data=change).json()["view"]["node"]
                self.told.append((chapter, {"node": node, "move": point}))

    def check(self):
        for chapter in {chapter for chapter, _ in self.told}:
            told = [step for at, step in self.told if at == chapter]
            stored = self.people[2].http.get(f"{chapter}/0/").json()["line"]
            assert stored[: len(told)] == told, "a study's move was lost or doubled"


class _Imports(_Activity):
    """A small file is imported while its request waits, and a large one by the job queue."""

    def run(self):
        for number in count():
            # In turn, as one person's games would not all fit.
            owner, first = self.people[number % len(self.people)], number * _GAMES_A_FILE
            padding = b"\n" * LARGE_BYTES * (number % 2)
            # An import whose every attempt is killed says that it failed, and is sent again.
            while not self._imported(owner, collection(_GAMES_A_FILE, first) + padding):
                pass
            self.told += [f"Player {first + game}" for game in range(_GAMES_A_FILE)]

    def _imported(self, owner, content):
        answer = self.request(owner, "/import/", files={"file": content})
        if not answer.is_redirect:
            assert 'id="import-report"' in answer.text, answer.text
            return "The import failed" not in answer.text
        path = f"{answer.headers['Location']}progress/"
        while not (progress := self.request(owner, path).json())["finished"]:
            pass
        return progress["state"] == "done"

    def check(self):
        stored = Counter(self.people[0].server.sql("SELECT black FROM games_importedgame"))
        assert {stored[(name,)] for name in self.told} == {1}, "an import was lost or doubled"


class OtherWork:
    """For a server on SQLite. On leaving the block, the work stops and is checked."""

    def __init__(self, server):
        self._server, self._stopping = server, threading.Event()
        self._threads = ThreadPoolExecutor(4)
        people = list(self._threads.map(Visitor.register, [Visitor(server) for _ in range(4)]))
        kinds = (_Tournaments, _SlowGames, _Studies, _Imports)
        self._activities = [kind(people, self._stopping) for kind in kinds]
        self._running = [self._threads.submit(activity.run) for activity in self._activities]
        self._before = [0] * len(kinds)

    def note_last_kill(self):
        """Each kind of work must get further after this."""
        self._before = [len(activity.told) for activity in self._activities]
        end_leases(self._server)

    def raise_any_failure(self):
        for thread in self._running:
            if thread.done():
                thread.result()

    def go_on(self):
        def each_got_further():
            self.raise_any_failure()
            return all(len(a.told) > n for a, n in zip(self._activities, self._before, strict=True))

        eventually(each_got_further, "the other work to go on", seconds=60)

    def __enter__(self):
        return self

    def __exit__(self, failure, *details):
        try:
            if failure is None:
                self.go_on()
        finally:
            self._stopping.set()
            self._threads.shutdown()
        if failure is None:
            self._check()

    def _check(self):
        for activity, thread in zip(self._activities, self._running, strict=True):
            with suppress(_StoppedError):
                thread.result()
            activity.check()
            name = type(activity).__name__[1:]
            print(f"{name}: {len(activity.told)} stored, {activity.cut_short} requests cut short")
