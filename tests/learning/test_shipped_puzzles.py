import hashlib
import random
from collections import Counter
from functools import cache

import pytest

from games.engine.analyst import Analyst
from games.engine.puzzle_file import likeness, shipped
from games.engine.searcher import Budget
from games.engine.training import puzzles as generator
from games.learning.puzzles import judging
from games.learning.puzzles.collecting import install_starter_set, puzzle_from
from games.learning.puzzles.queries import THEMES
from games.models import Attempt, Puzzle
from games.rules.forcing import Solver
from games.rules.layout import Layout
from games.rules.position import Position
from tests.bench.puzzles import has_won_within
from tests.support.puzzles import fail, far_corner
from tests.support.tables import person

IN_0_1_0 = 240


@cache
def rows():
    return list(shipped())


def test_there_are_enough_of_each_kind_and_no_two_are_alike():
    assert len({likeness(row.position) for row in rows()}) == len(rows()) >= 2000
    assert not Counter(generator.WANTED) - Counter(map(generator.group_of, rows()))
    assert sum(row.goal == "defend" for row in rows()) >= len(rows()) / 4
    assert all(row.themes for row in rows())
    assert {theme for row in rows() for theme in row.themes} == set(THEMES)
    for row in rows()[IN_0_1_0:]:
        assert len(row.position.moves) <= generator.MOST_STONES
    wins = [row for row in rows()[IN_0_1_0:] if row.goal == "win"]
    # In one, the exact solver finds a third.
    assert [count for row in wins if (count := len(row.book[""]["right"])) > 2] == [3]


def test_likeness_sees_through_turning_shifting_and_the_order_of_moves():
    lines = ("h8 i9 j8 a1", "j8 a1 h8 i9", "h8 i7 h6 a15", "i8 j9 k8 b1", "i9 h8 a1 j8")
    *same, other = (likeness(Position.parse("freestyle", 15, line)) for line in lines)
    assert set(same) == {same[0]} != {other}


def test_the_first_releases_puzzles_keep_the_positions_that_their_addresses_come_from():
    text = "".join(
        f"{r.position.rule}\t15\t{' '.join(r.position.moves)}\n" for r in rows()[:IN_0_1_0]
    )
    assert hashlib.sha256(text.encode()).hexdigest().startswith("45b59e0fa4137a9d")
    assert puzzle_from(rows()[0]).id == "4199ffaed9c7"


def test_installing_again_keeps_ratings_and_progress_and_completes_an_older_row(db):
    old = puzzle_from(rows()[0])
    old.book, old.themes, old.length = None, "", 9
    old.save()
    install_starter_set()
    tried = Puzzle.objects.filter(goal="defend").first()
    fail(person(), tried)
    before = list(Puzzle.objects.order_by("id").values()), Attempt.objects.get().slips
    install_starter_set()
    assert (list(Puzzle.objects.order_by("id").values()), Attempt.objects.get().slips) == before
    assert len(before[0]) == len(rows())
    assert Puzzle.objects.get(pk=tried.pk).rating > tried.rating
    old.refresh_from_db()
    assert (old.book, old.length) == (rows()[0].book, rows()[0].length)


def test_the_solver_proves_every_win_and_its_line_is_as_long_as_it_says(engine):
    for row in (row for row in rows() if row.goal == "win"):
        position, solution, puzzle = row.position, row.solution, puzzle_from(row)
        engine.set_board(position.board())
        assert engine.forced_win(Budget(nodes=1_000_000)), position.moves
        assert position.after(*solution).board().outcome.winner is position.turn
        assert len(solution) == 2 * row.length - 1
        assert not row.book or judging.is_in_book(puzzle, solution[:-1])


def test_where_there_is_no_book_the_engine_accepts_the_stored_first_move(engine):
    for row in [row for row in rows() if not row.book][::4]:
        first = row.position.after(row.solution[0])
        assert Analyst(engine, seconds=None).defence(first, row.length)["keeps_win"], (
            row.position.moves
        )


@pytest.mark.slow
def test_short_books_agree_with_a_count_that_asks_only_the_rules():
    short = [row for row in rows() if row.book and row.goal == "win" and row.length <= 3]
    for row in short[::60]:
        board = row.position.board()
        layout, right = Layout.of(board), []
        for index in layout.gaps(board.turn, 5 - row.length):
            if layout.is_legal(index, board.turn):
                board.play(point := layout.grid.point(index))
                right += [str(point)] * has_won_within(board, row.length - 1)
                board.undo()
        assert sorted(right) == sorted(row.book[""]["right"]), board.moves


def test_the_only_defence_holds_and_the_nearest_other_moves_lose(engine):
    for row in [row for row in rows() if row.goal == "defend"][::10]:
        board = row.position.board()
        assert Solver(Layout.of(board), 200_000).win(board.turn.other, row.length)
        others = [far_corner(row.position.moves), *row.book["other_replies"]]
        for move in [*row.solution, *others]:
            engine.set_board(row.position.after(move).board())
            assert bool(engine.forced_win(Budget(nodes=200_000))) == (move in others), board.moves


def test_every_puzzle_of_a_sample_can_be_hinted_at_answered_and_got_wrong():
    for puzzle in map(puzzle_from, rows()[::20]):
        assert judging.hint_for(puzzle, [])["points"]
        assert [
            step["move"] for step in judging.solution_of(puzzle)["line"]
        ] == puzzle.solution.split()
        corner = far_corner(puzzle.line.split())
        if judgement := judging.by_book(puzzle, [], corner):
            assert judgement.verdict == "wrong"
            assert corner in judging.report(puzzle, [], corner, judgement)["explanation"]["text"]


def test_the_generator_makes_what_is_missing(engine):
    missing = Counter({3: 1, "defence": 1})
    made = list(generator.puzzles(engine, missing, set(), random.Random(2)))
    assert Counter(map(generator.group_of, made)) == Counter({3: 1, "defence": 1})
    assert all(row.book for row in made)
