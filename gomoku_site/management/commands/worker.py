import asyncio
import contextlib
import signal
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from games.learning import worker as engine_jobs
from games.play.computer import worker as computer
from games.runtime.hub import hub
from games.runtime.jobs.worker import hold_leases
from gomoku_site.serving import background_tasks
from gomoku_site.storage import locks, schema


class Command(BaseCommand):
    help = "Play the computer's turns and run reviews and analysis, for servers elsewhere."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.CHANNEL_LAYERS:
            raise CommandError("A worker needs the site's DATABASE_URL and REDIS_URL.")
        with locks.as_part_of_the_site():
            _require_same_release()
            with contextlib.suppress(KeyboardInterrupt):
                asyncio.run(self._work())

    async def _work(self) -> None:
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopped.set))
        # No pulse: while only workers run, the site is down, and clocks must not be charged.
        background_tasks.start(loop, hub.run, computer.run, engine_jobs.run, hold_leases)
        self.stdout.write("The worker is running (Ctrl+C stops it)")
        self.stdout.flush()
        try:
            await stopped.wait()
        finally:
            await background_tasks.cancel_everything()


def _require_same_release() -> None:
    try:
        with locks.turn_to_migrate():
            applied = schema.applied()
    except OperationalError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error
    connection.close()
    if applied != schema.known():
        raise CommandError("The database is not of this release. Start a server of it first.")
