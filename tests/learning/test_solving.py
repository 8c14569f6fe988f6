"""Ratings, the choice of the next puzzle, the daily puzzle and the timed run."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from games.engine.puzzle_file import shipped
from games.learning.puzzles import attempts, daily, runs
from games.learning.puzzles import queries as puzzles
from games.learning.puzzles.collecting import puzzle_from
from games.models import Attempt, Puzzle, Solver
from games.upkeep import audit
from tests.support.puzzles import fail, far_corner, install_some, solve
from tests.support.tables import Sitting, person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")

HOUR, DAY = timedelta(hours=1), timedelta(days=1)


@pytest.fixture
def some(db):
    return install_some()


@pytest.fixture
def puzzle(some):
    return next(puzzle for puzzle in some if puzzle.goal == "win" and puzzle.length == 3)


def ratings(user, puzzle):
    assert list(audit.faults()) == []
    return puzzles.solver_of(user).rating, Puzzle.objects.get(pk=puzzle.pk).rating


def test_a_first_try_moves_both_ratings_and_nothing_after_it_does(puzzle):
    ann, bob = person(), person()
    solve(ann, puzzle)
    after_solving = ratings(ann, puzzle)
    assert after_solving[0] > Solver.START
    assert after_solving[1] < puzzle.rating
    solve(ann, puzzle)
    fail(ann, puzzle)
    assert ratings(ann, puzzle) == after_solving
    fail(bob, puzzle)
    after_failing = ratings(bob, puzzle)
    assert after_failing[0] < Solver.START
    assert after_failing[1] > after_solving[1]
    fail(bob, puzzle)
    solve(bob, puzzle)
    assert ratings(bob, puzzle) == after_failing


def test_a_hint_makes_it_unrated_and_the_answer_makes_it_a_loss(client, puzzle):
    ann, bob = person(), person()
    client.force_login(ann)
    assert client.post(f"/puzzles/{puzzle.id}/hint/").json()["explanation"]["points"]
    solve(ann, puzzle)
    assert ratings(ann, puzzle) == (Solver.START, puzzle.rating)
    client.force_login(bob)
    assert client.post(f"/puzzles/{puzzle.id}/solution/").json()["standing"]["rating"] < 1000
    solve(bob, puzzle)
    assert ratings(bob, puzzle)[0] < Solver.START


def test_a_guest_has_a_rating_but_does_not_move_the_puzzles(client, puzzle):
    client.post(f"/puzzles/{puzzle.id}/try/", {"point": far_corner(puzzle.line.split())})
    own, theirs = ratings(User.objects.get(kind="guest"), puzzle)
    assert own < Solver.START
    assert theirs == puzzle.rating


def test_a_slower_win_is_told_so_and_costs_nothing(client, some):
    puzzle = next(p for p in some if p.goal == "win" and p.book[""].get("slower"))
    client.force_login(ann := person())
    slower = puzzle.book[""]["slower"][0]
    answer = client.post(f"/puzzles/{puzzle.id}/try/", {"point": slower}).json()
    assert answer["explanation"]["text"] == f"{slower} wins too, but there is a quicker way."
    solve(ann, puzzle)
    assert ratings(ann, puzzle)[0] > Solver.START


def test_a_program_that_polls_for_each_answer_still_solves_a_puzzle(client, puzzle):
    def answer(line, point):
        fields = {"line": " ".join(line), "point": point}
        question = client.post(f"/puzzles/{puzzle.id}/move/", fields).json()["question"]
        return question and client.get(f"/analysis/answers/{question}/").json()["answer"]

    solution = puzzle.solution.split()
    assert not answer([], far_corner(puzzle.line.split()))["keeps_win"]
    for ply in (0, 2):
        kept = {"keeps_win": True, "slower": False, "reply": solution[ply + 1]}
        assert answer(solution[:ply], solution[ply]) == kept
    assert answer(solution[:4], solution[4]) is None
    assert Attempt.objects.get().solved_at


def test_nobody_chooses_the_defence_or_solves_during_a_rated_game(puzzle):
    ann, (first, _, third, *_) = person(), puzzle.solution.split()
    with refused("stale_turn"):
        attempts.try_move(ann, puzzle, [first, far_corner(puzzle.line.split())], third)
    Sitting(ann=ann, rated=True)
    with refused("no_analysis"):
        attempts.try_move(ann, puzzle, [], first)


def test_the_next_puzzle_fits_the_solver_and_the_theme_and_is_new(some):
    ann = person()
    for rating in (900, 1600):
        Solver.objects.update_or_create(user=ann, defaults={"rating": rating})
        offered = [puzzles.next_puzzle(ann, "mixed", "").rating for _ in range(10)]
        assert all(rating - 300 < each < rating + 150 for each in offered)
    defences = {puzzle for puzzle in some if puzzle.goal == "defend"}
    while puzzle := puzzles.next_puzzle(ann, "defence", ""):
        defences.remove(puzzle)
        solve(ann, puzzle)
    assert not defences


def test_a_failed_puzzle_comes_back_the_next_day_until_it_is_solved_cleanly(puzzle, wait):
    ann = person()
    for _ in range(2):
        fail(ann, puzzle)
        solve(ann, puzzle)
        assert puzzles.next_puzzle(ann, "again", "") is None
        wait(DAY)
        assert puzzles.next_puzzle(ann, "again", "") == puzzle
    assert puzzle in {puzzles.next_puzzle(ann, "mixed", "") for _ in range(60)}
    solve(ann, puzzle)
    wait(DAY)
    assert puzzles.next_puzzle(ann, "again", "") is None


@pytest.mark.usefixtures("some")
def test_the_daily_puzzle_is_that_of_the_readers_date(client, wait):
    wait(20 * HOUR)
    first, second = (daily.puzzle_of(date(2030, 1, day)) for day in (1, 2))
    assert first != second
    for zone, shown in (("America/Toronto", first), ("Asia/Shanghai", second)):
        client.cookies["timezone"] = zone
        assert client.get("/puzzles/daily/").context["puzzle"] == shown
        assert client.get("/api/v1/puzzles/daily/").json()["id"] == first.id


@pytest.mark.usefixtures("some")
def test_a_streak_counts_the_readers_days_and_ends_with_one_that_is_missed(wait):
    ann = person()
    with timezone.override("Asia/Shanghai"):
        # 23:00 on one day and 02:00 on the next, which are one day in UTC.
        for hours, days in ((15, 1), (3, 2), (1, 2)):
            wait(hours * HOUR)
            solve(ann, daily.puzzle_of(timezone.localdate()))
            assert daily.streak_of(ann) == {"days": days, "solved": True}
        wait(DAY)
        solve(ann, daily.puzzle_of(timezone.localdate() - DAY))
        assert daily.streak_of(ann) == {"days": 2, "solved": False}
        wait(DAY)
        assert daily.streak_of(ann) == {"days": 0, "solved": False}


@pytest.mark.usefixtures("some")
def test_one_begun_before_midnight_counts_for_its_day(wait):
    ann, puzzle = person(), daily.puzzle_of(timezone.localdate())
    wait(DAY + HOUR / 6)
    solve(ann, puzzle)
    assert daily.streak_of(ann) == {"days": 1, "solved": False}


def current(user):
    return Puzzle.objects.get(pk=runs.state_of(user)["task"]["id"])


@pytest.mark.usefixtures("some")
def test_a_run_rises_ends_with_three_lives_lost_and_is_unrated():
    ann = person()
    chosen = runs.start(ann).puzzles
    order = [Puzzle.objects.get(pk=key).rating for key in chosen]
    assert order == sorted(order)
    solve(ann, current(ann), runs.try_move)
    assert runs.start(ann).puzzles == chosen
    for lives in (2, 1, 0):
        fail(ann, missed := current(ann), runs.try_move)
        with refused("stale_turn"):
            fail(ann, missed, runs.try_move)
        assert runs.state_of(ann)["lives"] == lives
    state = runs.state_of(ann)
    assert (state["task"], state["best"], len(state["played"])) == (None, 1, 4)
    assert (puzzles.solver_of(ann).rating, Attempt.objects.count()) == (Solver.START, 0)
    runs.start(ann)
    assert [runs.state_of(ann)[key] for key in ("best", "lives", "played")] == [1, 3, []]


def test_a_run_sets_no_puzzle_in_which_a_wrong_first_move_would_cost_nothing():
    wins = [row for row in shipped() if row.goal == "win" and row.book]
    left_open = [row for row in wins if "slower" not in row.book[""]]
    judged = [row for row in wins if "slower" in row.book[""]][:10]
    defence = next(row for row in shipped() if row.goal == "defend")
    assert left_open
    Puzzle.objects.bulk_create(map(puzzle_from, [*left_open, *judged, defence]))
    assert set(runs.start(person()).puzzles) == {puzzle_from(row).id for row in [*judged, defence]}


@pytest.mark.usefixtures("some")
def test_a_run_takes_a_move_sent_at_the_last_second_and_none_after(wait):
    ann = person()
    chosen = runs.start(ann).puzzles
    wait(runs.LENGTH + timedelta(seconds=0.5))
    solve(ann, Puzzle.objects.get(pk=chosen[0]), runs.try_move)
    wait(1)
    with refused("stale_turn"):
        solve(ann, Puzzle.objects.get(pk=chosen[1]), runs.try_move)
    assert runs.state_of(ann)["best"] == 1
