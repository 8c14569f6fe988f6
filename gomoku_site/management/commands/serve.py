import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection

from games.commands import puzzles, uptime

_LOOPBACK = "127.0.0.1"
_MIGRATION_LOCK = 5


class Command(BaseCommand):
    help = "Migrate the database, then run the site, its sockets and its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        _require_free(_LOOPBACK, port)
        try:
            with _one_server_at_a_time():
                call_command("migrate", interactive=False, verbosity=0)
                puzzles.install_starter_set()
            # Before anyone connects, so that no move is charged for the time the site was down.
            uptime.beat()
        except OperationalError as error:
            raise CommandError(f"The database cannot be opened: {error}") from error
        connection.close()

        # Importing Daphne installs a Twisted reactor, which no other command wants.
        from gomoku_site import server

        if not server.run(_LOOPBACK, port, self._announce):
            raise CommandError(f"Cannot listen on port {port}.")

    def _announce(self, port: int) -> None:
        self.stdout.write(f"Gomoku is running at http://{_LOOPBACK}:{port}/ (Ctrl+C stops it)")
        self.stdout.flush()


def _require_free(address: str, port: int) -> None:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Servers that start together on one PostgreSQL database take turns to migrate it."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
