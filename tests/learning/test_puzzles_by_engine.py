"""Puzzles without a book, in which the engine plays the defence."""

from collections import Counter

import pytest

from games.engine.analyst import Analyst
from games.learning.puzzles import attempts
from games.learning.puzzles import queries as puzzles
from games.models import Attempt, Puzzle
from games.rules.position import Position
from tests.bench.puzzles import judge_first_moves, starter_puzzles
from tests.support.engine_jobs import work
from tests.support.tables import person, refused

pytestmark = pytest.mark.usefixtures("db", "wait")


@pytest.fixture
def open_three():
    line = "h8 h7 i8 i7 j8 j7"
    return Puzzle.objects.create(
        id="three", rule="freestyle", size=15, line=line, length=2, solution="k8 l8 g8", listed=True
    )


def attempt(engine, user, puzzle, line, move):
    attempts.try_move(user, puzzle, line, move)
    work(engine)
    return attempts.try_move(user, puzzle, line, move)


@pytest.mark.parametrize("first", ["k8", "g8"])
def test_every_winning_move_is_accepted(engine, open_three, first):
    ann = person()
    answer = attempt(engine, ann, open_three, [], first)
    assert answer.verdict == "right"
    ends = {"k8": {"g8", "l8"}, "g8": {"f8", "k8"}}[first]
    (last,) = ends - {answer.reply}
    assert attempts.try_move(ann, open_three, [first, answer.reply], last).verdict == "solved"
    assert puzzles.progress(ann)[0] | {"label": ""} == {
        "grade": "easy",
        "label": "",
        "total": 1,
        "solved": 1,
        "first_try": 1,
    }
    assert puzzles.next_puzzle(ann, "easy", "") is None
    assert puzzles.next_puzzle(person(), "easy", "three") == open_three


def test_a_quiet_move_is_accepted_where_the_win_survives_it(engine):
    two_threes = Position.parse("freestyle", 15, "c3 a15 d3 o15 e3 o1 k12 a8 l12 h15 m12 o6")
    assert Analyst(engine, seconds=None).defence(two_threes.after("h8"))["keeps_win"]


def test_a_move_that_lets_the_win_go_is_a_slip(engine, open_three):
    ann = person()
    assert attempt(engine, ann, open_three, [], "a2").verdict == "wrong"
    stored = Attempt.objects.get()
    assert (stored.slips, stored.line, stored.solved_at) == (1, "", None)


def test_a_line_that_the_defence_did_not_play_is_refused(open_three):
    ann = person()
    with refused("stale_turn"):
        attempts.try_move(ann, open_three, ["k8", "o15"], "l8")
    with refused("occupied"):
        attempts.try_move(ann, open_three, [], "h8")
    with refused("bad_point"):
        attempts.try_move(ann, open_three, [], "\0")


def test_a_slower_win_is_told_so_is_no_slip_and_can_be_tried_again(engine):
    line = "c3 a15 d3 o15 e3 o1 k12 a8 l12 h15 m12 o6"
    puzzle = Puzzle.objects.create(
        id="two", rule="freestyle", size=15, line=line, length=2, solution="f3 g3 b3", listed=True
    )
    ann = person()
    assert attempt(engine, ann, puzzle, [], "h8") == ("slower", None)
    reply = attempt(engine, ann, puzzle, [], "f3").reply
    # One move is left, so a second open four is too slow.
    assert attempt(engine, ann, puzzle, ["f3", reply], "j12").verdict == "slower"
    five = "b3" if reply == "g3" else "g3"
    assert attempts.try_move(ann, puzzle, ["f3", reply], five).verdict == "solved"
    assert puzzles.progress(ann)[0]["first_try"] == 1


def test_a_puzzle_that_understates_its_length_still_accepts_the_quickest_win(engine, open_three):
    open_three.length = 1
    open_three.save()
    assert attempt(engine, person(), open_three, [], "k8").verdict == "right"


@pytest.mark.slow
@pytest.mark.any_database
def test_easy_puzzles_are_judged_as_an_exact_count_by_the_rules_judges_them(engine):
    counts = Counter()
    for puzzle in list(starter_puzzles({2, 3}))[:70:14]:
        judge_first_moves(engine, *puzzle, counts)
    assert counts["told slower"] > 5
    assert counts["slow or wrong moves accepted"] == counts["right moves refused"] == 0
    assert counts["defences that are the solution"] == 0


def test_the_defence_is_named_only_where_it_gives_nothing_away(engine):
    lone_three = Position.parse("freestyle", 15, "h8 a1 i8 a15 j8 o1")
    # Either block is a point where black wins, though the stored solution has only one of them.
    assert Analyst(engine, seconds=None).defence(lone_three.after("o15"), 2)["reply"] is None
    needless_four = Position.parse("freestyle", 15, "c3 b3 d3 a15 e3 o1").after("f3")
    assert Analyst(engine, seconds=None).defence(needless_four, 2)["reply"] == "g3"


def test_a_page_that_missed_an_answer_or_a_second_tab_plays_on(engine, open_three):
    ann = person()
    first = attempt(engine, ann, open_three, [], "k8").reply
    second = attempt(engine, ann, open_three, [], "g8").reply
    attempts.record_slip(ann, open_three)
    endings = [
        (["k8", first], "g8" if first == "l8" else "l8"),
        (["g8", second], "k8" if second == "f8" else "f8"),
    ]
    for line, five in endings * 2:
        assert attempts.try_move(ann, open_three, line, five).verdict == "solved"
    with refused("stale_turn"):
        attempts.try_move(ann, open_three, ["k8"], "a1")


def test_a_wrong_move_sent_twice_is_one_slip(engine, open_three):
    ann = person()
    assert attempt(engine, ann, open_three, [], "a2") == attempt(engine, ann, open_three, [], "a2")
    assert Attempt.objects.get().slips == 1
