import sys
from pathlib import Path

import pytest


class FaultyEngine:
    def __init__(self, folder):
        self._faults = folder / "faults"
        self.command = [sys.executable, "-I", str(Path(__file__).with_name("faulty_engine.py"))]
        self.command.append(str(self._faults))
        self.will("")

    def will(self, faults):
        self._faults.write_text(faults)

    @property
    def log(self):
        return self._faults.with_suffix(".log").read_text()


@pytest.fixture
def faulty(tmp_path):
    return FaultyEngine(tmp_path)
