"""Pages in the reader's time zone and language, and what each reader is shown."""

import re
from datetime import timedelta

import httpx
import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import translation

from accounts.models import User
from games.models import Game
from games.play.commands import seats
from games.play.settings import TableSettings
from games.rules.actions import parse_action
from tests.history.test_exports import chunks_of
from tests.support.tables import BLACK_WINS, Sitting, person, play

CHINESE = {"HTTP_ACCEPT_LANGUAGE": "zh-CN"}


def test_a_day_is_the_readers_on_a_page_and_utc_in_the_api(client, db, wait):
    wait(timedelta(hours=20))
    game = Sitting().play(BLACK_WINS).game

    def days_found(path):
        days = ("2030-01-01", "2030-01-02")
        return [
            day for day in days if game.id in client.get(f"{path}?since={day}&until={day}").text
        ]

    for zone, day in (("../etc", "01"), ("America/New_York", "01"), ("Asia/Shanghai", "02")):
        client.cookies["timezone"] = zone
        assert days_found("/games/") == [f"2030-01-{day}"]
        assert days_found("/api/v1/games/") == ["2030-01-01"]
        assert game.id in client.get("/games/?since=0001-01-01&until=9999-12-31").text
    assert "Jan. 2, 2030" in client.get("/games/").text


def test_a_one_screen_game_is_listed_only_to_its_player(client, db):
    ann = person("Ann")
    table = seats.start_solo_game(ann, TableSettings(one_screen=True))
    for point in BLACK_WINS.split():
        play(ann, table.id, parse_action(point), Game.objects.get().turn_id)
    game = Game.objects.get()

    def lists_with_it():
        pages = ("/games/", "/games/?player=Ann", "/players/Ann/", "/api/v1/games/")
        exports = ("/api/v1/players/Ann/export/", reverse("export_games", args=["Ann", "moves"]))
        listed = [game.id in client.get(path).text for path in pages]
        return {*listed, *(b"h12" in b"".join(chunks_of(client.get(path))) for path in exports)}

    assert lists_with_it() == {False}
    client.force_login(ann)
    assert lists_with_it() == {True}


@pytest.mark.parametrize("why", ["quick_match", "invite", "rated", "challenge", "chat", "table"])
def test_login_and_register_say_why_even_after_a_slip(client, db, why):
    for path in ("/accounts/login/", "/accounts/register/"):
        assert not re.search("needs? an account", client.get(path).text)
        form = re.search(
            r'padded" method="post" action="(.+?)"', client.get(path, {"why": why}).text
        )
        assert re.search("needs? an account", client.post(form[1]).text)


def test_what_our_forms_refuse_is_said_in_chinese(client, db):
    client.force_login(person())
    long = "x" * 600
    for path, fields in (
        ("/accounts/register/", {"username": long, "password1": "123", "password2": "123"}),
        ("/accounts/register/", {"username": "a\0", "password1": "a", "password2": "b"}),
        ("/accounts/password/", {"old_password": "a", "new_password1": "b", "new_password2": "b"}),
        ("/accounts/login/", {"username": long}),
        ("/accounts/settings/", {"gender": "?", "email": "?", "picture": ContentFile(b"", "a")}),
        ("/accounts/settings/tokens/", {"purpose": long}),
        ("/import/", {"rule": "?", "size": "?"}),
    ):
        page = client.post(path, fields, **CHINESE).text
        errors = re.findall(r'class="form-error"[^>]*>([^<]+)', page)
        assert errors, path
        assert not re.search("[a-z]+ [a-z]+ ", " ".join(errors)), errors


def test_a_guests_name_is_shown_and_found_in_chinese(client, db):
    guest = User.objects.create_user("Guest-63014a", kind="guest")
    game = Sitting(bob=guest, private=True).play(BLACK_WINS).game
    client.force_login(guest)
    for path in ("/games/?player=游客-63014a", "/players/Guest-63014a/"):
        page = client.get(path, **CHINESE).text
        assert game.id in page
        assert "Guest" not in re.sub("<[^>]*>", "", page)


def test_the_admin_names_its_models_and_columns_in_chinese():
    english = []
    with translation.override("zh-hans"):
        for model, pages in admin.site._registry.items():
            fields = [field for field in model._meta.fields if field.name in pages.list_display]
            names = [model._meta.verbose_name_plural, *(field.verbose_name for field in fields)]
            english += [(model, name) for name in map(str, names) if re.search("[a-z]{3}", name)]
    assert english == []


def test_a_group_of_moderators_can_be_made_in_chinese(client, db):
    client.force_login(User.objects.create_superuser("operator"))
    page = client.get("/admin/auth/group/add/", **CHINESE).text
    assert ("可以禁言和封禁" in page, "Can " in page, "Model name" in page) == (True, False, False)
    power = Permission.objects.get(codename="moderate")
    client.post("/admin/auth/group/add/", {"name": "版主", "permissions": [power.pk]})
    assert Group.objects.get().permissions.get() == power


def test_too_large_a_form_gets_a_page_in_the_readers_language(server):
    headers, body = {"Accept-Language": "zh-CN"}, b"x" * 2**21
    reply = httpx.post(f"{server.url}/language/", content=body, headers=headers, trust_env=False)
    assert (reply.status_code, "超过了 1 MB" in reply.text) == (413, True)
