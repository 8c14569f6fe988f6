import json
import re

import pytest

from games.community.moderation.complaints import block
from games.community.moderation.sanctions import ban
from games.community.privacy.erasure import delete_account
from games.community.privacy.personal_data import personal_data
from games.learning.studies import clearing, queries
from games.learning.studies.commands import importing
from games.models import Chapter, ChapterAttempt, Study, StudyNode
from games.runtime.jobs import queue
from tests.support.slow import inbox
from tests.support.studies import Desk
from tests.support.tables import person
from tests.support.upkeep import run_pieces


@pytest.fixture
def desk(db, wait):
    desk = Desk.new(owner=person("Coach"))
    desk.add("h8 h9 i8 i9 j8")
    return desk


@pytest.fixture
def exercise(desk):
    desk.send(desk.add("g7"), "comment", value="Too slow.")
    desk.send(desk.add("a1"), "accept", value="on")
    desk.send(0, "label", point="h8", value="Wins")
    Chapter.objects.update(is_exercise=True)
    return desk


@pytest.mark.parametrize(
    ("visibility", "reads", "listed"), [("private", 0, 0), ("link", 1, 0), ("public", 1, 1)]
)
def test_who_reads_and_who_finds_a_study(desk, visibility, reads, listed):
    Study.objects.update(visibility=visibility)
    for stranger in (desk.seen_by(person()), desk.seen_by(None)):
        assert ("line" in stranger.view(), b"B[hh]" in stranger.export("sgf")) == (reads, reads)
        assert (stranger.client.get(desk.page).status_code == 200) == reads
        assert (desk.study in stranger.client.get("/studies/").text) == listed
        assert "code" in stranger.send(0, "add", point="a1")
        assert stranger.client.get(f"{desk.page}results/").status_code in (302, 404)


def test_a_reader_changes_nothing_and_an_editor_shares_nothing(desk):
    reader, editor = desk.shared(), desk.shared(may_edit=True)
    assert inbox(reader.user) == ["Coach shared the study “Openings” with you."]
    for action in ("add", "comment", "remove", "present"):
        assert (
            reader.send(1, action, point="a1", version=desk.stored.version)["code"] == "not_editor"
        )
    for fields in (
        {"action": "delete"},
        {"action": "share", "names": person().username},
        {"action": "change", "name": "Mine", "visibility": "public", "seen": "Openings|private"},
        {"remove": reader.user.username},
    ):
        editor.client.post(f"{desk.page}settings/", fields)
    study = Study.objects.get()
    assert (study.name, study.members.count()) == ("Openings", 2)


def test_settings_from_a_stale_tab_do_not_publish_a_study_again(desk):
    def save(seen, **fields):
        desk.client.post(f"{desk.page}settings/", {"action": "change", "seen": seen, **fields})
        return Study.objects.values_list("name", "visibility").get()

    assert save("Openings|private", name="A", visibility="link") == ("A", "link")
    assert save("Openings|private", name="B", visibility="public") == ("A", "link")


def test_a_block_a_ban_and_leaving_each_end_access(desk, django_capture_on_commit_callbacks):
    blocked, leaver, reader = desk.shared(may_edit=True), desk.shared(), desk.shared()
    with django_capture_on_commit_callbacks(execute=True):
        block(blocked.user, desk.user)
    leaver.client.post(f"{desk.page}leave/")
    assert [d.view().get("code") for d in (blocked, leaver, reader)] == [
        *["no_such_study"] * 2,
        None,
    ]
    again = desk.client.post(
        f"{desk.page}settings/", {"action": "share", "names": blocked.user.username}
    )
    assert "blocked" in again.text
    ban(desk.user, "Spam")
    assert reader.view()["code"] == "no_such_study"


def test_a_pupil_finds_the_moves_and_the_owner_sees_it(exercise):
    pupil, _ = exercise.shared(name="小明"), exercise.shared(name="Idle")
    wrong = pupil.attempt("", "g7")
    assert (wrong["right"], wrong["comment"], wrong["view"]["node"]) == (False, "Too slow.", 0)
    assert pupil.attempt("", "o15")["right"] is False
    first = pupil.attempt("", "h8")
    assert ([step["move"] for step in first["view"]["path"]], first["solved"]) == (
        ["h8", "h9"],
        False,
    )
    pupil.attempt("h8 h9", "i8")
    for _ in range(2):
        assert pupil.attempt("h8 h9 i8 i9", "j8")["solved"]
    pupil.attempt("", "g7")
    assert ChapterAttempt.objects.get().slips == 2
    assert inbox(exercise.user) == ["小明 solved an exercise in “Openings”."]
    [(_, rows)] = exercise.client.get(f"{exercise.page}results/").context["exercises"]
    assert [(row.user.username, bool(row.solved_at)) for row in rows] == [
        ("小明", True),
        ("Idle", False),
    ]
    assert exercise.shared().attempt("", "a1")["solved"]


def test_an_exercise_gives_its_answer_away_nowhere(exercise):
    pupil = exercise.shared()
    exercise.send(0, "present")
    told = [
        pupil.view(),
        pupil.view(1),
        pupil.attempt("", "o1"),
        queries.message(Study.objects.get()),
    ]
    assert "h8" not in json.dumps(told)
    assert b"[hh" not in pupil.export("sgf")
    assert pupil.attempt("g7 h9", "i8")["code"] == "study_changed"
    copy = pupil.client.get(f"/studies/new/?branch={pupil.study}.{pupil.chapter}.0")
    assert copy.status_code == 400


def test_only_pressing_present_takes_the_class_over(desk, wait):
    other = desk.shared(may_edit=True)

    def presented():
        message = queries.message(Study.objects.get())
        return message["presenter"], message["presented"] and message["presented"]["node"]

    desk.send(1, "present")
    other.send(2, "show")
    other.send(2, "stop_presenting")
    desk.send(3, "show")
    assert presented() == ("Coach", 3)
    wait(3601)
    assert presented() == (None, None)


def test_the_download_has_a_study_and_deletion_takes_all_of_it(exercise):
    pupil = exercise.shared()
    pupil.attempt("", "a1")
    data = json.loads("".join(personal_data(exercise.user)))
    assert "Too slow." in [row["comment"] for row in data["study_nodes"]]
    assert json.loads("".join(personal_data(pupil.user)))["study_nodes"] == []
    delete_account(exercise.user)
    run_pieces(clearing.plan())
    assert [model.objects.count() for model in (Study, Chapter, StudyNode, ChapterAttempt)] == [
        0
    ] * 4
    assert inbox(pupil.user) == []


def test_a_chapter_is_not_deleted_from_a_page_older_than_someones_work(desk):
    page, other = f"{desk.page}chapters/{desk.chapter}/", desk.shared(may_edit=True)

    def form():
        version = re.search(r'name="version" value="(\d+)"', desk.client.get(page).text)[1]
        return {"action": "delete", "version": version}

    stale = form()
    other.send(0, "comment", value="A week's work")
    assert "Someone has just changed this" in desk.client.post(page, stale, follow=True).text
    assert desk.view()["comment"] == "A week's work"
    desk.client.post(page, form())
    assert desk.stored.study is None


def test_an_imports_report_closes_with_the_study(desk):
    editor = desk.shared(may_edit=True)
    job = queue.add(importing.JOB, editor.user, {"study": desk.study})
    assert editor.client.get(f"/studies/imports/{job.pk}/").status_code == 200
    editor.client.post(f"{desk.page}leave/")
    assert editor.client.get(f"/studies/imports/{job.pk}/").status_code == 404
