"""Runs the queue's engine jobs in the test's own process."""

from dataclasses import dataclass

from games.engine.analyst import Analyst
from games.learning.worker import job_kind
from games.runtime.jobs import runner

# Each side has an open three. Black misses the win at move 7, and white at move 8.
CARELESS = "h8 h7 i8 i7 j8 j7 a15 o1 k8 l8 g8"


@dataclass
class Unhurried(Analyst):
    """It counts nodes in place of seconds, so that a busy machine gives the same answers."""

    seconds: float | None = None

    def _budget(self, seconds=None, **limits):
        if seconds:
            limits.setdefault("nodes", int(seconds * 100_000))
        return super()._budget(None, **limits)


def work(engine, jobs=1000):
    work_with(lambda lease, method, *given: getattr(Unhurried(engine), method)(*given), jobs)


def work_with(analyse, jobs=1000):
    kind = job_kind(analyse)
    while jobs and (due := runner.due([kind])):
        jobs -= 1
        runner._run(kind, runner._claim(*due[0]))
