import re

import pytest
from django.forms import model_to_dict
from websockets.exceptions import ConnectionClosed

from accounts import tokens
from accounts.models import Token, User
from tests.support.clients import Program, Visitor
from tests.support.tables import person

MAKE = "/accounts/settings/tokens/"


def me(client, secret):
    return client.get("/api/v1/me/", headers={"Authorization": f"Bearer {secret}"}).json()


def close_code(socket):
    try:
        while True:
            socket.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code


def test_a_token_is_shown_once_and_stored_hashed(client, db):
    client.force_login(person("Ann"))
    page = client.post(MAKE, {"purpose": "<b>bot"})
    secret = re.search(r"gmk_[\w-]+", page.text)[0]
    assert "no-store" in page["Cache-Control"]
    for later in (client.post(MAKE, {"purpose": "<b>bot"}), client.get("/accounts/settings/")):
        assert "gmk_" not in later.text
        assert "&lt;b&gt;bot" in later.text
    token = Token.objects.get()
    assert secret[4:] not in str([model_to_dict(token), token.digest, dict(client.session)])
    client.logout()
    assert me(client, secret)["username"] == "Ann"
    assert me(client, token.digest)["code"] == "bad_token"


def test_only_its_owner_revokes_a_token(client, db):
    secret = tokens.issue(ann := person(), "bot")
    path = f"{MAKE}{Token.objects.get().pk}/revoke/"
    client.force_login(person())
    client.post(path)
    assert me(client, secret)["username"] == ann.username
    client.force_login(ann)
    client.post(path)
    assert me(client, secret)["code"] == "bad_token"


def test_a_token_opens_no_settings_and_ends_with_its_account(client, db):
    secret = tokens.issue(person(), "bot")
    made = client.post(MAKE, {"purpose": "more"}, headers={"Authorization": f"Bearer {secret}"})
    assert made.url.startswith("/accounts/login/")
    User.objects.update(is_active=False)
    assert me(client, secret)["code"] == "bad_token"


def test_guests_have_no_tokens_and_members_a_limited_number(client, db):
    client.post("/accounts/guest/")
    client.post(MAKE, {"purpose": "bot"})
    assert not Token.objects.exists()
    client.force_login(ann := person())
    for number in range(tokens.MAX_TOKENS):
        tokens.issue(ann, str(number))
    assert "Revoke one first" in client.post(MAKE, {"purpose": "bot"}).text


def test_a_bot_shows_as_one(client, db):
    client.force_login(person("Robo"))
    assert "bot-mark" not in client.get("/players/Robo/").text
    client.post("/accounts/settings/", {"is_bot": "on"})
    assert "bot-mark" in client.get("/players/Robo/").text
    assert client.get("/api/v1/players/Robo/stats/").json()["bot"] is True


def test_a_members_token_works_on_both_sockets_until_it_is_revoked(server):
    member = Visitor(server).register()
    program = Program(server, member.make_token())
    table = program.join(program.make_table(), origin="http://elsewhere.invalid")
    table.send("sit", seat="white")
    seats = table.expect("table", lambda table: table["seats"]["white"])["seats"]
    assert seats["white"]["username"] == member.name
    lobby = program.socket("/ws/lobby/")
    lobby.expect("pending")
    revoke = re.search(rf"{MAKE}\d+/revoke/", member.http.get("/accounts/settings/").text)[0]
    member.submit(revoke, "/accounts/settings/")
    assert close_code(table) == close_code(lobby) == 4001


@pytest.mark.parametrize("token", ["gmk_wrong", ""])
def test_a_bad_token_is_refused_even_beside_a_good_cookie(server, token):
    member = Visitor(server).register()
    member.headers = {"Authorization": f"Bearer {token}".strip()}
    for path in ("/ws/lobby/", f"/ws/tables/{member.make_table()}/"):
        socket = member.socket(path)
        assert close_code(socket) == 4001
        assert [message["code"] for message in socket.seen] == ["bad_token"]
