"""Keeps empty, migrated databases between runs, since migrating takes longer than most tests."""

import hashlib
import tempfile
from pathlib import Path

import django

CHECKOUT = Path(__file__).resolve().parents[2]
_FOLDER = CHECKOUT / ".pytest_cache" / "migrated"


def kept(name, make):
    """The path of a file that `make(folder)` returns, made anew whenever a migration changes."""
    path = _FOLDER / f"{_edition()}-{name}"
    if not path.exists():
        _FOLDER.mkdir(parents=True, exist_ok=True)
        # Two workers may both make it, and neither may see half of the other's.
        with tempfile.TemporaryDirectory(dir=_FOLDER) as folder:
            make(Path(folder)).replace(path)
    return path


def _edition():
    migrations = sorted(CHECKOUT.glob("*/migrations/*.py"))
    sources = [*migrations, CHECKOUT / "gomoku_site" / "settings.py"]
    whole = b"".join(path.name.encode() + path.read_bytes() for path in sources)
    return hashlib.sha256(django.__version__.encode() + whole).hexdigest()[:16]
