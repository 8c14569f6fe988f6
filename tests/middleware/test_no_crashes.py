"""Whatever is sent, to whichever route, the answer is no 500."""

import json
import re
import socket
from urllib.parse import quote

import httpx
import pytest
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from accounts.models import User
from games.runtime.refusals import RefusedError
from tests.support.server import CHECKOUT
from tests.support.tables import BLACK_WINS, Sitting, person

HUGE = "9" * 30
BAD = ["a\0b", HUGE, "²"]
TEMPLATES = "".join(path.read_text("utf-8") for path in (CHECKOUT / "templates").rglob("*.html"))
OTHER_FIELDS = """username password email password1 password2 old_password new_password1 purpose
reason comment text rule size moves move line table player opponent since until result cursor page
q p o next language kind level provisional id__exact tournament lang timezone"""
NAMED = {*re.findall(r' name="(\w+)"', TEMPLATES), *OTHER_FIELDS.split()}
FIELDS = sorted(NAMED - {"csrfmiddlewaretoken"})


def routes(patterns, prefix=""):
    for entry in patterns:
        pattern = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, pattern)
        else:
            yield normalize(pattern)[0]


def paths(usual, bad=None):
    """Each route once, or once for each of its parameters with that one bad."""
    for template, names in routes(get_resolver().url_patterns):
        # The admin's many models all have the same pages, and only a server is healthy.
        if re.match(r"admin/(games/(?!chat)|auth/)|healthz", template):
            continue
        values = {name: usual.get(name, "1") for name in names}
        for changed in [{name: quote(bad)} for name in names] if bad else [{}]:
            yield "/" + template % (values | changed)


@pytest.fixture
def site(db):
    table = Sitting().play(BLACK_WINS)
    client = Client(raise_request_exception=False)
    client.force_login(operator := User.objects.create_superuser("operator"))
    usual = {"game_id": table.game.id, "table_id": table.id, "name": table.ann.username}
    usual |= {"opponent": "operator", "format_name": "sgf", "object_id": str(table.ann.pk)}

    def crashes(method, paths, *args, **kwargs):
        found = []
        for path in paths:
            # PostgreSQL would refuse everything after an error in the test's own transaction.
            with transaction.atomic():
                status = client.generic(method, path, *args, **kwargs).status_code
                transaction.set_rollback(True)
            if status >= 500:
                found.append(path)
            if "logout" in path:
                client.force_login(operator)
        return found

    return usual, crashes


@pytest.mark.parametrize("bad", BAD)
def test_in_a_path(site, bad):
    usual, crashes = site
    assert crashes("GET", paths(usual, bad)) + crashes("POST", paths(usual, bad)) == []


@pytest.mark.slow
@pytest.mark.parametrize("bad", BAD)
def test_in_a_query_or_a_form(site, bad):
    usual, crashes = site
    sent = "&".join(f"{name}={quote(bad)}" for name in FIELDS)
    assert crashes("GET", [f"{path}?{sent}" for path in paths(usual)]) == []
    form = "application/x-www-form-urlencoded"
    assert crashes("POST", paths(usual), f"{sent}&action=ban&index=0", form) == []


def test_a_lone_surrogate_in_a_form_or_in_json(site):
    usual, crashes = site
    parts = (f'--x\r\nContent-Disposition: form-data; name="{n}"\r\n\r\n+2AA-\r\n' for n in FIELDS)
    body = f"{''.join(parts)}--x--".encode()
    assert (
        crashes("POST", paths(usual), body, "multipart/form-data; boundary=x; charset=utf-7") == []
    )
    for body in ({"rule": "\ud800"}, {"\ud800": 1}, {"computer": {"seat": ["\udfff\0"]}}):
        assert crashes("POST", ["/api/v1/tables/"], json.dumps(body), "application/json") == []


def test_in_cookies_and_headers(site):
    usual, crashes = site
    names = ("sessionid", "csrftoken", "messages", "timezone", "django_language")
    headers = dict.fromkeys(("Accept", "Accept-Language", "Origin", "Referer"), "http://[\0;q=x")
    headers["Cookie"] = "; ".join(f'{name}="abcdefgh\\000"' for name in names)
    for method in ("GET", "POST"):
        assert crashes(method, paths(usual), headers=headers) == []


@pytest.mark.parametrize(
    ("path", "header"),
    [
        (b"/\x80", b"X: y"),
        (b"/?q=\x80", b"X: y"),
        (b"/%ed%a0%80/?q=%ed%a0%80", b"X: y"),
        (b"/static/%00", b"X: y"),
        (b"/static/icon.svg", b"Range: bytes=9-x\r\nIf-Modified-Since: x"),
        (b"/", b"Content-Type: a/b; charset*=nonsense''%41"),
        (b"/?q=%41", b"Content-Type: a/b; charset=base64"),
        (b"/", b"Content-Type: a/b; charset=\x00"),
        (b"/", b"Daphne-Root-Path: \xff"),
        (b"/", b"Cookie: sessionid=abcdefgh\x00\xff"),
        (b"/ws/lobby/", b"Upgrade: websocket\r\nSec-WebSocket-Protocol: \xff"),
    ],
)
def test_in_what_only_a_raw_request_can_hold(server, path, header):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(b"GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n" % (path, header))
        assert re.match(rb"HTTP/1.1 [234]", client.recv(100))


def test_a_header_cannot_change_where_a_pages_links_lead(server):
    page = httpx.get(server.url, headers={"Daphne-Root-Path": "/elsewhere"}, trust_env=False)
    assert 'href="/accounts/login/' in page.text
    assert "/elsewhere" not in page.text


def test_with_the_database_down_pages_and_the_api_say_so_and_a_form_is_kept(client, db):
    client.force_login(person("Ann"))
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/").text)[1]
    client.raise_request_exception = False

    def down(*args):
        raise OperationalError

    with connection.execute_wrapper(down):
        for path in ("/", "/games/", "/how-to-play/", "/nothing/", "/admin/"):
            page = client.get(path, HTTP_ACCEPT_LANGUAGE="zh-CN")
            assert (page.status_code, "连不上数据库" in page.text) == (503, True), path
        api = client.get("/api/v1/games/")
        fields = {"comment": "my long story", "csrfmiddlewaretoken": token}
        form = client.post("/players/Ann/report/", fields, HTTP_ORIGIN="http://testserver")
    assert (api.status_code, api.json()["code"], api["Retry-After"]) == (503, "unavailable", "10")
    assert (form.status_code, 'value="my long story"' in form.text) == (503, True)


def test_a_refusal_that_no_view_catches_gets_a_page(client, db, monkeypatch):
    def busy(*args):
        raise RefusedError("busy", seconds=7)

    monkeypatch.setattr("games.history.games.paging.page", busy)
    page = client.get("/games/")
    assert (page.status_code, page["Retry-After"], "too busy" in page.text) == (503, "7", True)
