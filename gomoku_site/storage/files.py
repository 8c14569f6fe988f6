import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from django.utils import timezone


@contextlib.contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is removed unless it has been published."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, path: Path) -> None:
    """A crash leaves either all of it under that name, or none."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def name_aside(path: Path, occasion: str) -> Path:
    return path.with_stem(f"{path.stem}.before-{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}")
