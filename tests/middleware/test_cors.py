import re

import pytest

from games.runtime.rest.schema import document
from tests.support.tables import person

pytestmark = pytest.mark.django_db
CLUB = {"Origin": "https://club.example"}
ALLOW = "Access-Control-Allow-Origin"


def preflight(client, path, method):
    return client.options(path, headers={**CLUB, "Access-Control-Request-Method": method})


def test_only_the_public_reading_routes_are_open_and_never_to_cookies(client):
    client.force_login(person())
    for route, operations in document()["paths"].items():
        path = re.sub(r"{\w+}", "x", route)
        for method in map(str.upper, operations):
            answers = client.generic(method, path, headers=CLUB), preflight(client, path, method)
            assert not any("Access-Control-Allow-Credentials" in answer for answer in answers)
            allowed = [answer.get(ALLOW) for answer in answers]
            is_public = method == "GET" and not route.startswith("/api/v1/me/")
            assert allowed == ["*" if is_public else None] * 2, (method, route)


def test_a_token_may_not_be_sent_and_pages_may_not_be_read(client):
    allowed = preflight(client, "/api/v1/games/", "GET")["Access-Control-Allow-Headers"]
    assert "authorization" not in allowed
    for path in ("/", "/games/", "/api/v1/docs/", "/explorer/moves/"):
        assert ALLOW not in client.get(path, headers=CLUB), path
