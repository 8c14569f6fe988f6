"""Making chapters from files and games, and writing them out again."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.learning.reviews.commands import request_review
from games.learning.studies import clearing, exports, node_store, packing
from games.learning.studies.commands import importing
from games.models import Chapter, ImportedGame, Job, Study, StudyNode
from games.records.limits import MAX_PARTS
from games.records.renlib_writing import write_library
from games.records.sgf_trees import write_trees
from games.records.tree import Tree
from games.records.tree_reading import read_trees
from games.rules import Point
from games.runtime.jobs import runner
from games.upkeep import audit
from tests.support.engine_jobs import CARELESS, work
from tests.support.jobs import run_if_due
from tests.support.libraries import library
from tests.support.slow import inbox
from tests.support.studies import Desk, client_of
from tests.support.tables import BLACK_WINS, Sitting, person
from tests.support.upkeep import run_pieces

pytestmark = pytest.mark.usefixtures("db", "wait")

SGF = (
    "(;GM[4]SZ[15]RU[Renju]GN[花月]PB[甲]RE[B+]AB[hh][hi]AW[gg]PL[W]C[白先 \\] <b>]"
    "(;W[ig]N[Main]LB[jf:A][hh:眼]TR[gg];B[jf]HO[1]C[好棋](;W[aa])(;W[]))(;W[ii]CR[ii]))"
).encode()


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(runner, "in_helper", lambda lease, seconds, work, *given: work(*given))


def upload(user, name, data, **fields):
    file = SimpleUploadedFile(name, data)
    report = client_of(user).post("/studies/new/", {"file": file, **fields}).url
    return Job.objects.get(pk=report.split("/")[3]), report


def imported(name, data, **fields):
    user = person()
    job, report = upload(user, name, data, **fields)
    [chapter] = run_if_due(importing.JOB, job).result["chapters"]
    return Desk(user, job.arguments["study"], chapter), report


def made(user, query, **fields):
    address = client_of(user).post(f"/studies/new/?{query}", fields).url
    return Desk(user, address.split("/")[2], address.partition("#")[2])


def test_an_sgf_tree_comes_out_as_it_went_in(in_this_process):
    desk, _ = imported("tree.sgf", SGF)
    assert desk.export("sgf") == write_trees(read_trees(SGF).trees)
    assert desk.view(desk.stored.start)["comment"] == "好棋"


def test_a_chinese_library_comes_out_byte_for_byte_and_then_with_what_was_added(monkeypatch):
    monkeypatch.setattr(exports, "_WRITTEN_IN_PROCESS", 2500)
    original = write_library([library(2600)], "gb18030").data
    desk, report = imported("定式.lib", original)
    assert "黑棋先手" in desk.client.get(report).text
    assert (Study.objects.get().name, inbox(desk.user)) == ("定式", ["Your import has finished."])
    assert desk.export("lib") == original
    monkeypatch.undo()
    desk.send(desk.add("a1 a2"), "comment", value="新的变化")
    [tree] = read_trees(desk.export("lib"), "a.lib").trees
    assert tree.root.children[-1].children[0].comment == "新的变化"
    assert sum(1 for _ in tree.walk()) == 2603
    assert list(audit.faults()) == []


def test_the_deepest_line_is_walked_and_written():
    tree = Tree(size=20)
    node = tree.root
    for index in range(400):
        node = node.child(Point(*divmod(index, 20))).child("pass")
    desk = Desk.new(tree)
    assert len(desk.view()["line"]) == len(desk.view(800)["path"]) == 800
    assert desk.export("sgf") == write_trees([tree])


def test_an_interrupted_import_goes_on_and_shows_nothing_until_it_is_whole(
    in_this_process, monkeypatch, wait
):
    monkeypatch.setattr(packing, "_ROWS_IN_A_PIECE", 10)
    user, insert, calls = person(), node_store.insert, []

    def fail_once(*arguments):
        calls.append(arguments)
        insert(*arguments)
        assert len(calls) != 3

    monkeypatch.setattr(node_store, "insert", fail_once)
    job, _ = upload(user, "a.lib", write_library([library(50)]).data)
    assert run_if_due(importing.JOB, job).done == 2
    assert (
        client_of(user).get(f"/studies/{job.arguments['study']}/contents/").json()["chapters"] == []
    )
    run_pieces(clearing.plan())
    wait(2)
    assert run_if_due(importing.JOB, job).state == "done"
    assert (StudyNode.objects.count(), list(audit.faults())) == (51, [])


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"Dear coach, hello.", "form-error"), (write_library([library(50)]).data, "more than 20")],
    ids=["no record", "too large"],
)
def test_a_refused_file_says_why_and_leaves_no_study(in_this_process, monkeypatch, data, said):
    monkeypatch.setattr(packing, "MAX_NODES_IN_A_FILE", 20)
    user = person()
    job, report = upload(user, "a.lib", data)
    run_if_due(importing.JOB, job)
    assert said in client_of(user).get(report).text
    assert (Study.objects.count(), inbox(user)) == (0, ["Your import has failed."])


def test_a_chapter_is_made_from_a_game_lines_a_set_up_or_a_branch():
    table = Sitting().play(BLACK_WINS)
    assert made(table.ann, f"game={table.game.id}").main_line() == BLACK_WINS
    lines = made(table.ann, "rule=renju&lines=h8h9i9,h8i9", name="Lines")
    assert [step["move"] for step in lines.view(1)["next"]] == ["h9", "i9"]
    set_up = made(table.ann, "black=h8h9&white=a1&turn=black", study=lines.study)
    assert (set_up.study, set_up.view()["setup"]) == (lines.study, ["h8", "a1", "h9", "pass"])
    branch = made(table.ann, f"branch={lines.study}.{lines.chapter}.1", is_exercise="on")
    assert (branch.view()["setup"], branch.main_line()) == (["h8"], "h9 i9")
    assert Chapter.objects.get(is_exercise=True).turn == "white"
    assert (
        client_of(table.bob)
        .get(f"/studies/new/?branch={lines.study}.{lines.chapter}.1")
        .status_code
        == 400
    )
    assert list(audit.faults()) == []


@pytest.mark.any_database
def test_a_reviewed_game_brings_its_better_moves_though_a_comment_is_too_long_to_add_to(engine):
    comments = {"0": "长" * (MAX_PARTS + 1), "7": "Mine."}
    game = ImportedGame.objects.create(
        owner=person(), rule="freestyle", size=15, line=CARELESS, comments=comments
    )
    request_review(game.owner, game)
    work(engine)
    desk = made(game.owner, f"imported={game.id}")
    assert desk.main_line() == CARELESS
    played, better = desk.view(desk.view()["line"][5]["node"])["next"]
    assert better["move"] in ("g8", "k8")
    comment = desk.view(played["node"])["comment"]
    assert comment.startswith("Mine.\n")
    assert comment.endswith(f"{better['move']} was better.")
