"""An embedded puzzle or exercise needs no cookie, and leaves no trace."""

import pytest
from django.test import Client

from accounts.models import User
from games.learning.puzzles import daily
from games.models import Attempt, Chapter, ChapterAttempt, Job, Puzzle, Study
from tests.support.puzzles import far_corner, install_some
from tests.support.studies import Desk

pytestmark = pytest.mark.django_db
FRAME = {"enforce_csrf_checks": True}


def attempt(puzzle, line, point):
    fields = {"line": " ".join(line), "point": point}
    return Client(**FRAME).post(f"/embed/puzzles/{puzzle.id}/try/", fields).json()


def test_each_daily_puzzle_is_judged_without_a_guest_or_the_engine():
    install_some()
    before = User.objects.count()
    assert {puzzle.goal for puzzle in daily.candidates()} == {"win", "defend"}
    for puzzle in daily.candidates():
        solution = puzzle.solution.split()
        for ply in range(0, len(solution), 2):
            line = solution[:ply]
            astray = attempt(puzzle, line, far_corner(puzzle.line.split() + solution))
            assert astray["verdict"] in ("wrong", "slower", "unknown")
            assert "search" not in astray["explanation"]["text"]
            expected = "solved" if ply == len(solution) - 1 else "right"
            assert attempt(puzzle, line, solution[ply])["verdict"] == expected
    assert (User.objects.count(), Attempt.objects.count(), Job.objects.count()) == (before, 0, 0)


def test_a_hint_and_the_answer_need_no_account():
    install_some()
    puzzle, frame = daily.candidates().filter(goal="defend").first(), Client(**FRAME)
    for kind in ("hint", "solution"):
        answer = frame.post(f"/embed/puzzles/{puzzle.id}/{kind}/").json()
        assert answer["explanation"]["points"] == [puzzle.solution]


def test_bad_moves_and_other_puzzles_are_refused():
    install_some()
    puzzle = daily.candidates().first()
    assert attempt(puzzle, [], "z99")["code"] in ("bad_point", "off_board")
    assert attempt(puzzle, ["a1", "a2"], "a3")["code"] == "stale_turn"
    other = Puzzle.objects.exclude(pk__in=daily.candidates()).first()
    assert attempt(other, [], "a1")["code"] == "not_found"


def test_the_daily_puzzle_is_of_the_date_in_the_zone_asked_for(client, wait):
    install_some()
    wait(20 * 3600)
    for zone, day in {"Asia/Shanghai": 2, "America/New_York": 1, "Nowhere/../x": 1}.items():
        assert f'data-day="{day}"' in client.get(f"/embed/puzzles/daily/?timezone={zone}").text


def test_an_exercise_keeps_its_answer_back_and_records_nobody():
    desk = Desk.new()
    desk.add("h8 h9 i9")
    Study.objects.update(visibility="link")
    Chapter.objects.update(is_exercise=True)
    chapter, frame = f"/embed{desk.page}chapters/{desk.chapter}/", Client(**FRAME)
    assert desk.client.get(f"{chapter}0/").json()["next"] == []
    assert desk.client.get(f"{chapter}1/").json()["code"] == "hidden_exercise"
    for line, move, expected in [
        ("", "a1", (False, False)),
        ("", "h8", (True, False)),
        ("h8 h9", "i9", (True, True)),
    ]:
        outcome = frame.post(f"{chapter}try/", {"line": line, "move": move}).json()
        assert (outcome["right"], outcome["solved"]) == expected
    assert not ChapterAttempt.objects.exists()
