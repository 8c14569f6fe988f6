import asyncio
import contextlib
import logging

from games.engine.levels import CLASSIC, STRONGEST
from games.engine.player import Turn
from games.models import Game
from games.play.commands.moves import Play
from games.play.computer.commands import claim_turns
from games.play.turn_queue import turns
from games.rules.actions import Action
from games.runtime import arrivals, database
from games.runtime.engine_pool import pool
from games.runtime.events import WAKE, Event
from games.runtime.hub import COMPUTER_TOPIC, hub, table_topic
from games.runtime.logs import log_failure
from games.runtime.loops import in_background, repeat
from games.runtime.refusals import RefusedError

logger = logging.getLogger(__name__)

_SCAN_SECONDS = 1


async def run() -> None:
    with contextlib.closing(pool):
        await asyncio.gather(pool.compile(), repeat(_take_turns, _SCAN_SECONDS, COMPUTER_TOPIC))


async def run_for_hints_only() -> None:
    """A hint is answered on the socket that asked, so it cannot be left to a worker."""
    with contextlib.closing(pool):
        await pool.compile()
        await asyncio.Event().wait()


async def _take_turns() -> None:
    if pool.busy < pool.size:
        highest = STRONGEST if pool.compiled else CLASSIC
        for game, turn in await database.run_first(
            claim_turns, pool.size - pool.busy, pool.size, highest
        ):
            in_background(_play(game, turn))


async def _play(game: Game, turn: Turn) -> None:
    try:
        action = await _think_unless_overtaken(game, turn)
        hub.publish(COMPUTER_TOPIC, WAKE)
        if action is not None:
            computer = game.player(game.to_act)
            with arrivals.waiting(game.table_id, arrivals.arrival_time()):
                await turns.play(Play(computer, game.table_id, action, game.turn_id))
    except RefusedError as refusal:
        # These mean a takeback or an ending in the moment since it finished thinking.
        if refusal.code not in ("stale_turn", "not_your_turn", "game_over"):
            logger.error("The computer's move was refused: %s", refusal.code)
    except Exception as error:
        log_failure("The computer's turn failed and will be tried again", error)


async def _think_unless_overtaken(game: Game, turn: Turn) -> Action | None:
    """A takeback or an ending stops the search, and frees its process for another game."""
    thinking = asyncio.create_task(pool.think(turn))

    async def watch(event: Event) -> None:
        if event["kind"] == "game" and event["turn_id"] > game.turn_id:
            thinking.cancel()

    topic = table_topic(game.table_id)
    hub.subscribe(topic, watch)
    try:
        await asyncio.wait([thinking])
    finally:
        hub.unsubscribe(topic, watch)
    return None if thinking.cancelled() else thinking.result()
