"""The arguments of `gomoku bot`, and its start and end."""

import argparse
import asyncio
import logging
import os
import shlex
import signal
import sys
from contextlib import suppress

from games.engine.bot.brain import Brain
from games.engine.bot.engine_process import EngineError
from games.engine.bot.lobby import Lobby
from games.engine.bot.player import TRIES, Player
from games.engine.bot.site import Site, SiteError
from games.rules import Rule

_RULES = [rule.value for rule in Rule]
_MOST_SECONDS = 600


def main(arguments: list[str]) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    if not 0 < options.seconds <= _MOST_SECONDS:
        parser.error(f"--seconds must be above 0, and {_MOST_SECONDS} at most")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    try:
        site = Site(options.url, os.environ.get("TOKEN", "").strip())
        brain = Brain(options.engine)
        player = Player(site.bot_name(), brain, options.rule or _RULES, options.seconds)
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_run(site, player))
    except* (SiteError, EngineError) as failures:
        first: BaseException = failures
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        print(f"gomoku bot: {first}", file=sys.stderr)
    else:
        return
    sys.exit(1)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gomoku bot",
        description="Accept challenges on a site, and play them with a Gomocup engine. "
        "The environment's TOKEN is a token of the bot's account.",
    )
    parser.add_argument("url", metavar="URL", help="the site, such as https://example.org")
    parser.add_argument(
        "--engine", required=True, type=_words, metavar="COMMAND", help="starts the engine"
    )
    parser.add_argument(
        "--rule",
        action="append",
        choices=_RULES,
        help="a rule set that the engine plays; repeat it for more (default: all)",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=3,
        help="the longest that it thinks over a move (default: %(default)s)",
    )
    return parser


def _words(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if not words:
        raise argparse.ArgumentTypeError("the command is empty")
    return words


async def _run(site: Site, player: Player) -> None:
    task = asyncio.current_task()
    assert task
    if sys.platform != "win32":
        for stop in (signal.SIGTERM, signal.SIGHUP):
            # A hang-up that is ignored, as under nohup, stays so.
            if signal.getsignal(stop) != signal.SIG_IGN:
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    try:
        await _check(player.brain)
        await Lobby(site, player).stay()
    finally:
        await player.brain.close()


async def _check(brain: Brain) -> None:
    for tries_left in reversed(range(TRIES)):
        try:
            await brain.check()
        except EngineError as error:
            if not tries_left:
                raise EngineError(f"the engine does not start: {error}") from None
        else:
            return
