from dataclasses import replace
from typing import assert_never

from django.utils import translation

from accounts.models import User
from games import database
from games.commands import chat, computer, endings, moves, offers, presence, seats
from games.consumers import requests
from games.consumers.base import SiteSocket
from games.engine.levels import CLASSIC
from games.engine.player import Turn
from games.hub import Event, table_topic
from games.labels import NOTICES
from games.loops import in_background
from games.pool import pool

_QUITS = {"resign": endings.resign, "abort": endings.abort, "leave": seats.leave}


class TableSocket(SiteSocket):
    accepts = requests.TABLE_REQUESTS
    table_id: str

    def __init__(self) -> None:
        super().__init__()
        self._versions = {"table": 0, "game": 0}
        # Events that arrive while the first state is being read wait here, to follow it.
        self._held: list[Event] | None = []

    async def greet(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.listen(table_topic(self.table_id))
        await self.arrive()
        events = await database.run(presence.snapshot, self.table_id, self.user, with_chat=True)
        lines = {event["line"]["id"] for event in events if event["kind"] == "chat"}
        for event in events:
            await self._forward(event)
        while self._held:
            event = self._held.pop(0)
            if event["kind"] != "chat" or event["line"]["id"] not in lines:
                await self._forward(event)
        self._held = None

    async def sync(self) -> None:
        events = await database.run(presence.snapshot, self.table_id, self.user, with_chat=False)
        for event in events:
            await self._forward(event, even_if_seen=True)

    async def beat(self, table_version: int, game_version: int) -> None:
        """Send a heartbeat with the stored versions, after any state that never got here."""
        if table_version > self._versions["table"] or game_version > self._versions["game"]:
            await self.sync()
        await self.send_heartbeat(version=game_version, table_version=table_version)

    async def act(self, user: User, request: requests.TableAction) -> None:
        table = self.table_id
        match request:
            case requests.Turn():
                await database.run(
                    moves.play, user, table, request.action(), request.turn_id, self.lag_ms
                )
                # The opponent's replies already pace accepted moves.
                self.budget.refund()
            case requests.Hint():
                turn = await database.run(computer.ask_hint, user, table, request.turn_id)
                # In the background, so that the player may move without waiting for it.
                in_background(self._send_hint(turn, request.turn_id))
            case requests.Sit():
                await database.run(seats.sit, user, table, request.seat)
            case requests.Ready():
                await database.run(seats.ready, user, table, request.ready)
            case requests.Offer():
                await database.run(offers.offer, user, table, request.kind)
            case requests.Answer():
                await database.run(offers.answer, user, table, request.offer, request.accept)
            case requests.Withdraw():
                await database.run(offers.withdraw, user, table, request.offer)
            case requests.Claim():
                await database.run(endings.claim, user, table, win=request.result == "win")
            case requests.Quit():
                await database.run(_QUITS[request.type], user, table)
            case requests.Chat():
                await database.run(chat.say, user, table, request.text)
            case _:
                assert_never(request)

    async def _send_hint(self, turn: Turn, turn_id: int) -> None:
        action = await pool.think(turn if pool.compiled else replace(turn, level=CLASSIC))
        await self.send_message({"type": "hint", "turn_id": turn_id, "action": str(action)})

    async def on_event(self, event: Event) -> None:
        if event["kind"] not in ("table", "game", "chat"):
            await super().on_event(event)
        elif self._held is not None:
            self._held.append(event)
        else:
            await self._forward(event)

    async def _forward(self, event: Event, even_if_seen: bool = False) -> None:
        kind = event["kind"]
        if kind == "chat":
            await self._forward_chat(event)
        elif event["version"] >= self._versions[kind] + (0 if even_if_seen else 1):
            self._versions[kind] = event["version"]
            await self.send_text(event["text"])

    async def _forward_chat(self, event: Event) -> None:
        reader = self.user.pk if self.user else None
        if reader in event.get("hidden_from", ()) or reader not in event.get("only_for", [reader]):
            return
        line = dict(event["line"])
        name = line.pop("name")
        if line["notice"]:
            with translation.override(self.handshake.language):
                line["text"] = NOTICES[line["notice"]].format(name=name, text=line["text"])
        await self.send_message(
            {"type": "chat", "username": None if line["notice"] else name, **line}
        )
