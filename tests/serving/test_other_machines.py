"""What other systems lack, taken away here."""

import contextlib
import socket
import sys

from tests.support.clients import Visitor
from tests.support.server import CHECKOUT, Server

LIKE_WINDOWS_ON_ARM = """
import select, selectors, sys
sys.modules["psycopg"] = None
def select_at_most_512(*lists_and_timeout):
    if max(map(len, lists_and_timeout[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(*lists_and_timeout)
selectors.SelectSelector._select = staticmethod(select_at_most_512)
selectors.DefaultSelector = selectors.SelectSelector
from gomoku_site import cli
cli.main()
"""


def like_windows(folder, **environment):
    site = Server(folder, command=(sys.executable, "-c", LIKE_WINDOWS_ON_ARM), **environment)
    site.environment["PYTHONPATH"] = str(CHECKOUT)
    return site


def test_a_site_with_only_select_and_no_postgresql_driver_serves_700_connections(tmp_path, engine):
    with like_windows(tmp_path) as site, contextlib.ExitStack() as stack:
        greeting = site.log
        crowd = [
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=60))
            for _ in range(700)
        ]
        for connection in crowd:
            connection.sendall(b"HEAD /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert {connection.recv(12) for connection in crowd} == {b"HTTP/1.1 200"}
        ann = Visitor(site).register()
        table = ann.join(ann.make_table())
        table.send("chat", text="still here")
        table.expect("chat", text="still here")
    assert site.log == greeting


def test_postgresql_without_its_driver_gets_one_clear_line(tmp_path):
    done = like_windows(tmp_path, DATABASE_URL="postgres://gomoku@127.0.0.1:1/gomoku").run("serve")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "psycopg[binary,pool]" in done.stderr
