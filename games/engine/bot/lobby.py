"""Staying online: answering challenges, and going to the table of each game."""

import asyncio
import logging
from contextlib import aclosing

from games.engine.bot.player import Player
from games.engine.bot.site import Message, Site, Socket, UnreachableError
from games.engine.bot.table import Table

logger = logging.getLogger(__name__)


class Lobby:
    """It acts on the site's latest `pending` alone, so a lost message or a restart does no harm."""

    def __init__(self, site: Site, player: Player) -> None:
        self._site, self._player = site, player
        self._socket = Socket(site, "/ws/lobby/?feed=0")
        self._pending: Message = {}
        self._look_again = asyncio.Event()
        self._tables: dict[str, asyncio.Task[None]] = {}

    async def stay(self) -> None:
        async with asyncio.TaskGroup() as tasks, aclosing(self._socket.messages()) as inbox:
            # Apart from the socket, which must be read while an engine takes its time to start.
            tasks.create_task(self._answer_challenges())
            async for message in inbox:
                if message["type"] == "pending":
                    if not self._pending:
                        logger.info("%s is online at %s", self._player.name, self._site.url)
                    self._pending = message
                    self._go_to(message["playing"], tasks)
                elif message["type"] == "error" and message["code"] != "challenge_gone":
                    logger.warning("The site says: %s", message["message"])
                if self._pending and message["type"] in ("pending", "heartbeat"):
                    self._look_again.set()

    def _go_to(self, table_id: str | None, tasks: asyncio.TaskGroup) -> None:
        self._tables = {key: task for key, task in self._tables.items() if not task.done()}
        if table_id and table_id not in self._tables:
            table = Table(self._site, table_id, self._player)
            self._tables[table_id] = tasks.create_task(table.play())

    async def _answer_challenges(self) -> None:
        """The oldest that can be played is accepted, and the site ends the rest as `busy`."""
        declined: set[str] = set()
        while await self._look_again.wait():
            self._look_again.clear()
            received = [c for c in self._pending["challenges"] if c["to"] == self._player.name]
            declined &= {challenge["id"] for challenge in received}
            for challenge in received:
                if challenge["id"] not in declined:
                    if self._pending["playing"] and not self._player.objection_to(challenge):
                        continue
                    if objection := await self._player.prepare(challenge):
                        logger.info("Declining %s: %s", challenge["from"], objection)
                        declined.add(challenge["id"])
                if challenge["id"] not in declined:
                    await self._accept(challenge)
                    break
                self._answer(challenge, accept=False)

    async def _accept(self, challenge: Message) -> None:
        """The account's mark is checked for each game, since its owner can take it off."""
        try:
            await asyncio.to_thread(self._site.bot_name)
        except UnreachableError as error:
            logger.warning("%s has to wait: %s", challenge["from"], error)
        else:
            self._answer(challenge, accept=True)

    def _answer(self, challenge: Message, accept: bool) -> None:
        answer = {"challenge": challenge["id"], "accept": accept}
        self._socket.send({"type": "answer_challenge", **answer})
