"""Runs the queue's reviews, analysis and puzzle moves in the time that live games leave over."""

import asyncio
from collections.abc import Callable
from concurrent import futures
from functools import partial
from typing import Any

from games.learning.analysis import commands as analysis
from games.learning.engine_jobs import KIND, REVIEW_PRIORITY, ROUND_SECONDS, most_urgent_priority
from games.learning.puzzles import attempts, collecting
from games.learning.reviews import commands as reviews
from games.models import Analysis, Review
from games.runtime import database
from games.runtime.engine_pool import pool
from games.runtime.jobs import runner
from games.runtime.jobs.queue import JOBS_TOPIC, Kind, Lease, LeaseLostError, Result
from games.runtime.loops import repeat

# Takes a lease, the name of a method of `Analyst` and its arguments.
Analyse = Callable[..., Any]

_SCAN_SECONDS = 0.5
_STOP_POLL_SECONDS = 0.1
_RETRY_SECONDS = (1, 5)


async def run() -> None:
    kind = job_kind(partial(_in_the_pool, asyncio.get_running_loop()))
    await repeat(partial(_start_due_jobs, kind), _SCAN_SECONDS, wake_on=JOBS_TOPIC)


def job_kind(analyse: Analyse) -> Kind:
    return Kind(KIND, partial(_work, analyse), pool.size - 1, _RETRY_SECONDS)


async def _start_due_jobs(kind: Kind) -> None:
    if pool.free_for_analysis:
        for _, job_id in (await database.read(runner.due, [kind]))[: pool.free_for_analysis]:
            await database.run(runner.start, kind, job_id)
        return
    # A long round gives way to a more urgent job, and begins again when its turn comes.
    running = [lease for lease in runner.leases() if lease.job.kind == KIND]
    longest = max(running, key=lambda lease: lease.job.priority, default=None)
    if longest and longest.job.priority > REVIEW_PRIORITY:
        waiting = await database.read(most_urgent_priority)
        if waiting is not None and waiting < longest.job.priority:
            longest.stopped.set()


def _work(analyse: Analyse, lease: Lease) -> Result | None:
    """A job whose subject has been deleted just ends."""
    subject = lease.job.arguments
    if "review" in subject:
        review = Review.objects.filter(pk=subject["review"]).first()
        return _judge_next_position(analyse, lease, review) if review else {}
    unanswered = Analysis.objects.select_related("user", "puzzle").filter(answer__isnull=True)
    if question := unanswered.filter(pk=subject["question"]).first():
        _answer(analyse, lease, question)
    return {}


def _judge_next_position(analyse: Analyse, lease: Lease, review: Review) -> Result | None:
    if not review.is_done:
        review.verdicts.append(analyse(lease, "verdict", *reviews.next_position(review))._asdict())
    if review.is_done:
        # Before the last verdict is stored, so that whoever sees the review finds its puzzles.
        collecting.keep_those_in(review)
    reviews.save_progress(lease, review)
    return {} if review.is_done else None


def _answer(analyse: Analyse, lease: Lease, question: Analysis) -> None:
    if puzzle := question.puzzle:
        terms = attempts.defence_terms(question, puzzle)
        answer = analyse(lease, question.kind, question.position, *terms)
        attempts.record_defence(lease, question, puzzle, answer)
    else:
        seconds = [] if question.round is None else [ROUND_SECONDS[question.round]]
        answer = analyse(lease, question.kind, question.position, *seconds)
        analysis.record_answer(lease, question, answer)


def _in_the_pool(loop: asyncio.AbstractEventLoop, lease: Lease, *call: Any) -> Any:
    """On the job's thread. An interruption puts the job back, and is not counted as a failure."""

    async def analyse() -> Any:
        # A live turn may have taken the process since the job was claimed.
        return await pool.analyse(*call) if pool.free_for_analysis else None

    runner.return_connection()
    future = asyncio.run_coroutine_threadsafe(analyse(), loop)
    while not future.done():
        futures.wait([future], _STOP_POLL_SECONDS)
        if lease.stopped.is_set():
            future.cancel()
    if future.cancelled() or future.result() is None:
        raise LeaseLostError
    return future.result()
