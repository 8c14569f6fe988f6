"""Builds the schema that a backup was made with, fills it, and migrates it to this release's.

The old data stays until the new is whole: SQLite is built in another file, and PostgreSQL in one
transaction.
"""

import itertools
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction

from accounts.models import User
from gomoku_site.storage import archive, files, locks, schema

_ROWS_AT_A_TIME = 500


def restore(path: Path, overwrite: bool, tell: Callable[[str], None]) -> archive.Manifest:
    manifest = archive.verified_manifest(path)
    with locks.with_the_site_stopped(), zipfile.ZipFile(path) as file:
        holds_data = _holds_data()
        if holds_data and not overwrite:
            raise CommandError("This site already has data. To replace it, add --overwrite.")
        if connection.vendor == "sqlite":
            _into_sqlite(file, manifest, holds_data, tell)
        else:
            _into_postgresql(file, manifest)
        _adopt_key(manifest.secret_key, tell)
        call_command("migrate", interactive=False, verbosity=0)
    return manifest


def _holds_data() -> bool:
    """A site that was only started holds nothing that it would not make again."""
    try:
        tables = connection.introspection.table_names()
        return User._meta.db_table in tables and User.objects.exists()
    except DatabaseError:
        if connection.vendor != "sqlite":
            raise
        # A damaged file may yet be of use to someone.
        return True


def _into_sqlite(
    file: zipfile.ZipFile, manifest: archive.Manifest, keep_old: bool, tell: Callable[[str], None]
) -> None:
    live = Path(connection.settings_dict["NAME"])
    with files.draft_beside(live) as draft:
        connection.close()
        connection.settings_dict["NAME"] = str(draft)
        try:
            schema.build(manifest.migrations)
            with transaction.atomic():
                _fill(file, manifest)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = str(live)
        aside = files.name_aside(live, "restore")
        for suffix in ("", "-wal", "-shm"):
            part = Path(f"{live}{suffix}")
            if keep_old and part.exists():
                part.rename(f"{aside}{suffix}")
            part.unlink(missing_ok=True)
        files.publish(draft, live)
    if keep_old:
        tell(f"The old database is kept as {aside}.")


def _into_postgresql(file: zipfile.ZipFile, manifest: archive.Manifest) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        # Tables of other programs are left alone.
        ours = tuple({f"{app}_" for app, _ in schema.known()} | {"django_", "auth_"})
        for table in connection.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        # PostgreSQL will not alter a table that has checks pending.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        schema.build(manifest.migrations)
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        _fill(file, manifest)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _fill(file: zipfile.ZipFile, manifest: archive.Manifest) -> None:
    """Foreign keys are checked at the commit, so the order is free, and cycles are no trouble."""
    database, quote = connections[DEFAULT_DB_ALIAS], connection.ops.quote_name
    for model in schema.models_after(manifest.migrations):
        label, table = model._meta.label_lower, quote(model._meta.db_table)
        contents = manifest.models[label]
        fields: list[Any] = [model._meta.get_field(name) for name in contents.fields]
        columns = ", ".join(quote(field.column) for field in fields)
        # Not the ORM, which would stamp fields such as `auto_now` afresh.
        insert = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
        rows = (
            [f.get_db_prep_save(f.to_python(v), database) for f, v in zip(fields, row, strict=True)]
            for row in archive.read_rows(file, label)
        )
        with connection.cursor() as cursor:
            # Whatever a migration put there is in the backup too.
            cursor.execute(f"DELETE FROM {table}")
            while batch := list(itertools.islice(rows, _ROWS_AT_A_TIME)):
                cursor.executemany(insert, batch)
        if contents.last_id:
            schema.set_last_id(model, contents.last_id)


def _adopt_key(key: str, tell: Callable[[str], None]) -> None:
    """Sessions are signed with it."""
    path: Path = settings.DATA_DIR / "secret_key"
    old = path.read_text().strip() if path.exists() else None
    if old != key:
        with files.draft_beside(path) as draft:
            draft.write_text(key)
            if old:
                path.rename(files.name_aside(path, "restore"))
            files.publish(draft, path)
    if settings.SECRET_KEY not in (key, old):
        tell(f"GOMOKU_SECRET_KEY is not the backup's. To keep logins, set it to the key in {path}.")
