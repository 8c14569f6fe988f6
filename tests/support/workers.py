"""A server's engine processes. They come and go, so any may be gone by the time it is looked at."""

from contextlib import suppress

import psutil


def engine_workers(server):
    workers = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            if "spawn_main" in " ".join(child.cmdline()):
                workers.append(child)
    return workers


def signal_each(workers, how):
    """Returns those that were still there."""
    reached = []
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.send_signal(how)
            reached.append(worker)
    return reached


def has_exited(worker):
    try:
        return worker.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
