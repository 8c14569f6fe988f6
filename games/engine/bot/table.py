"""Playing one game at a table."""

import asyncio
import logging
from contextlib import aclosing

from games.engine.bot.player import Player
from games.engine.bot.site import Message, Site, Socket

logger = logging.getLogger(__name__)

_ACTION, _LEAVE = "action", "leave"
# After these refusals the same request may succeed, or is no longer wanted.
_PASSING = ("unavailable", "busy", "rate_limited", "stale_turn", "not_your_turn", "game_over")


class Table:
    """A request carries its turn's id, so it is safely sent again until the turn has passed."""

    def __init__(self, site: Site, table_id: str, player: Player) -> None:
        self._player, self._url = player, f"{site.url}/tables/{table_id}/"
        self._socket = Socket(site, f"/ws/tables/{table_id}/")
        self._table: Message = {}
        self._game: Message = {}
        self._request: Message | None = None
        self._thinking: asyncio.Task[None] | None = None

    async def play(self) -> None:
        """Until the game is over and the seat is free."""
        logger.info("Playing at %s", self._url)
        async with asyncio.TaskGroup() as self._tasks, aclosing(self._socket.messages()) as inbox:
            async for message in inbox:
                if not self._goes_on_after(message):
                    break
            self._stop_thinking()

    def _goes_on_after(self, message: Message) -> bool:
        match message:
            case {"type": "table"}:
                self._table = message
                if objection := self._player.objection_to(message):
                    logger.warning("Not playing at %s: %s", self._url, objection)
                    return False
            case {"type": "game"} if message["version"] >= self._game.get("version", 0):
                self._on_game(message)
            case {"type": "heartbeat"}:
                self._send_request()
            case {"type": "error", "code": code} if code in _PASSING:
                pass
            case {"type": "ack" | "error", "ref": ref} if ref == _LEAVE:
                return False
            case {"type": "error", "ref": ref} if ref == _ACTION:
                self._give_up(f"the site refused its move: {message['message']}")
        return True

    def _on_game(self, game: Message) -> None:
        before, self._game = self._game, game
        if game["result"]:
            self._stop_thinking()
            if not before.get("result"):
                winner, reason = game["result"]["winner"], game["result"]["reason"]
                logger.info("Game over, %s: %s won", reason, game[winner] if winner else "nobody")
            self._request = {"type": "leave", "ref": _LEAVE}
        elif game["turn_id"] != before.get("turn_id"):
            self._stop_thinking()
            self._request = None
            if game["to_act"] == self._player.name:
                self._thinking = self._tasks.create_task(self._think(game))
        if (offer := game["offer"]) and offer["by"] != self._player.name:
            self._socket.send({"type": "answer", "offer": offer["id"], "accept": False})
        self._send_request()

    async def _think(self, game: Message) -> None:
        if action := await self._player.act(self._table, game):
            self._request = {**action, "ref": _ACTION}
            self._send_request()
        else:
            self._give_up("the engine keeps failing")

    def _give_up(self, why: str) -> None:
        """Where the game may still be aborted, it counts for nobody."""
        logger.warning("Giving up the game: %s", why)
        may_abort = self._game["may_abort_in"].get(self._game["colour_to_act"]) == 0
        self._request = {"type": "abort" if may_abort else "resign"}
        self._send_request()

    def _send_request(self) -> None:
        if self._request:
            self._socket.send(self._request)

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
