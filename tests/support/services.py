"""Private PostgreSQL, PgBouncer, Redis and coturn servers on loopback."""

import os
import re
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from tests.support import migrated
from tests.support.programs import eventually, free_port, listens, require
from tests.support.server import Server

GROUP = "asgi__group__"
"""What channels-redis puts before the name of a group."""


def _unprivileged_user():
    """PostgreSQL and PgBouncer refuse to run as root."""
    return "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Postgres:
    """A cluster, in which each site under test gets a database of its own."""

    def __init__(self, options=""):
        self._options = options
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        self._programs = Path(require("initdb", also_in=debian)).resolve().parent
        self._user = _unprivileged_user()
        self.port = free_port()

    @property
    def pid(self):
        return int(Path(self._folder, "data", "postmaster.pid").read_text().split()[0])

    def migrated_database(self):
        return self.new_database(self._migrated)

    @cached_property
    def _migrated(self):
        dump = migrated.kept(f"postgresql-{self._programs.parent.name}.dump", self._dump_migrated)
        url = self.new_database()
        subprocess.run([self._programs / "pg_restore", "--dbname", url, dump], check=True)
        return url.rpartition("/")[2]

    def _dump_migrated(self, folder):
        url, dump = self.new_database(), folder / "dump"
        done = Server(folder, DATABASE_URL=url).run("migrate")
        assert done.returncode == 0, done.stderr
        subprocess.run([self._programs / "pg_dump", "-Fc", "--file", dump, url], check=True)
        return dump

    def new_database(self, template="template1"):
        """Returns its URL."""
        name, cluster = f"site_{uuid.uuid4().hex}", f"postgres://gomoku@127.0.0.1:{self.port}"
        with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{cluster}/{name}"

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder} {self._options}"
        self._run("pg_ctl", "start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def crash(self):
        """With no checkpoint, so the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", f"{self._folder}/data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="gomoku-postgres-")
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=gomoku", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *failure):
        if listens(self.port):
            self.crash()
        shutil.rmtree(self._folder)


@contextmanager
def postgres():
    """The URL of a database in a cluster of its own."""
    with Postgres() as cluster:
        yield cluster.new_database()


@contextmanager
def pgbouncer(url, sessions):
    """That database's URL through a pooler in transaction mode, which rotates its sessions."""
    program, port = require("pgbouncer", also_in=["/usr/sbin"]), free_port()
    behind = urlsplit(url).port
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as configuration:
        configuration.write(
            f"[databases]\n* = host=127.0.0.1 port={behind} user=gomoku\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = transaction\ndefault_pool_size = {sessions}\n"
            "server_round_robin = 1\n"
        )
        configuration.flush()
        Path(configuration.name).chmod(0o644)
        process = subprocess.Popen([program, "-q", configuration.name], user=_unprivileged_user())
        try:
            eventually(lambda: listens(port), "PgBouncer to listen")
            yield url.replace(f":{behind}/", f":{port}/")
        finally:
            process.kill()
            process.wait()


@contextmanager
def coturn(secret):
    """Runs the manual's configuration, confined to loopback. Yields its URL."""
    manual = (Path(__file__).resolve().parents[2] / "docs" / "voice.md").read_text("utf-8")
    documented = re.search(r"```ini\n(.*?)```", manual, re.DOTALL)[1]
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            documented.replace("SECRET", secret)
            .replace("203.0.113.7", "127.0.0.1")
            .replace("port=3478", f"port={port}"),
            "allow-loopback-peers",
            "allowed-peer-ip=127.0.0.1",
            "denied-peer-ip=0.0.0.0-255.255.255.255",
            f"pidfile={folder}/pid",
            f"userdb={folder}/users",
            "log-file=stdout",
        ]
        configuration = Path(folder) / "turnserver.conf"
        configuration.write_text("\n".join(lines) + "\n")
        process = subprocess.Popen([require("turnserver"), "-c", configuration])
        try:
            eventually(lambda: listens(port), "coturn to listen")
            yield f"turn:127.0.0.1:{port}"
        finally:
            process.kill()
            process.wait()


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def environment_with(self, cluster):
        database = cluster.migrated_database()
        return {"DATABASE_URL": database, "REDIS_URL": self.url, "GOMOKU_SECRET_KEY": "k" * 50}

    def start(self):
        command = [require("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1"]
        self.process = subprocess.Popen([*command, "--save", ""], stdout=subprocess.DEVNULL)
        eventually(lambda: listens(self.port), "Redis to listen")

    def crash(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *failure):
        self.crash()
