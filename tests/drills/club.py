"""Keeps games going while a drill breaks things, and then checks that nothing was lost."""

import asyncio
import json
import os
import random
import threading
import time
from collections import Counter

from tests.drills.player import Player
from tests.support.programs import eventually

SECONDS_A_MOVE = 4
# What a client may hear for asking twice, or for asking while the site is in trouble.
_EXPECTED_ERRORS = {
    "unavailable",
    "not_your_turn",
    "stale_turn",
    "game_over",
    "game_in_progress",
    "chat_too_fast",
}


def longer_than_a_move_may_take():
    """How long a fault lasts. Were it charged to the clocks, every duel would end on time."""
    time.sleep(SECONDS_A_MOVE + 1)


class Club:
    """On leaving the block, the games are played out and checked."""

    def __init__(self, servers, duels=4, pause=0.2, seconds_a_move=SECONDS_A_MOVE, levels=1):
        self.servers, self.pause, self.closing = servers, pause, asyncio.Event()
        # In a crowd, anything but a move waits behind the newcomers, and holds up its socket.
        self.only_moves = duels >= 100
        self.seed = os.environ.get("GOMOKU_DRILL_SEED", "1")
        self.chance = random.Random(self.seed)
        people = self._backstage(f"set_out({duels}, {seconds_a_move}, {levels})")
        people.append({"role": "duel", "table": people[0]["table"]})
        self.players = [Player(self, number, **person) for number, person in enumerate(people)]

    @property
    def errors(self):
        return sum((Counter(dict(player.errors)) for player in self.players), Counter())

    def play_on(self, roles=("duel", "level 1"), moves=3):
        """Until every client in these roles has seen so many more moves.

        Level 2 is left out by default, as its search takes seconds to load in each new process.
        """
        before = {p: p.moves_seen for p in self.players if p.role in roles}
        self._until(lambda: all(p.moves_seen >= n + moves for p, n in before.items()), "moves")

    def cut_every_socket(self, stay_away=0.0):
        def cut():
            for player in self.players:
                player.stays_away_until = time.monotonic() + stay_away
                player.socket.transport.abort()

        self._loop.call_soon_threadsafe(cut)

    def keep_away(self, seconds):
        """Whoever loses their line from now on does not try again before then."""
        for player in self.players:
            player.stays_away_until = time.monotonic() + seconds

    def seconds_until_all_are_back(self):
        since = time.monotonic()
        self._until(lambda: all(p.greeted_at > since + 0.1 for p in self.players), "everyone")
        return time.monotonic() - since

    def audit(self):
        done = self.servers[0].run("audit")
        assert done.returncode == 0, done.stdout + done.stderr

    def __enter__(self):
        self._loop, self._done = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        try:
            self.play_on()
        except BaseException:
            self._stop()
            raise
        return self

    def __exit__(self, failure, *details):
        try:
            if failure is None:
                self._check(self._play_out())
        finally:
            self._stop()

    def _run(self):
        async def attend():
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(player.attend()) for player in self.players]
                await self._done.wait()
                for task in tasks:
                    task.cancel()

        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(attend())

    def _stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._done.set)
            self._thread.join(30)

    def _until(self, condition, what):
        def met():
            assert self._thread.is_alive(), "a client failed"
            return condition()

        return eventually(met, what, seconds=60 + len(self.players) // 10)

    def _play_out(self):
        self.play_on()
        self._until(lambda: all(p.results for p in self.players if p.role == "sleepy"), "a flag")
        self._loop.call_soon_threadsafe(self.closing.set)
        self._until(lambda: all(p.game["result"] for p in self.players), "the games to end")
        tables = sorted({player.table for player in self.players})

        def agreed():
            stored = self._backstage(f"read_back({tables})")
            said = {table: set() for table in tables}
            for table, text in stored["chat"]:
                said[table].add(text)
            return stored if all(_agrees(p, stored, said[p.table]) for p in self.players) else None

        return self._until(agreed, "every client to have the stored position and chat")

    def _check(self, stored):
        games = stored["games"]
        for player in self.players:
            for game_id, moves in player.positions:
                assert games[game_id]["rows"][: len(moves)] == list(moves), "a move was lost"
            for game_id, *result in player.results:
                assert games[game_id]["result"] == result, "a result was changed"
        roles = {player.table: player.role for player in self.players}
        for game in games.values():
            assert game["rows"] == game["moves"], "a move was doubled"
            if roles[game["table"]] != "sleepy":
                assert game["result"][1] in ("five", "resigned"), "the fault decided a game"
        assert self.errors.keys() <= _EXPECTED_ERRORS
        self.audit()
        endings = Counter(game["result"][1] for game in games.values())
        moves = sum(len(game["moves"]) for game in games.values())
        print(f"Seed {self.seed}: {moves} moves, endings {dict(endings)}, {dict(self.errors)}")

    def _backstage(self, call):
        code = f"from tests.drills import backstage; backstage.{call}"
        return json.loads(self.servers[0].shell(code))


def _agrees(player, stored, said):
    game = player.game
    return (
        game["result"]
        and [game["id"], game["version"]] == stored["latest"][player.table]
        and game["moves"] == stored["games"][game["id"]]["moves"]
        and player.lines == said
    )
