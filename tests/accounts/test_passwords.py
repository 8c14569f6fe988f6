import email
import io
import re

import pytest
from aiosmtpd.controller import Controller
from django.core.management import CommandError, call_command

from accounts.models import User
from tests.support.clients import PASSWORD, Visitor
from tests.support.programs import eventually, free_port
from tests.support.server import Server

NEW = {"new_password1": "a new secret", "new_password2": "a new secret"}


def log_in(client, name, password, path="/accounts/login/", address="127.0.0.1"):
    return client.post(path, {"username": name, "password": password}, REMOTE_ADDR=address)


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", password=PASSWORD)


def test_logging_in_ignores_case_and_width_and_logging_out_works(client, ann):
    assert log_in(client, "ａＮＮ", PASSWORD).status_code == 302
    client.post("/accounts/logout/")
    assert client.get("/accounts/settings/").status_code == 302


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_failed_logins_are_throttled_without_locking_the_owner_out(client, ann, wait, path):
    for _ in range(8):
        assert log_in(client, "ann", "guess", path).status_code == 200
    assert "Too many attempts" in log_in(client, "ANN", PASSWORD, path).text
    assert log_in(client, "Ann", PASSWORD, address="127.0.0.2").status_code == 302
    wait(300)
    assert log_in(client, "Ann", PASSWORD).status_code == 302


def test_successful_logins_are_not_counted(client, ann):
    assert {log_in(client, "Ann", PASSWORD).status_code for _ in range(12)} == {302}


def test_without_smtp_the_operators_link_resets_a_password_once(client, ann):
    assert "gomoku resetpassword" in client.get("/accounts/reset/").text
    output = io.StringIO()
    call_command("resetpassword", "ann", site="", stdout=output)
    link = output.getvalue().strip()
    client.post(client.get(link).url, NEW)
    assert User.objects.get().check_password("a new secret")
    assert "used or has expired" in client.get(link).text
    with pytest.raises(CommandError, match="nobody"):
        call_command("resetpassword", "nobody")


@pytest.mark.slow
def test_with_smtp_a_mailed_link_resets_it(tmp_path):
    inbox = []

    class Mailbox:
        async def handle_DATA(self, smtp, session, envelope):  # noqa: N802
            inbox.append(email.message_from_bytes(envelope.content))
            return "250 OK"

    smtp = Controller(Mailbox(), hostname="127.0.0.1", port=free_port())
    smtp.start()
    try:
        with Server(tmp_path, GOMOKU_SMTP_URL=f"smtp://127.0.0.1:{smtp.port}") as server:
            Visitor(server).register("小明").submit("/accounts/settings/", email="a@example.com")
            visitor = Visitor(server)
            visitor.submit("/accounts/reset/", email="a@example.com")
            eventually(lambda: inbox, "the mail")
            link = re.search(r"http://\S+", inbox[0].get_payload(decode=True).decode())[0]
            visitor.submit(visitor.http.get(link).headers["Location"], **NEW)
            login = {"username": "小明", "password": "a new secret"}
            assert Visitor(server).submit("/accounts/login/", **login).status_code == 302
    finally:
        smtp.stop()
