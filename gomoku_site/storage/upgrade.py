"""Copies a SQLite database aside before migrations change it."""

import contextlib
import logging
import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from gomoku_site.storage import files, schema

logger = logging.getLogger(__name__)


def copy_aside(plan: list[Any] | None, **details: Any) -> None:
    if connection.vendor != "sqlite" or not plan or not schema.applied():
        return
    aside = files.name_aside(Path(connection.settings_dict["NAME"]), "upgrade")
    try:
        with files.draft_beside(aside) as draft:
            with contextlib.closing(sqlite3.connect(draft)) as copy:
                connection.connection.backup(copy)
            files.publish(draft, aside)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Not upgrading, as {aside} could not be written: {error}") from error
    logger.warning("Migrating the database. The old one is kept as %s", aside)
