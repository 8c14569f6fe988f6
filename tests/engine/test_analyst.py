"""What the analyst says of wins by fours, and of searches that reach their limit."""

import pytest

from games.engine import verdicts
from games.engine.analyst import Analyst
from games.engine.verdicts import Verdict
from games.learning.puzzles import judging
from games.models import Puzzle
from games.rules.position import Position
from tests.rules.plain_search import replay
from tests.support.shared_data import read_lines


def freestyle(moves):
    return Position.parse("freestyle", 15, moves)


def test_it_finds_the_wins_that_the_compiled_search_skips(engine):
    for known in read_lines("fours.jsonl")[:3]:
        position = freestyle(" ".join(known["moves"]))
        replay(position.board(), Analyst(engine).winning_line(position.board(), nodes=1).moves)


def test_no_win_by_fours_is_told_from_the_limit(engine):
    assert Analyst(engine).win(freestyle("h8 a1 i8 a15 j8 o1"))["by_fours"] == "win"
    closed_three = freestyle("h8 g8 i8 a1 j8 a15")
    assert Analyst(engine).win(closed_three) == {"lines": [], "by_fours": "none"}
    assert Analyst(engine, exact_nodes=0).win(closed_three) == {"lines": [], "by_fours": "unknown"}


@pytest.mark.parametrize(
    ("rule", "moves", "defences"),
    [
        ("freestyle", "h8 a1 i8 a15 j8", {"g8", "k8"}),
        ("freestyle", "h8 a1 i8 a15 k8", {"g8", "j8", "l8"}),
        ("freestyle", "h8 g8 i8 a1 j8 a15 k8", {"l8"}),
        ("caro", "h8 g8 i8 a1 j8 a15 k8", {"l8", "m8"}),
        ("freestyle", "h8 a1 i8 a15 j8 o1 k8", set()),
    ],
)
def test_every_defence_is_shown(engine, rule, moves, defences):
    position = Position.parse(rule, 15, moves)
    answer = Analyst(engine, seconds=None).defences(position)
    assert (set(answer["defences"]), answer["unsettled"]) == (defences, [])
    assert answer["threat"]["moves"][0] not in position.moves


def test_without_a_threat_there_is_nothing_to_defend(engine):
    nothing = {"threat": None, "by_fours": "none", "defences": [], "unsettled": []}
    assert Analyst(engine).defences(freestyle("h8")) == nothing


def test_a_defence_that_the_limit_leaves_open_is_listed_apart(engine):
    answer = Analyst(engine, exact_nodes=0).defences(freestyle("h8 a1 i8 a15 j8"))
    assert (answer["defences"], set(answer["unsettled"])) == ([], {"g8", "k8"})


def test_a_puzzle_move_that_the_limit_leaves_open_is_not_called_wrong(engine):
    puzzle = Puzzle(rule="freestyle", size=15, line="h8 h9 i8 i7 j8 j9", length=2)
    for nodes, verdict, said in ((1000, "wrong", "time to defend"), (0, "unknown", "not settle")):
        answer = Analyst(engine, exact_nodes=nodes).defence(puzzle.position.after("o15"), 2)
        judgement = judging.by_engine(puzzle, [], answer)
        assert judgement.verdict == verdict
        assert said in judging.report(puzzle, [], "o15", judgement)["explanation"]["text"]


def test_a_review_says_neither_missed_nor_kept_where_the_limit_was_reached(engine):
    position, after = freestyle("h8 a1 i8 a15 j8 o1"), Verdict(0, ["g8"])
    assert Analyst(engine).verdict(position, "o15", after).missed
    unsure = Analyst(engine, exact_nodes=0).verdict(position, "o15", after)
    assert (unsure.win_in, unsure.missed, unsure.unsettled) == (2, False, True)
    assert verdicts.reconciled([unsure, after]) == [unsure, after]
    assert verdicts.mark([unsure, after], 0) is None
