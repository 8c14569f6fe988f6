import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection, transaction

from games.models import Job, JobInput
from games.runtime.jobs import queue, runner
from tests.support.jobs import run_if_due
from tests.support.programs import eventually
from tests.support.tables import person

pytestmark = pytest.mark.django_db

ECHO = queue.Kind("echo", lambda lease: {"bytes": len(queue.input_of(lease.job))}, at_once=2)
LEASE_SECONDS = queue.LEASE.total_seconds()
DAY = 24 * 3600


def broken(lease):
    raise ValueError("no\0good")


def test_a_large_input_is_stored_in_pieces_and_deleted_when_the_job_ends():
    data = bytes(range(256)) * 4000
    job = queue.add(ECHO, None, data=data)
    assert (JobInput.objects.count(), queue.input_of(job)) == (4, data)
    job = run_if_due(ECHO, job)
    assert (job.state, job.result) == ("done", {"bytes": len(data)})
    assert not JobInput.objects.exists()


def test_jobs_are_due_by_priority_and_then_by_age(wait):
    ids = []
    for priority in (1, 0, 0):
        ids.append(queue.add(ECHO, None, priority=priority).pk)
        wait(1)
    assert queue.due_ids(ECHO, 5) == [ids[1], ids[2], ids[0]]


def test_a_key_has_one_unfinished_job():
    first = queue.add(ECHO, None, key="a")
    assert queue.add(ECHO, None, key="a") == first
    run_if_due(ECHO, first)
    assert queue.add(ECHO, None, key="a") != first


def test_a_person_may_have_so_many_unfinished():
    kind, ann = replace(ECHO, per_owner=1), person()
    job = queue.add(kind, ann)
    with pytest.raises(queue.TooManyJobsError):
        queue.add(kind, ann)
    queue.add(kind, person())
    queue.cancel(job.pk)
    queue.add(kind, ann)
    assert Job.objects.count() == 3


def test_a_renewed_lease_holds_and_a_lapsed_one_can_write_nothing(wait):
    job, ann = queue.add(ECHO, None), person()
    stale = queue.claim(job.pk)
    wait(LEASE_SECONDS - 1)
    stale.renew()
    wait(LEASE_SECONDS - 1)
    assert queue.claim(job.pk) is None
    wait(1)
    holder = queue.claim(job.pk)

    def write():
        with transaction.atomic():
            type(ann).objects.update(email="stale@example.com")
            stale.save(done=1)

    with pytest.raises(queue.LeaseLostError):
        write()
    stale.finish({"by": "stale"})
    stale.retry("stale", 0)
    stale.release()
    stale.renew()
    job.refresh_from_db()
    ann.refresh_from_db()
    assert (stale.stopped.is_set(), stale.fail("stale"), ann.email) == (True, False, "")
    assert (job.state, job.lease, job.attempts, job.done) == ("running", holder.job.lease, 2, 0)


def test_a_job_that_keeps_failing_stops_and_says_so(wait, caplog):
    failed = []
    kind = replace(ECHO, run=broken, retry_seconds=(10,), on_failure=failed.append)
    job = run_if_due(kind, queue.add(kind, None))
    assert (job.state, job.error) == ("waiting", "ValueError: no good")
    assert run_if_due(kind, job).attempts == 1
    wait(10)
    job = run_if_due(kind, job)
    assert (job.state, job.attempts, failed) == ("failed", 2, [job])
    assert [record.levelname for record in caplog.records] == ["WARNING", "ERROR"]


def test_a_job_that_kills_its_server_is_given_up_unless_it_makes_progress(wait):
    kind = replace(ECHO, retry_seconds=(0,))
    stuck, advancing = queue.add(kind, None), queue.add(kind, None)
    for step in (1, 2):
        queue.claim(stuck.pk)
        queue.claim(advancing.pk).save(done=step)
        wait(LEASE_SECONDS)
    assert [run_if_due(kind, job).state for job in (stuck, advancing)] == ["failed", "done"]


def test_old_jobs_are_cleared_and_failures_are_kept_longer(wait):
    failing = replace(ECHO, run=broken)
    run_if_due(ECHO, queue.add(ECHO, None))
    run_if_due(failing, queue.add(failing, None))
    queue.add(ECHO, None, data=b"still wanted")

    def states_after(days):
        wait(days * DAY)
        queue.clear_old()
        return sorted(Job.objects.values_list("state", flat=True))

    assert states_after(0.9) == ["done", "failed", "waiting"]
    assert states_after(0.2) == ["failed", "waiting"]
    assert (states_after(6), JobInput.objects.count()) == (["waiting"], 1)


def test_a_half_stored_input_is_never_run(wait):
    job = queue.add(ECHO, None, data=bytes(300_000))
    Job.objects.update(state=Job.State.STORING)
    wait(LEASE_SECONDS + 1)
    assert queue.claim(job.pk) is None
    queue.clear_old()
    assert (Job.objects.get().state, JobInput.objects.count()) == ("failed", 0)


@pytest.mark.django_db(transaction=True)
def test_of_many_claims_at_once_one_succeeds():
    job, together = queue.add(ECHO, None), threading.Barrier(6)

    def claim(_):
        together.wait()
        try:
            return queue.claim(job.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as threads:
        assert sum(lease is not None for lease in threads.map(claim, range(6))) == 1


@pytest.mark.django_db(transaction=True)
def test_a_kind_has_so_many_places_and_a_stop_puts_its_jobs_back():
    def until_stopped(lease):
        lease.stopped.wait(30)
        lease.save()

    kind = replace(ECHO, run=until_stopped)
    for _ in range(3):
        runner.start(kind, queue.add(kind, None).pk)
    other = replace(ECHO, name="other")
    waiting = queue.add(other, None)
    assert Job.objects.filter(state="running").count() == 2
    assert runner.due([kind, other]) == [(other, waiting.pk)]
    runner.stop_all(30)
    assert set(Job.objects.values_list("state", "attempts")) == {("waiting", 0)}
    eventually(lambda: not any("job-" in t.name for t in threading.enumerate()), "the threads' end")
