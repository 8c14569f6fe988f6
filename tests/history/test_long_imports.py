import importlib

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.history.imports import commands as imports
from games.history.imports.commands import LARGE_IMPORT
from games.models import ImportedGame, Job
from games.records import importing
from games.rules import Rule
from games.runtime.jobs import queue
from tests.support.jobs import collection, make_helpers_die, run_if_due
from tests.support.tables import person

pytestmark = pytest.mark.django_db

LARGE = collection(300)


@pytest.fixture
def owner(client):
    user = person()
    client.force_login(user)
    return user


def upload(client, data, **options):
    return client.post("/import/", {"file": SimpleUploadedFile("club.sgf", data)}, **options)


def after_pieces(monkeypatch, count, action):
    store = imports._store

    def store_and_act(lease, *arguments):
        store(lease, *arguments)
        if lease.job.done == 20 * count:
            action(lease)

    monkeypatch.setattr(imports, "_store", store_and_act)


def test_a_large_file_shows_its_progress_and_then_the_report(client, owner, monkeypatch):
    address = upload(client, LARGE + b"(;B[hh];W[hh];B[aa])").url
    assert "Waiting for its turn" in client.get(address).text
    assert address in client.get("/import/").text
    seen = []
    after_pieces(monkeypatch, 2, lambda _: seen.append(client.get(f"{address}progress/").json()))
    run_if_due(LARGE_IMPORT, Job.objects.get())
    assert (seen[0]["finished"], seen[0]["step"]) == (False, "Saving the games: 40 of 300")
    assert client.get(f"{address}progress/").json()["finished"]
    page = client.get(address)
    assert "300 games were imported." in page.text
    assert "Game 301, line 301, move 2: h8 is already taken." in page.text
    listed = [game.black for game in page.context["report"]["games"]]
    assert listed == [f"Player {number}" for number in range(30)]


def test_a_large_file_that_is_refused_says_why(client, owner):
    address = upload(client, b"(;GM[4]" + b";" * 1_900_000 + b")").url
    run_if_due(LARGE_IMPORT, Job.objects.get())
    assert "more than 100000 lines or parts" in client.get(address).text


def test_an_import_is_its_owners_alone(client, owner):
    address = upload(client, LARGE).url
    client.force_login(person())
    answers = client.get(address), client.get(f"{address}progress/")
    assert {a.status_code for a in (*answers, client.post(f"{address}cancel/"))} == {404}


def test_an_interrupted_import_goes_on_and_counts_each_game_once(client, owner, monkeypatch):
    upload(client, collection(50))
    address = upload(client, LARGE).url
    after_pieces(monkeypatch, 5, lambda lease: lease.stopped.set())
    job = run_if_due(LARGE_IMPORT, Job.objects.get(finished_at=None))
    assert (job.state, owner.imported_games.count()) == ("waiting", 100)
    run_if_due(LARGE_IMPORT, job)
    report = client.get(address).context["report"]
    assert (report["added"], report["known"], owner.imported_games.count()) == (250, 50, 300)


@pytest.mark.parametrize(("path", "kept"), [("{}cancel/", 40), ("/imports/delete-all/", 0)])
def test_a_cancelled_import_stores_nothing_more(client, owner, monkeypatch, path, kept):
    address = upload(client, LARGE).url
    after_pieces(monkeypatch, 2, lambda _: client.post(path.format(address)))
    run_if_due(LARGE_IMPORT, Job.objects.get())
    assert owner.imported_games.count() == kept
    assert "The import was cancelled." in client.get(address).text


def test_an_import_whose_helper_keeps_dying_tells_its_owner(wait, client, owner, monkeypatch):
    make_helpers_die(monkeypatch)
    address = upload(client, LARGE).url
    for _ in range(3):
        job = run_if_due(LARGE_IMPORT, Job.objects.get())
        wait(5)
    assert job.error == "The helper process died with status 9."
    assert "The import failed on the server." in client.get(address).text


def test_a_file_sent_twice_is_one_import_and_a_fourth_file_waits(client, owner):
    assert upload(client, LARGE).url == upload(client, LARGE).url
    answers = [upload(client, LARGE + b" " * spaces).status_code for spaces in (1, 2, 3)]
    assert (answers, Job.objects.count()) == ([302, 302, 429], 3)
    assert upload(client, b"h8 i9").url == ImportedGame.objects.get().get_absolute_url()


def test_room_that_a_running_import_needs_is_not_given_away(client, owner, monkeypatch):
    monkeypatch.setattr(imports, "MAX_GAMES_AN_OWNER", 301)
    upload(client, LARGE)
    pages = []

    def import_more(lease):
        pages.extend(upload(client, collection(games, first=900)) for games in (2, 1))

    after_pieces(monkeypatch, 1, import_more)
    run_if_due(LARGE_IMPORT, Job.objects.get())
    assert "no room" in pages[0].text
    assert (pages[1].status_code, owner.imported_games.count()) == (302, 301)


def test_games_are_stored_and_deleted_in_small_pieces(client, owner):
    upload(client, LARGE)
    with CaptureQueriesContext(connection) as queries:
        run_if_due(LARGE_IMPORT, Job.objects.get())
        client.post("/imports/delete-all/")
    starts = ('INSERT INTO "games_importedgame"', 'DELETE FROM "games_importedgame"')
    assert [sum(q["sql"].startswith(start) for q in queries) for start in starts] == [15, 6]
    assert not ImportedGame.objects.exists()


def test_an_import_that_an_earlier_release_queued_still_runs(owner):
    job = queue.add(LARGE_IMPORT, owner, {"name": "a", "rule": None, "size": None}, b"h8 i9")
    assert run_if_due(LARGE_IMPORT, job).result["added"] == 1


def test_long_comments_make_smaller_pieces():
    data = "".join(f"(;B[hh]C[{number}{'x' * 60_000}])" for number in range(3)).encode()
    assert len(importing.prepare(data, "", None, None).pieces) == 3


def test_deleting_an_owners_jobs_stops_their_import(client, owner, monkeypatch):
    upload(client, LARGE)
    after_pieces(monkeypatch, 1, lambda _: queue.delete_all_of(owner))
    assert run_if_due(LARGE_IMPORT, Job.objects.get()) is None
    assert owner.imported_games.count() == 20


def test_equal_games_in_one_file_count_once(client, owner):
    page = upload(client, b"h8 i9 j7\nh8 i9 j8\nH8, I9, J7")
    assert (page.context["report"]["added"], owner.imported_games.count()) == (2, 2)
    assert "1 game repeats an earlier one" in page.text


@pytest.mark.parametrize(
    ("original", "rule", "size"),
    [
        (b"(;SZ[15]RU[Freestyle];B[hh]C[why];W[ii])", Rule.RENJU, 15),
        (b"(;SZ[15]RU[Freestyle];B[hh];W[ii])", Rule.FREESTYLE, 19),
        # SGF has no way to write this last move, which is on a taken point.
        (b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n8,8,0\n", Rule.CARO, 15),
    ],
)
def test_a_changed_game_is_known_as_it_now_stands(client, owner, original, rule, size):
    upload(client, original)
    game = ImportedGame.objects.get()
    imports.change_terms(owner, game.pk, rule, size)
    exported = client.get(f"/export/games/{game.pk}/sgf/").content
    assert upload(client, exported).url == game.get_absolute_url()
    assert upload(client, original).url != game.get_absolute_url()


def test_the_migration_gives_stored_games_the_fingerprints_of_new_ones(client, owner):
    overline = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"
    client.post("/import/", {"text": overline, "rule": "renju"})
    upload(client, b"Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n8,8,0\n")
    upload(client, "(;PB[张三]DT[2024]RE[W+R]C[a  b];B[hh]C[好];W[ii])".encode())
    fingerprints = dict(ImportedGame.objects.values_list("pk", "fingerprint"))
    ImportedGame.objects.update(fingerprint="of the release")
    importlib.import_module("games.migrations.0010_renew_fingerprints").renew(apps, None)
    assert len(fingerprints) == 3
    assert dict(ImportedGame.objects.values_list("pk", "fingerprint")) == fingerprints
