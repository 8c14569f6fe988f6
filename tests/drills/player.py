"""A client that behaves like a person at a browser, and remembers all that it was told."""

import asyncio
import contextlib
import json
import random
import time
from collections import Counter

from websockets.exceptions import WebSocketException

from tests.support.crowd import open_socket

_POINTS = [f"{column}{row}" for row in range(1, 16) for column in "abcdefghijklmno"]
_TRY_AGAIN_SECONDS = 1
_CHAT_SECONDS = 2.5


class Player:
    def __init__(self, club, number, role, table, session="", name=None):
        self.club, self.role, self.table, self.session, self.name = club, role, table, session, name
        self.number, self.chance = number, random.Random(f"{club.seed} {number}")
        self.socket = self.game = None
        self.stays_away_until = self.greeted_at = 0.0
        self.positions, self.results = set(), set()
        self.lines, self.errors = set(), Counter()
        self._acting, self._refused = None, asyncio.Event()
        self._chats_at = time.monotonic() + self.chance.random() * _CHAT_SECONDS

    @property
    def moves_seen(self):
        return len(self.positions)

    async def attend(self):
        failures, attempt = 0, self.number
        while True:
            await asyncio.sleep(self.stays_away_until - time.monotonic())
            server = self.club.servers[attempt % len(self.club.servers)]
            with contextlib.suppress(OSError, WebSocketException):
                url = f"{server.url}/ws/tables/{self.table}/"
                self.socket = await open_socket(url, self.session)
                try:
                    async for text in self.socket:
                        failures = 0
                        await self._hear(json.loads(text))
                finally:
                    self.socket.transport.abort()
                    self._plan(None)
            # As static/js/lib/socket.js does, behind a proxy that takes the servers in turn.
            await asyncio.sleep(min(3, 0.25 * 2**failures) * (0.5 + self.chance.random()))
            failures, attempt = min(failures + 1, 4), attempt + 1

    async def _hear(self, message):
        match message["type"]:
            case "heartbeat":
                await self._send("pong", id=message["id"])
            case "error":
                self.errors[message["code"]] += 1
                self._refused.set()
            case "chat" if message["username"]:
                self.lines.add(message["text"])
            case "table" if self.game is None and self.name and self._acting is None:
                self._plan(self._press_start)
            case "game":
                self._see(message)

    def _see(self, game):
        self.greeted_at = time.monotonic()
        self.positions.add((game["id"], tuple(game["moves"])))
        if result := game["result"]:
            self.results.add((game["id"], result["winner"], result["reason"]))
        same_turn = self.game and self.game["turn_id"] == game["turn_id"]
        self.game = game
        if self.name and not (same_turn and self._acting):
            mine = self._take_turn if game["to_act"] == self.name else self._wait
            self._plan(self._press_start if result else mine)

    def _plan(self, action):
        if self._acting:
            self._acting.cancel()
        self._acting = action and asyncio.create_task(self._keep_trying(action))

    async def _keep_trying(self, action):
        await asyncio.sleep(self.club.pause * (0.5 + self.chance.random()))
        with contextlib.suppress(WebSocketException):
            while True:
                self._refused.clear()
                await action()
                # Like a person, it waits a good while for an answer before it asks again.
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(25 * self.club.pause):
                        await self._refused.wait()
                await asyncio.sleep(_TRY_AGAIN_SECONDS)

    async def _press_start(self):
        if not self.club.closing.is_set():
            await self._send("ready")

    async def _wait(self):
        if self.role == "level 2":
            await self.club.closing.wait()
            await self._send("resign")

    async def _take_turn(self):
        game, chance = self.game, self.chance
        if self.role == "sleepy" and game["underway"]:
            return
        closing, only_moves = self.club.closing.is_set(), self.club.only_moves
        if game["underway"] and not only_moves and (closing or chance.random() < 0.02):
            await self._send("resign")
            return
        free = [point for point in _POINTS if point not in game["moves"]]
        # Along a row of one's own, often enough to make five.
        own_row = free if game["colour_to_act"] == "black" else free[::-1]
        point = own_row[0] if closing or chance.random() < 0.5 else chance.choice(free)
        await self._send("move", point=point, turn_id=game["turn_id"])
        if not only_moves and time.monotonic() > self._chats_at:
            self._chats_at = time.monotonic() + _CHAT_SECONDS
            await self._send("chat", text=f"{self.name} {game['turn_id']}")

    async def _send(self, message_type, **fields):
        await self.socket.send(json.dumps({"type": message_type, **fields}))
