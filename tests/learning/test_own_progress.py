"""Lessons, puzzle ratings, streaks and runs in merging, deletion, the download and the audit."""

import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.community.privacy import erasure
from games.learning.lessons import progress
from games.learning.lessons.course import lessons
from games.learning.puzzles import daily, runs
from games.learning.puzzles.queries import solver_of
from games.models import Puzzle, Run, SolvedDay, SolvedExercise, Solver
from games.upkeep import audit
from tests.history.test_exports import chunks_of
from tests.support import upkeep
from tests.support.clients import PASSWORD
from tests.support.puzzles import fail, install_some, solve
from tests.support.tables import person

pytestmark = pytest.mark.usefixtures("db", "wait")


def study(user):
    progress.record_solving(user, lessons()["five"], 1)
    solve(user, daily.puzzle_of(timezone.localdate()))
    solve(user, Puzzle.objects.get(pk=runs.start(user).puzzles[0]), runs.try_move)
    return user


def rows_kept():
    return [model.objects.count() for model in (Solver, SolvedDay, SolvedExercise, Run)]


@pytest.fixture
def guest(db, wait, client):
    install_some()
    client.post("/accounts/guest/")
    return study(User.objects.get(kind="guest"))


@pytest.mark.parametrize("has_a_rating", [False, True])
def test_a_guests_progress_joins_the_account_whose_own_rating_stays(client, guest, has_a_rating):
    ann = User.objects.create_user("Ann", password=PASSWORD)
    progress.record_solving(ann, lessons()["five"], 2)
    if has_a_rating:
        fail(ann, daily.puzzle_of(timezone.localdate()))
    expected = solver_of(ann if has_a_rating else guest).rating
    client.post("/accounts/login/", {"username": "Ann", "password": PASSWORD})
    assert (solver_of(ann).rating, solver_of(ann).best_run) == (pytest.approx(expected), 1)
    assert (progress.solved_by(ann), daily.streak_of(ann)["days"]) == ({"five": {1, 2}}, 1)
    assert (rows_kept(), list(audit.faults())) == ([1, 1, 2, 0], [])


def test_a_guest_who_only_studies_is_kept_and_is_cleared_once_they_stop(guest, wait):
    wait(timedelta(days=29))
    progress.record_solving(guest, lessons()["five"], 1)
    for days, rows in ((2, 1), (31, 0)):
        wait(timedelta(days=days))
        upkeep.clear_old()
        assert rows_kept() == [rows] * 4


def test_it_is_in_the_download_and_goes_with_the_account(client):
    install_some()
    client.force_login(ann := study(person()))
    data = json.loads(b"".join(chunks_of(client.get("/accounts/settings/data/"))))
    parts = ("puzzle_rating", "daily_puzzles", "exercises", "timed_run")
    assert [len(data[part]) for part in parts] == [1] * 4
    erasure.delete_account(ann)
    assert (rows_kept(), list(audit.faults())) == ([0] * 4, [])


FAULTS = {
    "the puzzle rating is": lambda: Solver.objects.update(rating=F("rating") + 5),
    "better than the best": lambda: Solver.objects.update(best_run=0),
    "is not in the course": lambda: SolvedExercise.objects.update(number=99),
}


@pytest.mark.parametrize("line", FAULTS)
@pytest.mark.usefixtures("guest")
def test_the_audit_finds_a_planted_fault(line):
    assert list(audit.faults()) == []
    FAULTS[line]()
    (fault,) = audit.faults()
    assert line in fault
