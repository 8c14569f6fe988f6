import random

import pytest

from games.engine import openings
from games.engine.player import Turn, choose_action, searcher
from games.engine.searcher import Budget
from games.rules import Point
from games.rules.actions import Choose, Propose
from games.rules.match import Match


def act(engine, match):
    engine.set_board(match.board)
    engine.forget()
    action = openings.act(engine, match, Budget(nodes=20_000, depth=4), random.Random(1))
    match.act(action)
    return action


def taraguchi(stones):
    *first, fourth = stones.split()
    stays = ["choose:white", "choose:black", "choose:white"]
    line = [action for pair in zip(first, stays, strict=True) for action in pair]
    return Match(15, "renju", "taraguchi10", [*line, fourth])


def test_in_swap2_it_adds_two_stones_to_an_even_opening(engine, monkeypatch):
    stones = ["h8", "a1", "h9"]
    assert isinstance(act(engine, Match(15, "standard", "swap2", stones)), Choose)
    # Which openings look even changes with every network, so the margin is widened instead.
    monkeypatch.setattr(openings, "_EVEN", 30_000)
    match = Match(15, "standard", "swap2", stones)
    assert [type(act(engine, match)) for _ in range(2)] == [Point, Point]
    assert match.step.name == "choose"


def test_in_swap1_it_keeps_off_the_centre_and_takes_black_from_one_who_does_not(engine):
    stone = act(engine, Match(15, "freestyle", "swap1"))
    assert max(abs(stone.column - 7), abs(stone.row - 7)) >= 4
    assert act(engine, Match(15, "freestyle", "swap1", ["h8"])) == Choose("black")
    assert act(engine, Match(15, "freestyle", "swap1", ["a1"])) == Choose("white")


def test_in_yamaguchi_the_count_follows_the_opening_and_the_colour_the_count(engine):
    def after(line):
        return act(engine, Match(15, "renju", "yamaguchi", line.split()))

    assert after("h8 h9 i9").count > after("h8 i9 f6").count
    assert after("h8 h9 h6 declare:1") == Choose("black")
    assert after("h8 h9 h6 declare:12") == Choose("white")


def test_in_taraguchi_it_offers_ten_when_all_ten_are_good(engine):
    match = taraguchi("h8 h9 i9 e5")
    assert [type(act(engine, match)) for _ in range(10)] == [Propose] * 10
    assert match.step.keep


def test_in_taraguchi_it_takes_white_when_black_has_few_good_moves(engine):
    assert act(engine, taraguchi("h8 i9 f6 i8")) == Choose("white")


@pytest.mark.parametrize(("levels", "keeps"), [((8, 8), True), ((6, 8), False), ((8, 6), False)])
def test_only_the_strongest_level_keeps_its_table_between_turns(engine, levels, keeps):
    searcher().forget()
    choose_action(Turn("freestyle", 15, "free", ["h8", "i9"], levels[0], 0.2))
    searcher().start_turn(levels[1])
    assert searcher().state["table"].any() == keeps
