"""What the bot will play, and what it does on its turn."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field

from games.engine.bot.brain import Brain
from games.engine.bot.engine_process import EngineError
from games.engine.bot.site import Message
from games.engine.bot.timing import TurnClock
from games.rules import Board, Colour, Point, Rule
from games.rules.openings import Opening
from games.rules.position import Position

logger = logging.getLogger(__name__)

TRIES = 3
# The protocol has no words for the others.
_OPENINGS = (Opening.FREE, Opening.SWAP2)
_STONES_AT_A_SWAP2_DECISION = (0, 3, 5)


@dataclass
class Player:
    name: str
    brain: Brain
    rules: Collection[str]
    longest_thought: float
    _planned: dict[tuple[str, ...], Point] = field(default_factory=dict)
    """By game and earlier moves. In swap2 one answer of the engine's is several turns."""

    def objection_to(self, terms: Message) -> str | None:
        """Why a game on these terms is not played, whatever the engine says."""
        if "days" in (terms["clock"] or {}):
            return "its clock is in days"
        if terms["rule"] not in self.rules:
            return f"{terms['rule']} is not among the bot's rules"
        if terms["opening"] not in _OPENINGS:
            return f"an engine cannot be told of the opening {terms['opening']}"
        return None

    async def prepare(self, terms: Message) -> str | None:
        """Get the engine ready for a game, or return why it cannot be played."""
        if objection := self.objection_to(terms):
            return objection
        try:
            await self.brain.prepare(
                Rule(terms["rule"]), terms["size"], swap2=terms["opening"] == Opening.SWAP2
            )
        except EngineError as error:
            return f"the engine cannot play it: {error}"
        return None

    async def act(self, table: Message, game: Message) -> Message | None:
        """The request for this turn, or None if the engine keeps failing."""
        clock = TurnClock.of(table, game, self.longest_thought)
        board = Position(table["rule"], table["size"], tuple(game["moves"])).board()
        for _ in range(TRIES):
            try:
                return {**await self._action(board, game, clock), "turn_id": game["turn_id"]}
            except EngineError as error:
                logger.warning("The engine failed: %s", error)
        return None

    async def _action(self, board: Board, game: Message, clock: TurnClock) -> Message:
        key = (game["id"], *game["moves"])
        if game["step"] and len(board.moves) in _STONES_AT_A_SWAP2_DECISION:
            points = await self.brain.swap2(board, clock)
            self._planned = {(*key, *map(str, points[:n])): p for n, p in enumerate(points)}
            if len(points) < 2:
                return {"type": "choose", "colour": Colour.WHITE if points else Colour.BLACK}
        point = self._planned.pop(key, None) or await self.brain.move(board, clock)
        return {"type": "move", "point": str(point)}
