"""The real `gomoku serve`, in a process of its own."""

import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tests.support import migrated
from tests.support.programs import eventually, free_port

CHECKOUT = Path(__file__).resolve().parents[2]
GOMOKU = (sys.executable, "-c", "from gomoku_site.cli import main; main()")


class Server:
    def __init__(self, folder, command=GOMOKU, flags=(), port=0, first_run=False, **environment):
        self.first_run = first_run
        self.folder, self.command, self.port = folder, command, port
        self.flags, self.scheme = flags, "http"
        self.environment = {**os.environ, "GOMOKU_DATA_DIR": str(folder), **environment}
        self.environment["PYTHONPATH"] = str(CHECKOUT) if command is GOMOKU else ""
        self.environment.pop("DJANGO_SETTINGS_MODULE", None)
        self._logs = []

    @property
    def url(self):
        return f"{self.scheme}://127.0.0.1:{self.port}"

    @property
    def log(self):
        return "".join(path.read_text() for path in self._logs)

    def give_a_database(self):
        database = self.folder / "gomoku.sqlite3"
        if "DATABASE_URL" not in self.environment and not database.exists():
            shutil.copy(migrated_database(), database)

    def start(self):
        if not self.first_run:
            self.give_a_database()
        log = self.folder / f"{uuid.uuid4().hex}.log"
        self._logs.append(log)
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.flags],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

        def address():
            assert self.process.poll() is None, log.read_text()
            return re.search(r"(https?)://127\.0\.0\.1:(\d+)/", log.read_text())

        found = eventually(address, "the server to listen", seconds=60)
        self.scheme, self.port = found[1], int(found[2])
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def shell(self, code):
        """Run Python against this server's database, and return what it prints."""
        done = self.run("shell", "-v", "0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *details):
        if self.process.poll() is None:
            self.stop()
        print(self.log)


@cache
def migrated_database():
    def migrate(folder):
        done = Server(folder).run("migrate")
        assert done.returncode == 0, done.stderr
        return folder / "gomoku.sqlite3"

    return migrated.kept("gomoku.sqlite3", migrate)


@contextmanager
def two_servers(tmp_path_factory, environment):
    folders = [tmp_path_factory.mktemp("node") for _ in range(2)]
    pair = [Server(folder, port=free_port(), **environment) for folder in folders]
    try:
        # Together, as a deployment would start them, so that on an empty database both migrate.
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, pair))
        yield pair
    finally:
        for server in pair:
            server.kill()
            print(server.log)
