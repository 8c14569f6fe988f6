import re
from datetime import timedelta

import pytest
from django.test import Client, RequestFactory
from django.urls import resolve
from django.utils import timezone

from accounts import tokens
from accounts.forms import RegistrationForm
from accounts.links import qr_code_of
from accounts.models import User
from accounts.site import invitations
from accounts.site.models import InvitationCode, current
from games.models import Game
from tests.accounts.site.choosing import SETTINGS, choose, filled_in
from tests.accounts.test_registration import register
from tests.middleware.test_no_crashes import paths
from tests.support.clients import PASSWORD
from tests.support.tables import BLACK_WINS, Sitting, person

pytestmark = pytest.mark.usefixtures("db")

OPEN_TO_ANYONE = {
    *("login", "register", "password_reset", "password_reset_confirm", "admin:login"),
    *("site_page", "site_logo", "site_accent", "manifest", "javascript-catalog", "set_language"),
    *("confirm_address", "unsubscribe"),
}


def errors(answer):
    return list(answer.context["form"].errors)


def test_a_code_from_the_admin_makes_as_many_accounts_as_it_allows(operator):
    choose(registration="invitation")
    codes = "/admin/accounts/invitationcode/"
    operator.post(f"{codes}add/", {"code": "Class 3B 春天", "most_uses": 2})
    link = re.search(r'http://testserver(/accounts/register/[^"]+)', operator.get(codes).text)[1]
    assert 'value="class3b春天"' in Client().get(link).text
    assert errors(register(Client(), "Ann")) == ["code"]
    assert errors(register(Client(), "Ann", code="class3c春天")) == ["code"]
    assert register(Client(), "Ann", code=" ｃｌａｓｓ 3B春天").status_code == 302
    assert errors(register(Client(), "Ann", code="class3b春天")) == ["username"]
    assert register(Client(), "Bob", code="class3b春天").status_code == 302
    assert errors(register(Client(), "Cat", code="class3b春天")) == ["code"]


def test_the_operator_is_told_when_there_is_no_code_or_its_link_stays_here(operator, settings):
    form = filled_in(operator.get(SETTINGS), registration="invitation", footer_link="example.org")
    assert "until you make an invitation code" in operator.post(SETTINGS, form, follow=True).text
    assert current().footer_link == "https://example.org"
    codes, warning = "/admin/accounts/invitationcode/", "only on this computer"
    assert warning in operator.get(codes, headers={"Host": "127.0.0.1"}).text
    settings.LAN_URL = "http://192.168.1.2:8000"
    assert warning not in operator.get(codes, headers={"Host": "127.0.0.1"}).text


def test_a_codes_qr_code_holds_its_link_and_is_for_those_who_may_read_codes(operator, client):
    code = InvitationCode.objects.create(code="春天")
    address = f"/admin/accounts/invitationcode/{code.pk}/qr.svg"
    link = qr_code_of(RequestFactory().get("/"), "/accounts/register/?code=%E6%98%A5%E5%A4%A9")
    assert operator.get(address).content == link.content
    client.force_login(User.objects.create_user("moderator", is_staff=True))
    assert client.get(address).status_code == 403
    code.delete()
    assert operator.get(address).status_code == 404


def test_a_code_expires(client, wait):
    choose(registration="invitation")
    code = InvitationCode.objects.create(expires_at=timezone.now() + timedelta(hours=1)).code
    assert register(Client(), "Ann", code=code).status_code == 302
    wait(3600)
    assert errors(register(client, "Bob", code=code)) == ["code"]


def test_a_last_use_that_goes_while_the_password_is_hashed_makes_no_account(client, monkeypatch):
    choose(registration="invitation")
    code = InvitationCode.objects.create(most_uses=1).code
    monkeypatch.setattr(User, "set_password", lambda *_: invitations.use(code))
    assert errors(register(client, "Ann", code=code)) == ["code"]
    assert not User.objects.exists()


def test_guessing_codes_is_limited(client, wait):
    choose(registration="invitation")
    code = InvitationCode.objects.create().code
    for guess in range(200):
        assert "code" in RegistrationForm({"code": guess}, address="127.0.0.1").errors
    assert "Too many attempts" in register(client, "Ann", code=code).text
    wait(600)
    assert register(client, "Ann", code=code).status_code == 302


def test_closed_registration_takes_no_code_either(client):
    choose(registration="closed")
    assert register(client, "Ann", code=InvitationCode.objects.create().code).status_code == 403
    assert "/accounts/register/" not in client.get("/").text


def test_the_environment_overrules_the_admin_and_the_form_says_so(operator, settings):
    settings.GUESTS_ALLOWED = settings.REGISTRATION_OPEN = False
    page = operator.get(SETTINGS)
    assert ("GOMOKU_GUESTS=off" in page.text, "GOMOKU_REGISTRATION=off" in page.text) == (
        True,
        True,
    )
    operator.post(SETTINGS, filled_in(page, name="Club", guests="on", registration="open"))
    site = current()
    assert (site.name, site.guests_allowed, site.registration_open) == ("Club", False, False)
    assert site.guests_may_stay
    settings.GUESTS_ALLOWED = settings.REGISTRATION_OPEN = True
    assert (site.guests_allowed, site.registration_open) == (True, True)


@pytest.mark.parametrize("switch", [{"guests": False}, {"login_required": True}])
def test_a_guest_who_is_shut_out_keeps_their_games_by_registering(client, switch):
    client.post("/play/computer/")
    choose(**switch)
    assert client.get("/api/v1/me/").status_code == 401
    assert 'data-user=""' in client.get("/no-such-page/").text
    assert client.post("/play/computer/").url.startswith("/accounts/login/")
    assert register(client, "Ann").status_code == 302
    assert (
        Game.objects.get().black.username == client.get("/api/v1/me/").json()["username"] == "Ann"
    )


def test_with_a_login_required_every_other_route_turns_a_visitor_away(client):
    table = Sitting().play(BLACK_WINS)
    usual = {"game_id": table.game.id, "table_id": table.id, "name": table.ann.username}
    usual |= dict.fromkeys(("tournament_id", "study_id", "chapter_id", "puzzle_id"), table.id)
    usual |= dict.fromkeys(("job_id", "question_id", "after"), table.id)
    usual |= {"page": "terms", "version": "0" * 16, "colour": "0" * 6, "format_name": "sgf"}
    usual |= {"extension": "sgf", "kind": "win", "series": "mixed", "app_label": "games"}
    choose(login_required=True, terms="Be kind.")
    answered = set()
    for path in paths(usual):
        with_a_bad_token = client.get(path, headers={"Authorization": "Bearer x"})
        for answer in (client.get(path), client.post(path), with_a_bad_token):
            to_login = answer.get("Location", "").startswith(("/accounts/login/", "/admin/login/"))
            # The login page may not be framed, so an embed refuses in its place.
            refusals = (401, 403, 405) if path.startswith("/embed/") else (401, 405)
            if answer.status_code not in refusals and not to_login:
                answered.add(resolve(path).view_name)
    assert answered - {"logout"} == OPEN_TO_ANYONE
    assert not User.objects.filter(kind="guest").exists()


def test_with_a_login_required_members_and_tokens_get_in(client):
    ann = User.objects.create_user("Ann", password=PASSWORD)
    choose(login_required=True)
    refusal = client.get("/api/v1/games/")
    assert (refusal.status_code, refusal.json()["code"]) == (401, "not_authenticated")
    good, bad = ({"Authorization": f"Bearer {t}"} for t in (tokens.issue(person(), "Bot"), "x"))
    assert client.get("/api/v1/games/", headers=good).status_code == 200
    assert client.get("/api/v1/games/", headers=bad).json()["code"] == "bad_token"
    for path in ("/games/", "/explorer/moves/"):
        assert client.get(path, headers=bad).status_code == 302
    login = client.get("/games/?rule=renju").url
    assert client.post(login, {"username": "Ann", "password": PASSWORD}).url == "/games/?rule=renju"
    assert "private" in client.get(ann.avatar_url)["Cache-Control"]
