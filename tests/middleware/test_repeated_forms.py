"""The second click, and the tab that was open before a login."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx
import pytest
from django.test import Client

from accounts.models import Submission, Token, User
from games.models import Game
from tests.support.clients import PASSWORD, Visitor, unique_name
from tests.support.server import CHECKOUT
from tests.support.tables import person

TOKENS = "/accounts/settings/tokens/"


def token_on(page):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]}


@pytest.fixture
def browser(db):
    return Client(enforce_csrf_checks=True)


def twice_at_once(visitor, page, path, **fields):
    """The browser keeps only the second answer, as it does after a double click."""
    fields |= token_on(visitor.http.get(page))
    url, cookies = visitor.server.url + path, dict(visitor.http.cookies)

    def send(_):
        return httpx.post(url, data=fields, cookies=cookies, timeout=60, trust_env=False)

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(send, range(2))
    assert (first.status_code, first.text) == (second.status_code, second.text)
    assert first.headers.get("location") == second.headers.get("location")
    visitor.http.cookies.extract_cookies(second)
    return second


def test_two_copies_at_once_are_carried_out_once(server):
    ann, name, new = Visitor(server), unique_name(), "another secret"
    path = "/accounts/register/"
    twice_at_once(ann, path, path, username=name, password1=PASSWORD, password2=PASSWORD)
    assert ann.get("me/")["username"] == name
    path = "/accounts/password/"
    twice_at_once(ann, path, path, old_password=PASSWORD, new_password1=new, new_password2=new)
    assert "password is changed" in ann.http.get("/accounts/settings/").text
    assert "gmk_" in twice_at_once(ann, "/accounts/settings/", TOKENS, purpose="bot").text
    assert "/tables/" in twice_at_once(ann, "/", "/play/computer/").headers["location"]
    path = "/accounts/settings/delete/"
    twice_at_once(ann, path, path, password=new)
    assert "account is deleted" in ann.http.get("/").text


def test_the_second_copy_logs_in_though_the_browser_hung_up_on_the_first(server):
    ann, name, path = Visitor(server), unique_name(), "/accounts/register/"
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    fields |= token_on(ann.http.get(path))
    body = urlencode(fields)
    with socket.create_connection(("127.0.0.1", server.port)) as first:
        first.sendall(
            f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Cookie: csrftoken={ann.http.cookies['csrftoken']}\r\n\r\n{body}".encode()
        )
        # By the time that this is answered, the first copy is being dealt with.
        ann.http.get(path)
    assert ann.http.post(path, data=fields).status_code == 302
    assert ann.get("me/")["username"] == name


def test_a_kept_answer_is_unreadable_and_is_soon_forgotten(browser, wait):
    browser.force_login(person())
    fields = {"purpose": "bot", **token_on(browser.get("/accounts/settings/"))}
    secret = re.search(r"gmk_[\w-]+", browser.post(TOKENS, fields).text)[0]
    assert secret in browser.post(TOKENS, fields).text
    assert secret not in Submission.objects.get().answer
    stranger = Client(enforce_csrf_checks=True)
    stranger.cookies["csrftoken"] = browser.cookies["csrftoken"].value
    assert secret not in stranger.post(TOKENS, fields).text
    wait(121)
    assert "already have a token" in browser.post(TOKENS, fields).text
    assert (Token.objects.count(), Submission.objects.count()) == (1, 0)


def test_a_form_works_again_after_a_failure_a_logout_or_going_back(browser):
    token = token_on(browser.get("/"))
    login = {"username": "Ann", "password": PASSWORD, **token}
    assert browser.post("/accounts/login/", login).status_code == 200
    User.objects.create_user("Ann", password=PASSWORD)
    for _ in range(2):
        browser.post("/accounts/logout/", token)
        assert browser.get("/api/v1/me/").status_code == 401
        browser.post("/accounts/login/", login)
        assert browser.get("/api/v1/me/").status_code == 200
    for showing in "112":
        browser.post("/play/computer/", {"showing": showing, **token})
    assert Game.objects.count() == 2


def test_becoming_a_guest_registering_and_logging_in_leave_open_tabs_working(browser):
    token = token_on(browser.get("/"))
    for path, fields in (
        ("/accounts/guest/", {}),
        ("/accounts/register/", {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}),
        ("/accounts/login/", {"username": "Ann", "password": PASSWORD}),
        ("/language/", {"language": "zh-hans"}),
    ):
        assert browser.post(path, fields | token).status_code == 302, path


def test_a_late_request_from_another_tab_does_not_delete_the_new_session(browser):
    browser.cookies["sessionid"] = "a" * 32
    assert "sessionid" not in browser.get("/games/").cookies


def test_a_real_csrf_failure_offers_the_form_again_but_not_another_sites(browser):
    fields = {"username": "<b>Ann", "password": "secret!"}
    page = browser.post("/accounts/login/?why=chat", fields, HTTP_ORIGIN="http://testserver")
    assert page.status_code == 403
    assert 'action="/accounts/login/?why=chat"' in page.text
    assert 'name="username" value="&lt;b&gt;Ann"' in page.text
    assert ('type="password"' in page.text, "secret!" in page.text) == (True, False)
    assert browser.post("/accounts/login/", fields | token_on(page)).status_code == 200
    forged = browser.post("/accounts/login/", fields, HTTP_ORIGIN="http://testserver.invalid")
    assert (forged.status_code, "Ann" in forged.text) == (403, False)
    assert browser.post("/chat/report/", HTTP_ACCEPT="application/json").json()["code"]


def test_every_posted_form_says_where_it_goes():
    for template in (CHECKOUT / "templates").rglob("*.html"):
        for form in re.findall(r'<form[^>]*method="post"[^>]*>', template.read_text("utf-8")):
            assert "action=" in form, template
