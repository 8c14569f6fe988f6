from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Report, User
from games.community.moderation import complaints, sanctions
from games.models import Call, ChatMessage, Seat
from games.play.chat import commands as chat
from games.play.commands import seats
from games.play.settings import TableSettings
from games.play.voice import commands as calls
from games.rules import Colour
from games.rules.clock import TimeControl
from tests.support.clients import PASSWORD
from tests.support.tables import Sitting, person, refused, tally

pytestmark = pytest.mark.django_db
REPORTS, USERS = "/admin/accounts/report/", "/admin/accounts/user/"


def staff(client, *powers):
    user = User.objects.create_user("moderator", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=powers))
    client.force_login(user)
    return user


def act(client, page, action, row, **fields):
    return client.post(page, {"action": action, "_selected_action": row.pk, **fields}, follow=True)


def report_last_message(client, **fields):
    line = ChatMessage.objects.filter(notice="").latest("id")
    return client.post("/chat/report/", {"line": line.pk, "reason": "abuse", **fields}).json()


def test_a_report_keeps_its_line_and_is_kept_once(client):
    ann, bob = person(), person()
    chat.say_in_lobby(bob, "<b>rude</b>")
    client.force_login(ann)
    report_last_message(client)
    report_last_message(client)
    ChatMessage.objects.all().delete()
    report = Report.objects.get()
    assert (report.reporter, report.subject, report.line) == (ann, bob, "<b>rude</b>")
    staff(client, "view_report")
    assert "&lt;b&gt;rude" in client.get(REPORTS).text
    assert "&lt;b&gt;rude" in client.get(f"{REPORTS}{report.pk}/change/").text


def test_a_line_that_one_cannot_read_cannot_be_reported(client):
    table = Sitting(private=True)
    chat.say(person(), table.id, "play h8")
    assert report_last_message(client)["code"] == "login_required"
    client.force_login(table.ann)
    assert report_last_message(client, table=table.id)["code"] == "line_gone"
    client.force_login(person())
    assert report_last_message(client)["code"] == "line_gone"
    assert report_last_message(client, line=10**30)["code"] == "line_gone"
    for bad in ({"line": "x"}, {"table": "\0"}, {"reason": "?"}, {"comment": "a\0"}):
        assert report_last_message(client, **bad)["code"] == "invalid"
    assert not Report.objects.exists()
    report_last_message(client, table=table.id)
    assert Report.objects.get().table_id == table.id


def test_ten_reports_an_hour(wait):
    ann = person()
    for _ in range(10):
        complaints.report(ann, person(), "spam", "")
    with refused("too_many_reports"):
        complaints.report(ann, person(), "spam", "")
    wait(3600)
    complaints.report(ann, person(), "spam", "")
    assert Report.objects.count() == 11


def test_a_mute_holds_for_a_stale_user_and_ends_by_itself(wait):
    table = Sitting()
    sanctions.mute(table.ann, timedelta(hours=1))
    with refused("muted"):
        chat.say(table.ann, table.id, "hello")
    with refused("muted"):
        chat.say_in_lobby(table.ann, "hello")
    wait(3600)
    chat.say_in_lobby(table.ann, "hello")


@pytest.mark.parametrize(
    ("moves", "seconds", "result"),
    [
        ("h8", 0, (None, "aborted")),
        ("h8 h9", 0, ("black", "left")),
        ("h8 h9", 99, ("white", "timeout")),
    ],
)
def test_a_ban_ends_the_game_fairly_and_frees_the_seat(wait, moves, seconds, result):
    table = Sitting(clock=TimeControl(30)).play(moves)
    wait(seconds)
    sanctions.ban(table.bob, "Spam")
    assert (table.game.winner or None, table.game.reason) == result
    assert Seat.objects.get().user == table.ann
    with refused("login_required"):
        seats.sit(table.bob, table.id, Colour.WHITE)
    with refused("login_required"):
        chat.say_in_lobby(table.bob, "hello")


def test_a_ban_ends_a_call():
    table = Sitting()
    calls.ring(table.bob, table.id, table.connections[table.bob])
    sanctions.ban(table.bob, "Spam")
    assert not Call.objects.exists()


def test_a_ban_aborts_a_game_with_no_opponent():
    ann = person()
    table = seats.start_solo_game(ann, TableSettings(one_screen=True))
    sanctions.ban(ann, "Spam")
    assert (table.games.get().reason, tally(ann), Seat.objects.count()) == ("aborted", (0, 0, 0), 0)


def test_staff_ban_from_a_report_and_lift_the_ban(client):
    bob = User.objects.create_user("bob", password=PASSWORD)
    complaints.report(person(), bob, "spam", "")
    moderator = staff(client, "moderate", "view_report", "view_user")
    assert "is required" in act(client, REPORTS, "ban", Report.objects.get(), reason=" ").text
    act(client, REPORTS, "ban", Report.objects.get(), reason="Selling things")
    assert Report.objects.get().status == "acted_on"

    def log_in(password):
        return client.post("/accounts/login/", {"username": "Bob", "password": password})

    client.logout()
    assert "banned this account. The reason given: Selling things" in log_in(PASSWORD).text
    assert "banned" not in log_in("a guess").text
    client.force_login(moderator)
    act(client, USERS, "lift_ban", bob)
    assert log_in(PASSWORD).status_code == 302


def test_only_moderators_mute_and_not_each_other(client):
    bob, moderator = person(), staff(client, "view_user")
    act(client, USERS, "mute_for_a_day", bob)
    assert not bob.is_muted
    moderator.user_permissions.add(Permission.objects.get(codename="moderate"))
    for user in (moderator, User.objects.create_superuser("operator"), User.objects.computer()):
        assert "You cannot do that" in act(client, USERS, "mute_for_a_day", user).text
        assert not user.is_muted
    act(client, USERS, "mute_for_a_day", bob)
    assert bob.is_muted
    act(client, USERS, "unmute", bob)
    assert not bob.is_muted
