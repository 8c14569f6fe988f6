import pytest

from games.models import Plan
from games.play import turn_store
from games.play.commands import quitting
from games.play.slow import plans
from games.rules import conditional
from games.upkeep import audit
from tests.support.slow import SlowGame, kinds
from tests.support.tables import Sitting, everything_stored, person, refused


@pytest.fixture
def table(db, wait):
    """White is to move."""
    yield SlowGame().play("h8")
    assert list(audit.faults()) == []


def test_a_tree_is_followed_down_the_branch_that_is_played(table):
    for line in ("a1 h9 a2 h10", "a1 h9 b2 g8", "c3 i8"):
        table.prepare(table.ann, line)
    table.play("a1")
    assert Plan.objects.get().lines == [["a2", "h10"], ["b2", "g8"]]
    table.play("b2")
    assert table.game.moves == ["h8", "a1", "h9", "b2", "g8"]
    assert (kinds(table.ann), kinds(table.bob)) == ([], ["your_move"])
    assert table.days_left == 3


def test_any_other_move_drops_the_lines(table):
    table.prepare(table.ann, "a1 h9")
    table.play("a2 o15 a1")
    assert table.game.moves == ["h8", "a2", "o15", "a1"]


def test_a_position_has_one_answer():
    lines = [["a1", "b1", "a2", "b2"], ["a1", "b1", "a3", "b3"], ["c1", "b1"]]
    assert conditional.with_line(lines, ["a1", "b1"]) == lines
    assert conditional.with_line(lines, ["a1", "b9"]) == [["c1", "b1"], ["a1", "b9"]]
    longer = ["c1", "b1", "c2", "b2"]
    assert conditional.with_line(lines, longer) == [*lines[:2], longer]


def test_an_answer_can_win_the_game(table):
    table.prepare(table.ann, "a1 h9 a2 h10 a3 h11 a4 h12")
    table.play("a1 a2 a3 a4")
    assert table.result == ("black", "five")
    assert (kinds(table.ann), kinds(table.bob)) == (["result"], ["result"])


def test_a_crash_cannot_come_between_a_move_and_its_answer(table, monkeypatch):
    table.prepare(table.ann, "a1 h9")
    before = everything_stored()
    with monkeypatch.context() as patch:
        patch.setattr(turn_store, "write", lambda *rows: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            table.play("a1")
    assert everything_stored() == before
    assert table.play("a1").game.moves == ["h8", "a1", "h9"]


def test_an_answer_is_checked_again_when_it_is_played(table):
    table.prepare(table.ann, "a1 h9 a2 h10")
    Plan.objects.update(lines=[["a1", "h8", "a2", "h10"]])
    assert table.play("a1").game.moves == ["h8", "a1"]
    assert (Plan.objects.get().lines, kinds(table.ann)) == ([], ["your_move"])


def test_a_takeback_drops_the_lines(table):
    table.play("a1 h9")
    table.prepare(table.ann, "a2 h10")
    table.agree(table.ann, "undo")
    assert table.play("g8 a2").game.moves == ["h8", "a1", "g8", "a2"]


def test_a_forbidden_point_cannot_be_planned(db):
    table = SlowGame(rule="renju").play("h8 a1 h9 a3 i10 a5 j10")
    with refused("forbidden"):
        table.prepare(table.ann, "a7 h10")


@pytest.mark.parametrize(
    ("line", "code"),
    [("", "bad_line"), ("a1", "bad_line"), ("a1 h8", "occupied"), ("a1 ?", "bad_point")],
)
def test_a_bad_line_is_refused(table, line, code):
    with refused(code):
        table.prepare(table.ann, line)


def test_lines_are_for_a_player_who_waits_with_the_latest_position(table, monkeypatch):
    stranger, turn = person(), table.game.turn_id
    with refused("not_a_player"):
        table.prepare(stranger, "a1 h9")
    with refused("no_conditional_moves"):
        table.prepare(table.bob, "a1 h9")
    table.play("a1 h9")
    with refused("stale_turn"):
        plans.add_line(table.ann, table.id, turn, ["a2", "h10"])
    monkeypatch.setattr(plans, "MAX_LINES", 1)
    table.prepare(table.ann, "a2 h10")
    with refused("too_many_lines"):
        table.prepare(table.ann, "a3 h10")


def test_there_are_none_in_an_openings_choices_or_a_live_game(db):
    table, live = SlowGame(opening="swap2").play("h8 h9 i9"), Sitting().play("h8")
    with refused("no_conditional_moves"):
        table.prepare(table.ann, "a1 a2")
    with refused("not_slow"):
        plans.add_line(live.ann, live.id, live.game.turn_id, ["a1", "a2"])


def test_notes_from_a_stale_tab_overwrite_nothing_and_outlast_the_game(table):
    plans.save_notes(table.ann, table.id, "先做活三", 0)
    plans.save_notes(table.ann, table.id, "先做活三", 0)
    with refused("notes_changed"):
        plans.save_notes(table.ann, table.id, "Other", 0)
    with refused("notes_too_long"):
        plans.save_notes(table.ann, table.id, "x" * 5001, 1)
    quitting.resign(table.bob, table.id)
    assert Plan.objects.get().notes == "先做活三"


def test_only_its_owner_sees_a_plan(table, client):
    table.prepare(table.ann, "a1 o15")
    plans.save_notes(table.ann, table.id, "A secret", 0)
    for user, sees in ((table.ann, True), (table.bob, False), (person(), False)):
        client.force_login(user)
        for path in ("plan/", "plan/lines/"):
            text = client.get(f"/tables/{table.id}/{path}").text
            assert ("secret" in text, "o15" in text) == (sees, sees)
