"""Reference games and positions, which live beside the checkout because most state no licence."""

import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


def read_lines(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"the reference data ../shared/data/{name} is absent")
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
