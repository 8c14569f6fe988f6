"""The backup file, which every later release must be able to read.

It is a ZIP of `manifest.json` and one `APP.MODEL.jsonl` for each model, with a JSON array a row.
Rows have the shape that the manifest's migrations gave them, whichever release wrote the file.
"""

import base64
import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from pydantic import BaseModel

from gomoku_site.storage import schema

FORMAT = 1
_MANIFEST = "manifest.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class Contents(BaseModel):
    fields: list[str]
    rows: int
    last_id: int | None


class Manifest(BaseModel):
    format: int
    made_at: str
    secret_key: str
    migrations: set[schema.Migration]
    models: dict[str, Contents]

    @property
    def rows(self) -> int:
        return sum(contents.rows for contents in self.models.values())


def write_rows(archive: zipfile.ZipFile, label: str, rows: Iterable[Sequence[Any]]) -> int:
    encode, count = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode, 0
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
        for row in rows:
            member.write(f"{encode(row)}\n".encode())
            count += 1
    return count


def read_rows(archive: zipfile.ZipFile, label: str) -> Iterator[list[Any]]:
    with archive.open(f"{label}.jsonl") as member:
        yield from map(json.loads, member)


def write_manifest(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1))


def verified_manifest(path: Path) -> Manifest:
    """Reads the whole file, so that every checksum is tested."""
    newer = CommandError(f"{path} was made by a newer release. Upgrade, then restore it.")
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    try:
        with zipfile.ZipFile(path) as archive:
            stated = json.loads(archive.read(_MANIFEST))
            if stated["format"] > FORMAT:
                raise newer
            manifest = Manifest.model_validate(stated)
            if manifest.migrations - schema.known():
                raise newer
            _verify_contents(archive, manifest)
    except PermissionError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except (*_DAMAGE, TypeError) as error:
        raise CommandError(f"{path} is damaged, or is not a backup.") from error
    return manifest


def _verify_contents(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    models = {model._meta.label_lower: model for model in schema.models_after(manifest.migrations)}
    if not models or not manifest.secret_key or set(models) != set(manifest.models):
        raise ValueError
    for label, contents in manifest.models.items():
        fields = {field.attname for field in stored_fields(models[label])}
        whole = sum(len(row) == len(fields) for row in read_rows(archive, label))
        if set(contents.fields) != fields or whole != contents.rows:
            raise ValueError


def stored_fields(model: schema.Model) -> list[Any]:
    fields: Sequence[Any] = model._meta.local_fields
    return [field for field in fields if field.concrete and not field.generated]


def _as_text(value: object) -> str:
    """What the field's `to_python` reads. Django's own encoder would drop microseconds."""
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)
