import asyncio
from dataclasses import replace
from typing import assert_never

from django.utils import translation

from accounts.models import User
from accounts.names import shown_name
from games.engine.levels import CLASSIC
from games.engine.player import Turn
from games.play import explanations, requests, spectators
from games.play.chat import commands as chat
from games.play.chat.history import SentHistory
from games.play.chat.notices import NOTICES
from games.play.commands import offers, presence, quitting, seats
from games.play.commands.excuses import TableConnection
from games.play.commands.moves import Play
from games.play.computer import commands as computer
from games.play.departures import departures
from games.play.turn_queue import turns
from games.play.voice.consumer import VoiceCalls
from games.play.voice.queries import call_topic
from games.rules import Point
from games.rules.actions import Action
from games.rules.layout import Layout
from games.rules.match import Match
from games.runtime import arrivals, database
from games.runtime.engine_pool import pool
from games.runtime.events import ChatEvent, Event, StateEvent
from games.runtime.hub import hub, table_topic
from games.runtime.loops import in_background
from games.runtime.sockets.base import SiteSocket, open_sockets
from games.runtime.sockets.protocol import Explanation


class TableSocket(SiteSocket):
    accepts = requests.TABLE_REQUESTS

    def __init__(self) -> None:
        super().__init__()
        self.table_id = ""
        self._versions = {"table": 0, "game": 0}
        self._seated = self._greeted = False
        self._turn_id = 0
        self._history = SentHistory()
        self._sent_turn: arrivals.SentTurn | None = None
        self._voice: VoiceCalls | None = None
        # Events wait here while the first state is being read, or for a spectator's turn.
        self._held: list[Event] | None = []

    def table_played_at(self) -> str | None:
        table_id: str = self.scope["url_route"]["kwargs"]["table_id"]
        return table_id if self._seated or not self._greeted else None

    async def greet(self) -> None:
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        calls = [call_topic(self.table_id, self.user.pk)] if self.user else []
        await self.listen(table_topic(self.table_id), *calls)
        events = await database.run(presence.enter, self.connection_id, self.user, self.table_id)
        for event in events:
            await self._forward(event)
        self._history = SentHistory(e["message"]["id"] for e in events if e["kind"] == "chat")
        self._greeted = True
        await self._send_held()
        if self.user is not None:
            self._voice = VoiceCalls(self, self.user, self.table_id)
            if self._seated:
                await self._voice.greet()

    def on_close(self) -> None:
        if self.user is not None and self.table_id:
            connection = TableConnection(self.connection_id, self.table_id, self.user.pk)
            departures.leave_table(connection, self.sent_away, len(open_sockets))

    async def sync(self) -> None:
        events = await database.run(presence.snapshot, self.table_id)
        for event in events:
            await self._forward(event, even_if_seen=True)

    async def beat(self, table_version: int, game_version: int) -> None:
        """Send a heartbeat with the stored versions, after any state that never got here."""
        if self._voice:
            self._voice.check()
        if table_version > self._versions["table"] or game_version > self._versions["game"]:
            # The other sockets' heartbeats must not wait for the database.
            in_background(self._catch_up(table_version, game_version))
        else:
            await self._send_heartbeat(table_version, game_version)

    async def _catch_up(self, table_version: int, game_version: int) -> None:
        if self._held is None:
            await self.sync()
        await self._send_heartbeat(table_version, game_version)

    async def _send_heartbeat(self, table_version: int, game_version: int) -> None:
        await self.send_message(
            {**self.next_heartbeat(), "version": game_version, "table_version": table_version}
        )

    async def act(self, user: User, request: requests.TableAction | requests.CallAction) -> None:
        if not isinstance(request, requests.CallAction):
            await self._act_at_table(user, request)
        elif self._voice:
            await self._voice.act(request)

    async def _act_at_table(self, user: User, request: requests.TableAction) -> None:
        table = self.table_id
        # A player's next move waits behind their last request, so that must not wait for a crowd.
        run = database.run_first if self._seated else database.run
        match request:
            case requests.Turn():
                await turns.play(Play(user, table, request.action(), request.turn_id, self.lag_ms))
                # The opponent's replies already pace accepted moves.
                self.budget.refund()
            case requests.Hint():
                turn = await run(computer.ask_hint, user, table, request.turn_id)
                # In the background, so that the player may move without waiting for it.
                in_background(self._send_hint(turn, request.turn_id))
            case requests.Sit():
                await database.run(seats.sit, user, table, request.seat)
            case requests.Ready():
                await database.run(seats.ready, user, table, request.ready)
            case requests.Offer():
                await run(offers.offer, user, table, request.kind)
            case requests.Answer():
                await run(offers.answer, user, table, request.offer, request.accept)
            case requests.Withdraw():
                await run(offers.withdraw, user, table, request.offer)
            case requests.Claim():
                await run(quitting.claim, user, table, win=request.result == "win")
            case requests.Quit(type="abort"):
                await run(quitting.abort, user, table)
            case requests.Quit():
                give_up = quitting.resign if request.type == "resign" else seats.leave
                await run(give_up, user, table, request.colour)
            case requests.Chat():
                await run(chat.say, user, table, request.text, request.ref)
            case _:
                assert_never(request)

    async def _send_hint(self, turn: Turn, turn_id: int) -> None:
        action = await pool.think(turn if pool.compiled else replace(turn, level=CLASSIC))
        why = await asyncio.to_thread(self._explain, turn, action)
        await self.send_message(
            {"type": "hint", "turn_id": turn_id, "action": str(action), "explanation": why}
        )

    def _explain(self, turn: Turn, action: Action) -> Explanation | None:
        """A stone of the opening is placed for balance, which no shape explains."""
        match = Match(turn.size, turn.rule, turn.opening, turn.actions)
        if match.step is not None or not isinstance(action, Point):
            return None
        with translation.override(self.handshake.language):
            return explanations.of_hint(Layout.of(match.board), action, match.board.turn)

    async def on_event(self, event: Event) -> None:
        if event["kind"] == "call" and self._voice:
            await self._voice.on_event(event)
        elif event["kind"] not in ("table", "game", "chat", "chat_removed"):
            await super().on_event(event)
        elif self._held is not None:
            self._held.append(event)
        elif self._seated or hub.listener_count(table_topic(self.table_id)) < spectators.CROWD:
            await self._forward(event)
        else:
            self._held = [event]
            spectators.serve_later(self._send_held)

    async def _send_held(self) -> None:
        held = self._held or []
        while held:
            event = held.pop(0)
            if event["kind"] != "game" or not any(later["kind"] == "game" for later in held):
                await self._forward(event)
        self._held = None

    async def _forward(self, event: Event, even_if_seen: bool = False) -> None:
        if event["kind"] == "chat":
            await self._forward_chat(event)
        elif event["kind"] == "chat_removed":
            await self.send_message(event["message"])
        elif event["kind"] == "table" or event["kind"] == "game":
            await self._forward_state(event, even_if_seen)

    async def _forward_state(self, event: StateEvent, even_if_seen: bool) -> None:
        if event["version"] < self._versions[event["kind"]] + (0 if even_if_seen else 1):
            return
        self._versions[event["kind"]] = event["version"]
        if event["kind"] == "table":
            self._seated = self.user is not None and self.user.username in event["seated"]
            if self._voice:
                self._voice.check()
        else:
            self._note_turn(event["turn_id"], event["to_act"])
        await self.send_text(event["text"])

    def _note_turn(self, turn_id: int, to_act: str | None) -> None:
        """Record when this player was sent their turn, so that a delay in sending is not on their
        clock. A turn that began before the socket opened was not delayed by the server.
        """
        if self._greeted and turn_id > self._turn_id and self.user and self.user.username == to_act:
            self._sent_turn = arrivals.note_turn_sent(self.table_id, turn_id)
        self._turn_id = turn_id

    async def _forward_chat(self, event: ChatEvent) -> None:
        reader, message = self.user.pk if self.user else None, event["message"]
        only_for = event["only_for"]
        if reader in event["hidden_from"] or (only_for and reader not in only_for):
            return
        if self._history.covers(event):
            return
        if notice := message["notice"]:
            with translation.override(self.handshake.language):
                text = NOTICES[notice].format(name=shown_name(event["about"]), text=message["text"])
            message = {**message, "text": text}
        await self.send_message(message)
