import json

import pytest

from games.learning.studies import clearing
from games.learning.studies.commands import chapters
from games.models import StudyNode
from games.records.tree import Tree
from games.upkeep import audit
from tests.support.studies import Desk
from tests.support.upkeep import run_pieces


@pytest.fixture
def desk(db, wait):
    yield Desk.new()
    assert list(audit.faults()) == []


def next_moves(desk, node=0):
    return [step["move"] for step in desk.view(node)["next"]]


def test_a_move_that_is_sent_twice_is_one_node(desk):
    first, again = (desk.send(0, "add", point=point) for point in ("h8", "H8"))
    assert (first["is_new"], again["is_new"]) == (True, False)
    assert first["view"]["node"] == again["view"]["node"]


@pytest.mark.parametrize(
    ("point", "code"), [("h8", "occupied"), ("p1", "off_board"), ("?", "bad_point")]
)
def test_a_move_needs_a_free_point(desk, point, code):
    assert desk.send(desk.add("h8"), "add", point=point)["code"] == code


def test_promoting_makes_the_whole_way_the_main_line_and_can_be_undone(desk):
    desk.add("h8 h9 h10")
    desk.add("h8 i9 j10")
    node = desk.add("h8 i9 g7")
    ranks = desk.send(node, "promote")["ranks"]
    assert desk.main_line() == "h8 i9 g7"
    assert desk.send(node, "promote")["ranks"] == {}
    desk.send(node, "demote", ranks=json.dumps(ranks))
    assert (desk.main_line(), next_moves(desk, desk.add("h8 i9"))) == ("h8 h9 h10", ["j10", "g7"])


def test_a_deleted_branch_comes_back_whole_for_a_day_and_is_then_cleared(desk, wait):
    top, end = desk.add("h8 h9"), desk.add("h8 h9 h10 h11")
    desk.send(end, "comment", value="Kept")
    for _ in range(2):
        answer = desk.send(top, "remove", version=desk.stored.version)
        assert (answer["view"]["next"], desk.view(end)["code"]) == ([], "node_gone")
        wait(23 * 3600)
        run_pieces(clearing.plan())
        desk.send(top, "restore")
        assert desk.view(end)["comment"] == "Kept"
    desk.send(top, "remove", version=desk.stored.version)
    wait(25 * 3600)
    run_pieces(clearing.plan())
    assert (StudyNode.objects.count(), desk.send(top, "restore")["code"]) == (2, "node_gone")


def test_two_editors_never_overwrite_each_other_silently(desk):
    other, node = desk.shared(may_edit=True), desk.add("h8")
    seen = desk.view(node)["version"]
    other.send(node, "comment", value="Theirs")
    other.send(node, "label", point="h9", value="甲")
    other.add("i9", node)
    for action, fields in {
        "comment": {"value": "Mine"},
        "label": {"point": "h9", "value": "乙"},
        "remove": {"version": seen},
        "take_back": {},
    }.items():
        assert desk.send(node, action, **fields)["code"] == "study_changed"
    desk.send(node, "label", point="h10", value="乙")
    view = desk.view(node)
    assert (view["comment"], view["labels"]) == ("Theirs", {"h9": "甲", "h10": "乙"})
    desk.send(node, "remove", version=view["version"])
    assert other.send(node, "add", point="j9")["code"] == "node_gone"
    other.add("h8")
    assert desk.send(node, "restore")["code"] == "study_changed"


def test_a_position_is_recognised_in_another_order_orientation_and_chapter(desk):
    known = desk.add("h8 i9 j8 g9")
    desk.add("k7", known)
    desk.send(known, "label", point="k7", value="A")
    [reordered] = desk.view(desk.add("j8 g9 h8 i9"))["twins"]
    assert (reordered["node"], reordered["turned"], reordered["next"][0]["move"]) == (
        known,
        False,
        "k7",
    )
    second = Desk(desk.user, desk.study, chapters.add_chapter(desk.user, desk.study, Tree()).id)
    # A quarter turn clockwise.
    [turned] = second.view(second.add("h8 i7 h6 i9"))["twins"]
    assert (turned["chapter"], turned["turned"]) == (desk.chapter, True)
    assert (turned["next"][0]["move"], turned["next"][0]["label"]) == ("g5", "A")
    assert second.view(second.add("i9 h8 g9 j8"))["twins"] == []
    desk.send(desk.add("h8 i9"), "remove", version=desk.stored.version)
    assert second.view(second.add("h8 i7 h6 i9"))["twins"] == []


def test_only_a_stated_rule_set_is_applied(desk):
    line = "h8 a1 h9 a3 i10 a5 j10 a7"
    unstated = Desk.new(Tree())
    assert desk.view(desk.add(line))["forbidden"] == ["h10"]
    assert unstated.view(unstated.add(line))["forbidden"] == []
    assert desk.view(desk.add(f"{line} h10"))["path"][-1]["move"] == "h10"


def test_an_owner_has_room_for_only_so_many_nodes(desk, monkeypatch):
    monkeypatch.setattr(chapters, "MAX_NODES_AN_OWNER", 3)
    assert desk.send(desk.add("h8 h9"), "add", point="a1")["code"] == "too_many_nodes"
    assert desk.send(0, "comment", value="x" * 10_001)["code"] == "too_much_text"


def test_the_audit_finds_a_lost_and_a_misfiled_node(db):
    lost, misfiled = Desk.new(), Desk.new()
    lost.add("h8 h9")
    lost.stored.nodes.filter(number=1).delete()
    misfiled.stored.nodes.filter(number=misfiled.add("h8")).update(move="h9")
    assert sorted(fault.split(": ")[1] for fault in audit.faults()) == [
        "node 1 is filed under the wrong position",
        "node 2 has no parent",
    ]
