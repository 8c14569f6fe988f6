"""Copies one moment of the database, without holding up any writer."""

import contextlib
import zipfile
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from gomoku_site.storage import archive, files, schema

_ROWS_AT_A_TIME = 500


def back_up(path: Path) -> archive.Manifest:
    with files.draft_beside(path) as draft:
        with _snapshot(), zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as file:
            migrations = schema.applied()
            if not migrations:
                raise CommandError("There is no site here. Check GOMOKU_DATA_DIR and DATABASE_URL.")
            if migrations - schema.known():
                raise CommandError("The database is of a newer release. Back it up with that one.")
            manifest = archive.Manifest(
                format=archive.FORMAT,
                made_at=timezone.now().isoformat(timespec="seconds"),
                secret_key=settings.SECRET_KEY,
                migrations=migrations,
                models={
                    model._meta.label_lower: _copy(model, file)
                    for model in schema.models_after(migrations)
                },
            )
            archive.write_manifest(file, manifest)
        files.publish(draft, path)
    return manifest


def _copy(model: schema.Model, file: zipfile.ZipFile) -> archive.Contents:
    fields = [field.attname for field in archive.stored_fields(model)]
    rows = model._base_manager.order_by().values_list(*fields).iterator(_ROWS_AT_A_TIME)
    count = archive.write_rows(file, model._meta.label_lower, rows)
    return archive.Contents(fields=fields, rows=count, last_id=schema.last_id(model))


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # The site's own transactions take the write lock as they begin.
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    # Without such a cursor PostgreSQL sends a whole table at once. These do not outlive their
    # transaction, so a pooler has no trouble with them.
    connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
