"""Private PostgreSQL, Redis and coturn servers on loopback."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import eventually, free_port, listens, require


@contextmanager
def postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    programs = Path(require("initdb", also_in=debian)).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        run("initdb", "--username=gomoku", "--auth=trust", "--encoding=UTF8", "--no-sync")
        options = f"-p {port} -h 127.0.0.1 -k {folder}"
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgres://gomoku@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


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

    def __enter__(self):
        command = [require("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1"]
        self.process = subprocess.Popen([*command, "--save", ""], stdout=subprocess.DEVNULL)
        eventually(lambda: listens(self.port), "Redis to listen")
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.wait()
