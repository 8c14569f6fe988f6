from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from games.upkeep.backups import schedule
from gomoku_site.storage.backup import back_up


class Command(BaseCommand):
    help = "Write the whole site, with its secret key, to one file. The site may be running."
    requires_system_checks = ()
    stealth_options = ("scheduled",)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace an existing file")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a regular file.")
        if file.exists() and not overwrite:
            raise CommandError(f"{file} exists. To replace it, add --overwrite.")
        try:
            manifest = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        except Error as error:
            raise CommandError(f"The database cannot be read: {error}") from error
        # The file is whole, even if the database is read-only or too old to have this table.
        with suppress(Error):
            schedule.record(file, options.get("scheduled", False))
        self.stdout.write(f"Saved {manifest.rows:,} rows to {file}. Keep it private.")
