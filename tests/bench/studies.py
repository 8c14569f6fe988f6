"""A large library beside a small one: `python -m tests.bench.studies [sqlite] [postgresql]`."""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from games.records.renlib_writing import write_library
from tests.bench.costs import seconds_used
from tests.bench.neighbours import peak_memory
from tests.support.clients import Visitor
from tests.support.libraries import library
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.services import Postgres, Redis

SMALL, LARGE, TOO_LARGE = 150, 150_000, 600_000


def upload(visitor, data):
    """Returns the seconds until the report is there, and the report."""
    visitor.http.get("/studies/new/")
    fields, began = {"csrfmiddlewaretoken": visitor.http.cookies["csrftoken"]}, time.monotonic()
    report = visitor.http.post("/studies/new/", data=fields, files={"file": ("a.lib", data)})
    while "<progress" in (page := visitor.http.get(report.headers["location"]).text):
        time.sleep(0.25)
    return time.monotonic() - began, page


def open_and_walk(visitor, report):
    """The median ms and the bytes of the page with its first node, and the median ms of a step."""
    path, chapter = report.split('class="button primary" href="')[1].split('"')[0].split("#")

    def timed(*addresses):
        began = time.perf_counter()
        answers = [visitor.http.get(address).raise_for_status() for address in addresses]
        return 1000 * (time.perf_counter() - began), sum(len(a.content) for a in answers)

    root = f"{path}chapters/{chapter}/0/"
    opened = [timed(path, root) for _ in range(30)]
    nodes = range(1, SMALL, 3)
    steps = [timed(f"{path}chapters/{chapter}/{node}/")[0] for node in nodes]
    return statistics.median(ms for ms, _ in opened), opened[0][1], statistics.median(steps)


def measure(database, files):
    with contextlib.ExitStack() as stack:
        services = {}
        if database == "postgresql":
            services = stack.enter_context(Redis()).environment_with(
                stack.enter_context(Postgres())
            )
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(Server(folder, **services))
        visitor, pid = Visitor(server).register(), server.process.pid
        eventually(lambda: psutil.cpu_percent(0.5) < 25, "a quiet machine", 120)
        idle = sum(child.memory_info().rss for child in psutil.Process(pid).children()) / 1e6
        small = open_and_walk(visitor, upload(visitor, files[SMALL])[1])
        before = seconds_used(pid, False)
        with peak_memory(pid) as peak:
            seconds, report = upload(visitor, files[LARGE])
        print(
            f"{database}: imported in {seconds:.1f} s, of which the server worked "
            f"{seconds_used(pid, False) - before:.1f} s; "
            f"the helper's peak {peak['helpers'] - idle:.0f} MB"
        )
        names = "ms to open", "bytes to open", "ms a step"
        for name, few, many in zip(names, small, open_and_walk(visitor, report), strict=True):
            print(f"{database}, {name}: small {few:.0f}, large {many:.0f}, ratio {many / few:.2f}")
        seconds, report = upload(visitor, files[TOO_LARGE])
        assert "has failed" in report
        print(f"{database}: {TOO_LARGE} nodes refused in {seconds:.1f} s")


if __name__ == "__main__":
    made = {n: write_library([library(n)], "gb18030").data for n in (SMALL, LARGE, TOO_LARGE)}
    for name in sys.argv[1:] or ["sqlite", "postgresql"]:
        measure(name, made)
