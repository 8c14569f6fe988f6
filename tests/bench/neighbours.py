"""Games beside a room full of work: `python -m tests.bench.neighbours [sqlite] [postgresql]`."""

import contextlib
import statistics
import sys
import tempfile
import threading
from pathlib import Path

import psutil

from tests.drills import neighbours
from tests.support.programs import eventually
from tests.support.services import Redis, postgres


@contextlib.contextmanager
def peak_memory(pid):
    """Yields the most MB seen so far in the server, and in all its children together."""
    peak, stop, server = {"server": 0, "helpers": 0}, threading.Event(), psutil.Process(pid)

    def watch():
        while not stop.wait(0.1):
            with contextlib.suppress(psutil.Error):
                helpers = sum(child.memory_info().rss for child in server.children(recursive=True))
                peak["helpers"] = max(peak["helpers"], helpers / 1e6)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        stop.set()
        watcher.join()
        # Linux keeps the true peak, which sampling could miss.
        status = Path(f"/proc/{pid}/status").read_text()
        peak["server"] = int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(database):
    with contextlib.ExitStack() as stack:
        folder, environment = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        if database == "postgresql":
            environment["DATABASE_URL"] = stack.enter_context(postgres())
            environment["REDIS_URL"] = stack.enter_context(Redis()).url
        server = stack.enter_context(neighbours.hurried_server(folder, **environment))
        tables = neighbours.prepare(server)
        # The engine's warm-up at start is no part of the load.
        eventually(lambda: psutil.cpu_percent(0.5) < 25, "a quiet machine", 120)
        with peak_memory(server.process.pid) as peak:
            outcome = neighbours.play_beside_neighbours(server, tables)
        delays = [1000 * delay for delay in outcome.delays]
        idle = statistics.median(1000 * delay for delay in outcome.idle_delays)
        print(
            f"{database}: {len(outcome.decided)} of {neighbours.GAMES} games decided; "
            f"{len(delays)} moves, median {statistics.median(delays):.0f} ms "
            f"({statistics.median(delays) / idle:.1f} times the {idle:.1f} ms without neighbours), "
            f"p99 {statistics.quantiles(delays, n=100)[-1]:.0f} ms, worst {max(delays):.0f} ms; "
            f"peak {peak['server']:.0f} MB in the server, {peak['helpers']:.0f} MB in its helpers; "
            + ", ".join(f"{kind} {seconds:.0f} s" for kind, seconds in outcome.seconds.items())
        )
        neighbours.check_what_is_stored(server)


if __name__ == "__main__":
    for name in sys.argv[1:] or ["sqlite", "postgresql"]:
        measure(name)
