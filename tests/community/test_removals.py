"""Lines and pictures that a moderator, a ban, a block or a deletion takes away."""

import json
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from accounts import avatars
from accounts.models import Avatar, Report, User
from games.community.moderation import complaints, sanctions
from games.community.privacy import erasure
from games.models import ChatMessage, ImportedGame
from games.play.chat import commands as chat
from games.play.chat.queries import lobby_topic
from games.runtime.hub import EVERYONE_TOPIC, hub, table_topic, user_topic
from tests.community.test_moderation import REPORTS, USERS, act, staff
from tests.history.test_exports import chunks_of
from tests.support.clients import PASSWORD
from tests.support.programs import eventually
from tests.support.server import Server
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.django_db
LINES = "/admin/games/chatmessage/"


@pytest.fixture
def removals(monkeypatch, django_capture_on_commit_callbacks):
    """Calls a function, and gives what open pages were told to drop."""

    def during(action):
        sent = []
        monkeypatch.setattr(hub, "publish", lambda topic, event: sent.append((topic, event)))
        with django_capture_on_commit_callbacks(execute=True):
            action()
        removed = [(topic, e["message"]) for topic, e in sent if e["kind"] == "chat_removed"]
        return [(topic, message["username"] or message["ids"]) for topic, message in removed]

    return during


def texts():
    return list(ChatMessage.objects.filter(notice="").values_list("text", flat=True))


def test_the_moderate_permission_alone_removes_lines_and_pictures(client, removals):
    table = Sitting(private=True)
    chat.say(table.bob, table.id, "rude")
    chat.say(table.bob, table.id, "private")
    chat.say_in_lobby(table.bob, "spam")
    rude, spam = (ChatMessage.objects.get(text=text) for text in ("rude", "spam"))
    complaints.report_message(table.ann, table.id, rude.pk, "abuse", "")
    report = Report.objects.get()
    staff(client, "moderate")
    index = client.get("/admin/").text
    assert all(page in index for page in (REPORTS, USERS, LINES))
    assert list(client.get(LINES).context["cl"].result_list) == [spam]
    told = removals(lambda: act(client, REPORTS, "remove_messages", report))
    assert told == [(table_topic(table.id), [rude.pk])]
    told = removals(lambda: act(client, LINES, "remove_messages", spam))
    assert told == [(lobby_topic(), [spam.pk])]
    assert (texts(), Report.objects.get().status) == (["private"], "acted_on")
    for page, row in ((REPORTS, report), (USERS, table.bob)):
        avatars.replace(table.bob, b"picture")
        act(client, page, "remove_pictures", row)
        assert not Avatar.objects.exists()


def test_staff_who_may_only_look_remove_nothing(client):
    chat.say_in_lobby(bob := person(), "spam")
    avatars.replace(bob, b"picture")
    staff(client, "view_user", "view_chatmessage")
    act(client, LINES, "remove_messages", ChatMessage.objects.get())
    act(client, USERS, "remove_pictures", bob)
    assert (texts(), Avatar.objects.count()) == (["spam"], 1)


def test_a_ban_a_deletion_and_a_block_clear_open_pages(removals):
    ann, bob, cat, dan = map(person, ("ann", "bob", "cat", "dan"))
    for user in (ann, bob, cat):
        chat.say_in_lobby(user, user.username)
    assert removals(lambda: sanctions.ban(ann, "Spam")) == [(EVERYONE_TOPIC, "ann")]
    assert removals(lambda: erasure.delete_account(bob)) == [(EVERYONE_TOPIC, "bob")]
    told = removals(lambda: complaints.block(cat, dan))
    assert told == [(user_topic(cat.pk), "dan"), (user_topic(dan.pk), "cat")]
    assert texts() == ["cat"]


def test_a_shorter_mute_leaves_a_longer_one_and_its_end_is_shown(client, wait):
    bob = person()
    staff(client, "moderate")
    act(client, USERS, "mute_for_a_day", bob)
    assert "already muted until Jan. 2, 2030" in act(client, USERS, "mute_for_an_hour", bob).text
    act(client, USERS, "mute_for_a_week", bob)
    client.force_login(bob)
    client.cookies["timezone"] = "Asia/Shanghai"
    assert "Jan. 8, 2030, 8 a.m." in client.get("/games/").text
    wait(timedelta(weeks=1))
    assert "muted" not in client.get("/games/").text


def test_a_banned_persons_password_opens_their_data_and_nothing_else(client, wait):
    sanctions.ban(User.objects.create_user("bob", password=PASSWORD), "Spam")
    data, delete = "/accounts/settings/data/", "/accounts/settings/delete/"
    client.post("/accounts/login/", {"username": "bob", "password": "a guess"})
    assert client.get(data).status_code == 302
    right = {"username": "bob", "password": PASSWORD}
    assert data in client.post("/accounts/login/", right).text
    assert json.loads(b"".join(chunks_of(client.get(data))))["account"][0]["ban_reason"] == "Spam"
    assert client.get("/api/v1/me/").status_code == 401
    wait(16 * 60)
    assert client.get(data).status_code == 302
    client.post("/accounts/login/", right)
    assert "is deleted" in client.post(delete, {"password": PASSWORD}, follow=True).text
    assert User.objects.get().deleted_at


def test_a_large_account_goes_in_small_pieces_and_an_outage_only_delays_it(monkeypatch):
    ann, now = person(), timezone.now()
    ImportedGame.objects.bulk_create(
        ImportedGame(owner=ann, rule="caro", size=15, fingerprint=str(n)) for n in range(300)
    )
    ChatMessage.objects.bulk_create(ChatMessage(user=ann, sent_at=now) for _ in range(300))

    def fail(user_id):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(erasure, "erase_some", fail)
        erasure.delete_account(ann)
    assert (User.objects.get().is_active, erasure.pending_ids()) == (False, [ann.pk])
    left = [600]
    while erasure.erase_some(ann.pk):
        left.append(ImportedGame.objects.count() + ChatMessage.objects.count())
    assert (left, erasure.pending_ids()) == (list(range(600, -1, -50)), [])


@pytest.mark.slow
@pytest.mark.any_database
def test_a_server_finishes_what_one_that_died_had_begun(tmp_path):
    begun = """
from django.utils import timezone
from accounts.models import User
from games.models import ChatMessage
now = timezone.now()
gone = User.objects.create_user("gone", deleted_at=now, erasure_pending=True)
ann = User.objects.create_user("ann")
guest = User.objects.create_user("Guest-1", kind="guest", merging_into=ann)
ChatMessage.objects.bulk_create(ChatMessage(user=u, sent_at=now) for u in [gone] * 120 + [guest])
"""
    server = Server(tmp_path)
    server.give_a_database()
    server.shell(begun)
    with server:
        writers = "print(*ChatMessage.objects.values_list('user__username', flat=True))"
        eventually(lambda: server.shell(writers) == "ann", "the work to be finished", seconds=60)
