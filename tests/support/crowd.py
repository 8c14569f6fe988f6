"""Many logged-in clients on one event loop, for benchmarks and drills."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field

from websockets.asyncio.client import connect

from games.rules import Point


def seat_crowd(server, tables, onlookers=0, **terms):
    """Make members with sessions, and seat them in pairs. Returns the tables and other sessions."""
    code = f"from tests.support.seeding import seed; seed({tables}, {onlookers}, {terms!r})"
    made = json.loads(server.shell(code))
    return made["tables"], made["onlookers"]


def long_game(seed):
    """Over 200 moves in which nobody makes five."""
    chance = random.Random(seed)
    points = [Point(column, row) for column in range(15) for row in range(15)]
    sides = [[str(p) for p in points if (p.column // 2 + p.row) % 2 == side] for side in (0, 1)]
    for side in sides:
        chance.shuffle(side)
    return [move for pair in zip(*sides, strict=False) for move in pair]


async def open_socket(url, session):
    return await connect(
        url.replace("http", "ws", 1),
        additional_headers={"Cookie": f"sessionid={session}"},
        proxy=None,
        compression=None,
        ping_interval=None,
        max_queue=None,
        open_timeout=120,
    )


async def gather_some_at_a_time(jobs, at_once=50):
    gate = asyncio.Semaphore(at_once)

    async def admitted(job):
        async with gate:
            return await job

    return await asyncio.gather(*map(admitted, jobs))


async def next_game(socket, after_turn):
    while True:
        message = json.loads(await socket.recv())
        assert message["type"] != "error", message
        if message["type"] == "game" and message["turn_id"] > after_turn:
            return message


@dataclass
class Pair:
    """Two players who move in turn, and time each move until the opponent has it."""

    table: str
    sockets: list
    script: list
    turn_id: int = 0
    played: int = 0
    delays: list = field(default_factory=list)

    @classmethod
    async def connected(cls, url, table, second_url=None):
        sockets = [
            await open_socket(f"{server}/ws/tables/{table['id']}/", session)
            for server, session in zip((url, second_url or url), table["sessions"], strict=True)
        ]
        for socket in sockets:
            await socket.recv()
        return cls(table["id"], sockets, long_game(table["id"]))

    async def start(self):
        """With a move each, so that the game is not aborted while the others start."""
        for socket in self.sockets:
            await socket.send('{"type": "ready"}')
        for socket in self.sockets:
            game = await next_game(socket, 0)
        self.turn_id = game["turn_id"]
        await self.move()
        await self.move()
        self.delays.clear()

    async def move(self):
        mover, opponent = self.sockets[self.played % 2], self.sockets[1 - self.played % 2]
        move = {"type": "move", "point": self.script[self.played], "turn_id": self.turn_id}
        sent = time.perf_counter()
        await mover.send(json.dumps(move))
        game = await next_game(opponent, self.turn_id)
        self.delays.append(time.perf_counter() - sent)
        await next_game(mover, self.turn_id)
        self.turn_id, self.played = game["turn_id"], self.played + 1

    async def play(self, seconds, every=0.0):
        started = time.perf_counter()
        due = started + random.Random(self.table).random() * every
        while max(due, time.perf_counter()) < started + seconds and self.played < len(self.script):
            if every:
                await asyncio.sleep(due - time.perf_counter())
            await self.move()
            due += every

    async def resign(self):
        await self.sockets[0].send('{"type": "resign"}')
        while not (await next_game(self.sockets[1], 0))["result"]:
            pass

    async def close(self):
        for socket in self.sockets:
            socket.transport.abort()
