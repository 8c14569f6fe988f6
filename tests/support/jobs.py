import contextlib
import itertools
import os

import psutil

from games.models import Job
from games.runtime.jobs import helper_process, runner


def run_if_due(kind, job):
    """One attempt, on this thread. Returns the job as it then stands."""
    if lease := runner._claim(kind, job.pk):
        runner._run(kind, lease)
    return Job.objects.filter(pk=job.pk).first()


def spawned_by(process):
    found = []
    for child in process.children():
        with contextlib.suppress(psutil.Error):
            if any("spawn_main" in word for word in child.cmdline()):
                found.append(child)
    return found


def collection(games, first=0):
    """An SGF file of different games, of about 400 bytes each."""
    points = ["".join(pair) for pair in itertools.product("acegikmo", "adgjm")]
    moves = "".join(f";{'BW'[ply % 2]}[{point}]" for ply, point in enumerate(points))
    game = "(;GM[4]SZ[15]RU[Freestyle]PB[Player {}]EV[{}]{})\n"
    numbers = range(first, first + games)
    return "".join(game.format(number, "x" * 100, moves) for number in numbers).encode()


def make_helpers_die(monkeypatch):
    call = helper_process.call
    monkeypatch.setattr(helper_process, "call", lambda _, __, *rest: call(os._exit, (9,), *rest))


def end_leases(server):
    """Spares a test the wait for a killed server's leases to run out."""
    server.sql("UPDATE games_job SET due_at = created_at WHERE state = 'running'")
