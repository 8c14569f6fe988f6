import pytest
from rest_framework.test import APIClient

from games.models import Table
from tests.support.tables import Sitting, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def api():
    client = APIClient()
    client.force_login(person())
    return client


def test_a_table_has_defaults_and_its_maker_is_not_seated(api):
    response = api.post("/api/v1/tables/", {})
    assert response.status_code == 201
    defaults = {"rule": "freestyle", "size": 15, "opening": "free", "clock": None, "rated": False}
    assert response.json().items() >= {**defaults, "colours": "seats"}.items()
    assert response.json()["seats"] == {"black": None, "white": None}


def test_settings_are_kept(api):
    clock = {"initial": 300, "increment": 3, "per_move": 20}
    settings = {"rule": "caro", "size": 19, "clock": clock, "colours": "random", "private": True}
    made = api.post("/api/v1/tables/", {**settings, "computer": {"seat": "black"}}).json()
    shown = api.get(f"/api/v1/tables/{made['id']}/").json()
    assert shown.items() >= settings.items()
    assert shown["seats"]["black"]["username"] == "Computer"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"rule": "go"}, "invalid"),
        ({"size": "big"}, "invalid"),
        ({"clock": 5}, "invalid"),
        ({"clock": {"increment": 5}}, "invalid"),
        ({"computer": {"seat": "red"}}, "invalid"),
        ([], "invalid"),
        ({"size": 8}, "bad_size"),
        ({"size": 10**30}, "bad_size"),
        ({"rule": "renju", "size": 19}, "renju_size"),
        ({"clock": {"initial": 0}}, "bad_clock"),
        ({"clock": {"initial": 60, "increment": -1}}, "bad_clock"),
        ({"computer": {"level": 99}}, "bad_level"),
        ({"computer": {}, "rated": True}, "rated_computer"),
    ],
)
def test_bad_settings_are_refused_with_a_reason(api, body, code):
    response = api.post("/api/v1/tables/", body)
    assert (response.status_code, response.json()["code"]) == (400, code)
    assert response.json()["message"]
    assert not Table.objects.exists()


@pytest.mark.parametrize("body", ["{", "null", "[" * 100_000, b"\xff"], ids=range(4))
def test_a_body_that_is_no_json_object_is_refused(api, body):
    response = api.post("/api/v1/tables/", body, content_type="application/json")
    assert response.status_code == 400
    assert response.json().keys() >= {"code", "message"}


def test_making_a_table_needs_a_login_and_a_csrf_token():
    client = APIClient(enforce_csrf_checks=True)
    assert client.post("/api/v1/tables/", {}).json()["code"] == "not_authenticated"
    client.force_login(person())
    assert client.post("/api/v1/tables/", {}).status_code == 403


def test_the_list_has_the_open_public_tables(client):
    public, _ = Sitting().play("h8"), Sitting(private=True)
    listed = client.get("/api/v1/tables/").json()["results"]
    assert [(table["id"], table["moves"]) for table in listed] == [(public.id, ["h8"])]
