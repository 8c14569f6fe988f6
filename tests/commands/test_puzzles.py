import random

import pytest

from games.commands import attempts
from games.commands.puzzles import install_starter_set
from games.engine.searcher import Budget
from games.engine.study import Study
from games.engine.training.puzzles import puzzles as make_puzzles
from games.models import Attempt, Puzzle
from games.queries import puzzles
from games.rules.position import Position
from tests.support.study import work
from tests.support.tables import person, refused


@pytest.fixture
def open_three():
    line = "h8 h7 i8 i7 j8 j7"
    return Puzzle.objects.create(
        id="three", rule="freestyle", size=15, line=line, length=2, solution="k8 l8 g8", listed=True
    )


def attempt(engine, user, puzzle, line, move):
    question = attempts.try_move(user, puzzle, line, move)
    work(engine)
    question.refresh_from_db()
    return question.answer


def test_the_solver_proves_every_starter_puzzle_and_its_line_ends_in_five(engine):
    install_starter_set()
    install_starter_set()
    assert [grade["total"] for grade in puzzles.progress(None)] == [70, 95, 75]
    for puzzle in Puzzle.objects.all():
        position, solution = puzzle.position, puzzle.solution.split()
        engine.set_board(position.board())
        assert engine.forced_win(Budget(nodes=100_000)), puzzle.line
        assert position.after(*solution).board().outcome.winner is position.turn
        assert len(solution) == 2 * puzzle.length - 1


def test_the_defence_accepts_the_stored_first_move_of_starter_puzzles(engine):
    install_starter_set()
    for puzzle in Puzzle.objects.order_by("id")[:25]:
        first = puzzle.position.after(puzzle.solution.split()[0])
        assert Study(engine).defence(first)["keeps_win"], puzzle.line


def test_the_script_makes_puzzles_of_the_lengths_wanted(engine):
    made = list(make_puzzles(engine, {3: 1, 4: 2}, random.Random(2)))
    assert sorted(len(win.moves) for _, win in made) == [5, 7, 7]


@pytest.mark.parametrize("first", ["k8", "g8"])
def test_every_winning_move_is_accepted(engine, open_three, first):
    ann = person()
    answer = attempt(engine, ann, open_three, [], first)
    assert answer["keeps_win"]
    ends = {"k8": {"g8", "l8"}, "g8": {"f8", "k8"}}[first]
    (last,) = ends - {answer["reply"]}
    assert attempts.try_move(ann, open_three, [first, answer["reply"]], last) is None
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
    assert Study(engine).defence(two_threes.after("h8"))["keeps_win"]


def test_a_move_that_lets_the_win_go_is_a_slip(engine, open_three):
    ann = person()
    assert not attempt(engine, ann, open_three, [], "a2")["keeps_win"]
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
