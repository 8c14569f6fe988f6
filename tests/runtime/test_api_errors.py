import pytest
from rest_framework.test import APIClient

from accounts.models import Attempts
from accounts.throttle import BatchedLimit
from games.models import Table
from games.runtime.rest.throttles import RequestThrottle
from tests.support.tables import person

pytestmark = pytest.mark.django_db


def error(response):
    assert response.json().keys() == {"code", "message"}
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


def test_every_error_has_the_one_shape():
    api = APIClient(enforce_csrf_checks=True, HTTP_ACCEPT="text/html")
    for path in ("", "nothing", "games/a-b/", "games/none/review/"):
        assert error(api.get(f"/api/v1/{path}")) == (404, "not_found")
    assert error(api.post("/api/v1/nothing/")) == (404, "not_found")
    assert error(api.get("/api/v1/me/")) == (401, "not_authenticated")
    assert error(api.get("/api/v1/games/", HTTP_AUTHORIZATION="Bearer é")) == (401, "bad_token")
    assert error(api.get("/api/v1/games/", HTTP_HOST="unknown")) == (400, "parse_error")
    assert error(api.get("/api/v1/games/?" + "a=1&" * 2000)) == (400, "parse_error")
    api.force_login(person())
    assert error(api.post("/api/v1/tables/", {})) == (403, "csrf_failed")

    api = APIClient()
    api.force_login(person())
    for path in ("games/", "docs/", "schema/"):
        assert error(api.delete(f"/api/v1/{path}")) == (405, "method_not_allowed")
    form = api.post("/api/v1/tables/", {}, format="multipart")
    assert error(form) == (415, "unsupported_media_type")


def test_a_crash_has_it_too_and_pages_keep_their_own(client, monkeypatch):
    monkeypatch.setattr("games.history.games.paging.page", None)
    client.raise_request_exception = False
    assert error(client.get("/api/v1/games/")) == (500, "unavailable")
    assert "<html" in client.get("/games/").text
    assert "<html" in client.get("/nothing/").text


def test_an_address_is_throttled_but_not_the_members_behind_it(client, wait, monkeypatch):
    monkeypatch.setattr(RequestThrottle, "for_address", BatchedLimit("test", 10, 60, batch=5))
    assert {client.get("/api/v1/games/").status_code for _ in range(14)} == {200}
    wait(15)
    refused = client.get("/api/v1/games/")
    assert (error(refused), refused["Retry-After"]) == ((429, "rate_limited"), "45")
    member = APIClient()
    member.force_login(person())
    assert member.get("/api/v1/games/").status_code == 200
    wait(44)
    assert client.get("/api/v1/games/")["Retry-After"] == "1"
    wait(1)
    assert client.get("/api/v1/games/").status_code == 200


def test_processes_share_a_limit_and_write_once_a_batch(wait):
    processes = [BatchedLimit("test", 100, 60, batch=10) for _ in range(3)]
    allowed = sum(not process.spend("someone") for _ in range(100) for process in processes)
    assert allowed == 100 + 3 * 9
    assert Attempts.objects.get().count == 10


def test_a_commands_limit_says_how_long_to_wait(wait):
    api = APIClient()
    api.force_login(person())
    for _ in range(60):
        assert api.post("/api/v1/tables/", {}).status_code == 201
        Table.objects.all().delete()
    wait(100)
    refused = api.post("/api/v1/tables/", {})
    assert (error(refused), refused["Retry-After"]) == ((429, "rate_limited"), "500")
