import contextlib
import logging

from games import database, engine
from games.commands import moves
from games.commands.computer import claim_turns
from games.hub import COMPUTER_TOPIC, hub
from games.loops import in_background, repeat
from games.models import Game
from games.refusals import RefusedError
from games.worker.pool import EnginePool

logger = logging.getLogger(__name__)

_SCAN_SECONDS = 1


async def run() -> None:
    player = _ComputerPlayer()
    with contextlib.closing(player.pool):
        await repeat(player.take_turns, _SCAN_SECONDS, wake_on=COMPUTER_TOPIC)


class _ComputerPlayer:
    def __init__(self) -> None:
        self.pool = EnginePool()
        self._thinking = 0

    async def take_turns(self) -> None:
        if self._thinking < self.pool.size:
            for game in await database.run(claim_turns, self.pool.size - self._thinking):
                self._thinking += 1
                in_background(self._play(game))

    async def _play(self, game: Game) -> None:
        try:
            turn = engine.Turn(game.rule, game.size, game.opening, game.actions)
            action = await self.pool.run(engine.choose_action, turn)
            computer = game.player(game.to_act)
            await database.run(moves.play, computer, game.table_id, action, game.turn_id)
        except RefusedError as refusal:
            # These mean a takeback or an ending while it thought.
            if refusal.code not in ("stale_turn", "not_your_turn", "game_over"):
                logger.error("The computer's move was refused: %s", refusal.code)
        except Exception:
            logger.exception("The computer's turn failed and will be tried again")
        finally:
            self._thinking -= 1
            hub.publish(COMPUTER_TOPIC, {})
