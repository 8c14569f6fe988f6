"""The real `gomoku serve`, in a process of its own."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import psycopg

from tests.support import migrated
from tests.support.programs import eventually, free_port

CHECKOUT = Path(__file__).resolve().parents[2]
GOMOKU = (sys.executable, "-c", "from gomoku_site.cli import main; main()")
# At each start, a server spends some seconds of a core on making sure that the engine is compiled.
SKIP_WARM_UP = "from games.runtime.engine_pool import pool; pool.compiled = True"
# The audit after a drill of 1,000 kills replays 18,000 games.
_COMMAND_SECONDS = 900 if "GOMOKU_DRILL_KILLS" in os.environ else 120


class Server:
    # Set by the tests once they have compiled it. A first run and the benchmarks still make sure.
    engine_is_compiled = False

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
        command = self.command
        if command is GOMOKU and self.engine_is_compiled and not self.first_run:
            command = (*GOMOKU[:2], f"{SKIP_WARM_UP}; {GOMOKU[2]}")
        log = self.folder / f"{uuid.uuid4().hex}.log"
        self._logs.append(log)
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", str(self.port), *self.flags],
                env=self.environment,
                cwd=self.folder,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

        def address():
            # A drill's server may listen and die between two looks.
            alive = self.process.poll() is None
            found = re.search(r"(https?)://127\.0\.0\.1:(\d+)/", log.read_text())
            assert found or alive, log.read_text()
            return found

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
            timeout=_COMMAND_SECONDS,
        )

    def shell(self, code):
        """Run Python against this server's database, and return what it prints."""
        done = self.run("shell", "-v", "0", "-c", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def sql(self, statement):
        """The rows, if there are any. Unlike `shell`, it starts no process."""
        if url := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(url)
        else:
            database = sqlite3.connect(self.folder / "gomoku.sqlite3", timeout=30)
        with closing(database), database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def make_admin(self, name):
        rights = "is_staff = TRUE, is_superuser = TRUE"
        self.sql(f"UPDATE accounts_user SET {rights} WHERE username = '{name}'")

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
