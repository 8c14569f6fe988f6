from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts.models import User
from tests.support.clients import PASSWORD, Visitor, unique_name


def register(client, name, **extra):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **extra}
    return client.post("/accounts/register/", fields)


def test_a_chinese_name_registers_and_is_logged_in(client, db):
    assert register(client, "小明", next="/games/").url == "/games/"
    assert client.get("/accounts/settings/").context["user"].username == "小明"


def test_registration_does_not_forward_to_another_site(client, db):
    assert register(client, "Ann", next="https://example.invalid/").url == "/"


@pytest.mark.parametrize("twin", ["Straße1", "STRASSE1", "ｓｔｒａｓｓｅ１", "ＣＯＭＰＵＴＥＲ"])
def test_names_are_unique_whatever_their_case_and_width(client, db, twin):
    User.objects.create_user("Straße1")
    assert register(client, twin).context["form"].errors == {"username": ["That name is taken."]}


@pytest.mark.parametrize(
    "name", ["a", "a b", "<b>", "a/b", "..", "a\u200bb", "\u3164\u3164", "x" * 31]
)
def test_names_that_could_mislead_are_refused(client, db, name):
    assert "username" in register(client, name).context["form"].errors
    assert not User.objects.exists()


def test_a_class_of_60_behind_one_address_registers_and_logs_in_at_once(server):
    def pupil(number):
        name, visitor = Visitor(server).register().name, Visitor(server)
        statuses = [
            visitor.submit("/accounts/login/", username=name, password=password).status_code
            for password in ("a typing slip", PASSWORD)
        ]
        return tuple(statuses)

    with ThreadPoolExecutor(60) as threads:
        assert set(threads.map(pupil, range(60))) == {(200, 302)}


def test_of_two_who_want_one_name_at_once_one_gets_it(server):
    name = unique_name()

    def attempt(spelling):
        fields = {"username": spelling, "password1": PASSWORD, "password2": PASSWORD}
        return Visitor(server).submit("/accounts/register/", **fields).status_code

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(attempt, [name, name.upper()] * 2)) == [200, 200, 200, 302]
