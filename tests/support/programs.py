import contextlib
import os
import secrets
import shutil
import signal
import socket
import time

import pytest


def require(*names, also_in=()):
    """The path of a program. Without it a test skips on a user's machine and fails in CI."""
    search = os.pathsep.join([os.environ["PATH"], *map(str, also_in)])
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    reason = f"{names[-1]} is not installed"
    return pytest.fail(reason) if os.environ.get("CI") == "true" else pytest.skip(reason)


def free_port():
    """Below the ports that the system hands out, so no client takes it while its server is down."""
    while True:
        port = 15_000 + secrets.randbelow(15_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def frozen(service):
    """Its process stands still, with its connections open."""
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


def eventually(condition, what="the condition", seconds=30):
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"waited {seconds} s for {what}"
        # A long wait must stay under the API's limit of 10 requests a second.
        time.sleep(0.02 if waited < 2 else 0.125)
    return result
