import json
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.test import Client

from accounts import avatars, tokens
from accounts.models import Report, User
from games.community.moderation import complaints
from games.community.privacy import erasure, personal_data
from games.history.profiles.queries import player_stats
from games.models import ChatMessage, ImportedGame, Seat
from games.play.chat import commands as chat
from games.play.ratings import queries as ratings
from tests.history.test_exports import chunks_of
from tests.support.clients import PASSWORD
from tests.support.tables import BLACK_WINS, Sitting, person, tally

NAME = "安娜Lee"


def relations_to_user():
    return {
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model is User
    }


def test_the_download_covers_every_relation_to_a_user():
    sections = personal_data.SECTIONS.values()
    covered = {(section.model, name) for section in sections for name in section.relations}
    assert covered | set(personal_data.WITHHELD) == relations_to_user() | {(User, "id")}


def test_the_deletion_covers_every_relation_to_a_user():
    assert {*erasure.ERASED, *erasure.ERASED_WITH_CARE, *erasure.KEPT} == relations_to_user()


def test_every_part_of_the_download_is_documented():
    manual = (Path(__file__).resolve().parents[2] / "docs" / "community.md").read_text("utf-8")
    assert [name for name in personal_data.SECTIONS if f"`{name}`" not in manual] == []


@pytest.fixture
def table(db, client):
    """Ann, logged in, has left traces everywhere."""
    ann = User.objects.create_user(NAME, "ann@example.org", PASSWORD, gender="female")
    bob = User.objects.create_user("bob", "bob@example.org", PASSWORD)
    table = Sitting(ann=ann, bob=bob, rated=True).play(BLACK_WINS)
    avatars.replace(ann, b"picture")
    tokens.issue(ann, "ann-token")
    chat.say(ann, table.id, "ann-at-table")
    chat.say_in_lobby(ann, "ann-in-lobby")
    chat.say(bob, table.id, f"谢谢{NAME.lower()}! Not {NAME}2.")
    ImportedGame.objects.create(owner=ann, rule="renju", size=15, event="ann-import")
    ImportedGame.objects.create(owner=bob, rule="freestyle", size=15, line=BLACK_WINS, black=NAME)
    complaints.report(ann, bob, "spam", "ann-comment")
    complaints.report(person("informer"), ann, "abuse", "informer-comment", "ann-in-lobby")
    complaints.report(bob, person(), "other", f"A friend of {NAME}")
    complaints.block(ann, person("pest"))
    complaints.block(person("shy"), ann)
    LogEntry.objects.log_actions(bob.pk, [ann], CHANGE)
    Client().force_login(ann)
    client.force_login(ann)
    return table


def test_the_download_holds_their_own_and_nothing_private_of_others(client, table, monkeypatch):
    monkeypatch.setattr(personal_data, "_BATCH", 2)
    text = b"".join(chunks_of(client.get("/accounts/settings/data/"))).decode()
    data = json.loads(text)
    assert data["account"][0]["email"] == "ann@example.org"
    assert data["picture"][0]["webp"] == "cGljdHVyZQ=="
    assert [move["action"] for move in data["moves"]] == BLACK_WINS.split()[::2]
    assert (data["games"][0]["white"], len(data["sessions"])) == ("bob", 2)
    assert data["reports_about_you"][0]["line"] == "ann-in-lobby"
    for own in ("ann-token", "ann-at-table", "ann-import", "ann-comment", "pest"):
        assert own in text
    secrets = [table.ann.password, table.ann.tokens.get().digest, client.session.session_key]
    for private in ("bob@", "informer", "shy", "谢谢", *secrets):
        assert private not in text


def test_a_wrong_password_deletes_nothing_and_guesses_are_limited(client, table):
    for _ in range(8):
        assert (
            "not your password" in client.post("/accounts/settings/delete/", {"password": "x"}).text
        )
    assert "Too many" in client.post("/accounts/settings/delete/", {"password": PASSWORD}).text
    assert User.objects.get(username=NAME).is_active


def test_deleting_erases_what_is_personal(client, table):
    client.post("/accounts/settings/delete/", {"password": PASSWORD})
    ann = User.objects.get(pk=table.ann.pk)
    written_by_others = [
        ChatMessage.objects.get(notice="", text=f"谢谢{NAME.lower()}! Not {NAME}2."),
        Report.objects.get(comment=f"A friend of {NAME}"),
        ImportedGame.objects.get(black=NAME),
    ]
    for row in written_by_others:
        row.delete()
    assert LogEntry.objects.get().object_repr == ann.username
    stored = str([list(model.objects.values()) for model in apps.get_models()]).lower()
    for trace in (NAME.lower(), "ann@", "'ann-", "female", table.ann.password.lower()):
        assert trace not in stored
    for model, field in erasure.ERASED:
        assert not model.objects.filter(**{field: ann}).exists()
    assert not Session.objects.exists()
    assert not client.login(username=ann.username, password=PASSWORD)


def test_the_opponents_history_stays_whole(client, table):
    before = player_stats(table.bob)
    erasure.delete_account(table.ann)
    assert player_stats(table.bob) == before
    game = client.get(f"/api/v1/games/{table.game.id}/").json()
    assert (game["black"][:8], game["moves"]) == ("Deleted-", BLACK_WINS.split())
    assert game["black"] in client.get("/players/bob/").text
    assert "was deleted" in client.get(f"/players/{game['black']}/").text
    assert [row.user for row in ratings.leaderboard("freestyle")] == [table.bob]
    assert Seat.objects.get().user == table.bob


def test_deleting_is_no_way_out_of_a_game(db):
    table = Sitting().play("h8 h9")
    erasure.delete_account(table.ann)
    assert tally(table.bob) == (1, 0, 0)


def test_a_namesake_elsewhere_is_left_alone(db):
    table, namesake = Sitting(), person("Nakamura")
    chat.say(table.ann, table.id, "Nakamura won in 1989")
    ImportedGame.objects.create(owner=table.ann, rule="renju", size=15, line="h8", black="Nakamura")
    erasure.delete_account(namesake)
    assert ChatMessage.objects.get(notice="").text == "Nakamura won in 1989"
    assert ImportedGame.objects.get().black == "Nakamura"


def test_the_leaderboard_marks_bots(client, table):
    assert "bot-mark" not in client.get("/leaderboard/").text
    User.objects.filter(username="bob").update(is_bot=True)
    assert client.get("/leaderboard/").text.count("bot-mark") == 1
