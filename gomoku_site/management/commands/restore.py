from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import Error

from gomoku_site.storage.restore import restore


class Command(BaseCommand):
    help = "Load a backup into SQLite or PostgreSQL. The site must be stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the site's data")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            manifest = restore(file, overwrite, self.stdout.write)
        except (Error, OSError, ValidationError, ValueError, TypeError) as error:
            raise CommandError(f"{file} could not be restored: {error}") from error
        self.stdout.write(f"Restored {manifest.rows:,} rows, as they were at {manifest.made_at}.")
