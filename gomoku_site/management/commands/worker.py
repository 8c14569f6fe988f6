import asyncio
import contextlib
import signal
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connection

from games import workers
from gomoku_site.serving import background_tasks
from gomoku_site.storage import locks, schema


class Command(BaseCommand):
    help = "Play the computer's turns and run reviews and analysis, for servers elsewhere."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs the site's DATABASE_URL and REDIS_URL.")
        with locks.as_part_of_the_site():
            _require_same_release()
            with contextlib.suppress(KeyboardInterrupt):
                asyncio.run(self._work())

    async def _work(self) -> None:
        loop, stopped = asyncio.get_running_loop(), asyncio.Event()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stopped.set))
        background_tasks.start(loop, *workers.IN_AN_ENGINE_WORKER)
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
