import errno
import io
import os
import socket
import sys
from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection

from accounts.models import User
from accounts.site import models as site
from games.learning.puzzles import collecting
from games.upkeep import outages
from gomoku_site.serving import batched_selector, lan, tls
from gomoku_site.storage import locks, schema

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"


class Command(BaseCommand):
    help = "Migrate the database, then run the site, its sockets and its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free port")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let other devices connect")
        where.add_argument("--bind", type=IPv4Address, help="the address at which a proxy calls")
        parser.add_argument("--tls", action="store_true", help="serve HTTPS, as voice chat needs")
        parser.add_argument("--cert", type=Path, help="your own PEM certificate; implies --tls")
        parser.add_argument("--key", type=Path, help="its private key, if not in the same file")
        parser.add_argument("--no-engine", action="store_true", help="leave it to `gomoku worker`")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        self._address = str(options["bind"] or _LOOPBACK)
        interface = _EVERYWHERE if options["lan"] else self._address
        _require_free(interface, port)
        self._lan = lan.addresses() if options["lan"] else None
        hosts = [self._address] if self._lan is None else [*self._lan, *lan.names()]
        self._self_signed = options["tls"] and not options["cert"]
        self._certificate = _own_certificate(options["cert"], options["key"])
        if self._certificate:
            hosts += [host.removeprefix("*") for host in self._certificate.hosts]
        elif self._self_signed:
            self._certificate = tls.self_signed(settings.DATA_DIR, ["localhost", _LOOPBACK, *hosts])
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
        with locks.as_part_of_the_site():
            is_new, has_admin = _prepare_database()
            # A person at a terminal is reminded each time. A service's log gets it once.
            self._explains_admin = not has_admin and (is_new or self.stdout.isatty())

            batched_selector.install()
            # Importing Daphne installs a Twisted reactor, which no other command wants.
            from gomoku_site.serving import server

            engine = not options["no_engine"]
            if not server.run(interface, port, self._certificate, engine, self._announce):
                raise CommandError(f"Cannot listen on port {port}.")

    def _announce(self, port: int) -> None:
        scheme = "https" if self._certificate else "http"
        urls = [f"{scheme}://{address}:{port}" for address in self._lan or []]
        lines = [f"Gomoku is running at {scheme}://{self._address}:{port}/ (Ctrl+C stops it)"]
        if urls:
            settings.LAN_URL = urls[0]
            lines += [f"Other devices can open {url}/" for url in urls]
            lines += _qr_code(f"{urls[0]}/", self.stdout.encoding or "ascii")
        elif self._lan is not None:
            lines.append("This machine is on no network. Join one, and start the site again.")
        if self._certificate and self._self_signed:
            lines.append(
                "The certificate is self-signed, so each browser will ask once whether to go on."
            )
            lines.append(f"Its SHA-256 fingerprint is {self._certificate.fingerprint}")
            lines.append("If an iPhone or iPad shows pages but never connects, leave out --tls.")
        elif urls and not self._certificate:
            lines.append("For voice chat on those devices, add --tls.")
        if self._explains_admin:
            lines += _how_to_become_admin(f"{scheme}://{self._address}:{port}/admin/")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _how_to_become_admin(url: str) -> list[str]:
    """The program is named as it was started, because it may not be on the PATH."""
    started_as = {"gomoku": sys.argv[0], "manage": f"python {sys.argv[0]}"}
    program = started_as.get(Path(sys.argv[0]).stem, "gomoku")
    # Without these the account would be made in another database.
    needed = " and ".join(name for name in ("GOMOKU_DATA_DIR", "DATABASE_URL") if os.getenv(name))
    where = f"in another terminal, with the same {needed}" if needed else "in another terminal"
    return [
        f"The site has no admin yet. To become one, run this {where}:",
        f"    {program} createsuperuser",
        f"Then name and set up your site at {url}",
    ]


def _qr_code(url: str, encoding: str) -> list[str]:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, border=2, compact=True)
    try:
        drawing.getvalue().encode(encoding)
    except UnicodeEncodeError:
        return []
    return drawing.getvalue().splitlines()


def _own_certificate(chain: Path | None, key: Path | None) -> tls.Certificate | None:
    if chain is None:
        if key:
            raise CommandError("--key needs --cert.")
        return None
    certificate = tls.Certificate(chain, key or chain)
    try:
        certificate.check()
    except OSError as error:
        raise CommandError(
            "--cert and --key must be readable PEM files that belong together, "
            f"with no password on the key ({error.strerror})."
        ) from error
    return certificate


def _require_free(address: str, port: int) -> None:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number from 0 to 65535, not {port}.")
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        if error.errno == errno.EADDRNOTAVAIL:
            raise CommandError(f"{address} is not an address of this machine.") from error
        raise CommandError(f"Port {port} {cause}. Choose another with --port.") from error


def _prepare_database() -> tuple[bool, bool]:
    """Returns whether the database is new, and whether the site has an admin."""
    try:
        with locks.turn_to_migrate():
            is_new = not schema.applied()
            call_command("migrate", interactive=False, verbosity=0)
            collecting.install_starter_set()
        locks.require_redis_or_no_other_server()
        # Before anyone connects, so that no move is charged for the time the site was down.
        outages.beat()
        # Sockets ask for the settings on the event loop, where no query can be made.
        site.refresh()
        has_admin = User.objects.filter(is_superuser=True, is_active=True).exists()
    except DatabaseError as error:
        raise CommandError(f"The database cannot be opened: {error}") from error
    connection.close()
    return is_new, has_admin
