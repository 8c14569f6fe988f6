"""The site as it was at 0.1.0, from git's history, to measure beside today's."""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

from tests.support.programs import eventually
from tests.support.server import CHECKOUT, GOMOKU, Server

COMMIT = "a11e4c5"


@contextlib.contextmanager
def now_and_then():
    """Both servers, by name, once they have compiled their engines."""
    with tempfile.TemporaryDirectory() as scratch:
        code, new, old = (Path(scratch) / name for name in ("code", "new", "old"))
        for folder in (code, new, old):
            folder.mkdir()
        files = subprocess.check_output(["git", "archive", COMMIT], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=files, cwd=code, check=True)
        released = Server(old, command=(sys.executable, *GOMOKU[1:]), first_run=True)
        released.environment["PYTHONPATH"] = str(code)
        with Server(new) as today, released:
            assert released.shell("import games; print(games.__file__)").startswith(str(code))
            for server in (today, released):
                eventually(lambda s=server: _is_idle(s), "the engine to compile", 300)
            yield {"now": today, COMMIT: released}


def _is_idle(server):
    try:
        return all(p.cpu_percent(0.5) < 5 for p in psutil.Process(server.process.pid).children())
    except psutil.NoSuchProcess:
        return False
