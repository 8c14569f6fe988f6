import socket
import ssl
from contextlib import contextmanager

import pytest
from aiosmtpd.smtp import AuthResult

from accounts.models import User
from games.models import Job, JobInput
from games.runtime.jobs import queue
from games.runtime.jobs.mail import MAIL
from gomoku_site import environment
from gomoku_site.serving import tls
from tests.support.jobs import run_if_due
from tests.support.mail import smtp_server

ADDRESS = "ann@example.com"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Made before any test moves the clock, since OpenSSL reads the real one."""
    return tls.self_signed(tmp_path_factory.mktemp("mail"), ["127.0.0.1"]).chain_file


@pytest.fixture
def mail_server(settings, monkeypatch, db):
    User.objects.create_user("安", email=ADDRESS, password="a password")

    def use(url):
        monkeypatch.setenv("GOMOKU_SMTP_URL", url)
        for name, value in environment.smtp().items():
            setattr(settings, name, value)

    @contextmanager
    def serve(start="smtp://", **options):
        with smtp_server(**options) as mailbox:
            use(start + mailbox.address)
            yield mailbox

    serve.use = use
    return serve


def ask_for_a_link(client):
    return client.post("/accounts/reset/", {"email": ADDRESS})


def send():
    return run_if_due(MAIL, Job.objects.get())


@pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_mail_is_sent_over_tls_from_the_address_that_logs_in(
    client, mail_server, scheme, certificate, monkeypatch, wait
):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)

    def check(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == (b"club@example.com", b"p:ss/word"))

    starttls = {"tls_context": context, "require_starttls": True}
    secure = (
        starttls if scheme == "smtp+tls" else {"ssl_context": context, "auth_require_tls": False}
    )
    start = f"{scheme}://club%40example.com:p%3Ass%2Fword@"
    with mail_server(start, authenticator=check, auth_required=True, **secure) as mailbox:
        ask_for_a_link(client)
        assert "CERTIFICATE_VERIFY_FAILED" in send().error
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        wait(MAIL.retry_seconds[0])
        assert send().state == "done"
    [(sender, recipients, message)] = mailbox.received
    assert (sender, message["From"], recipients) == ("club@example.com",) * 2 + ([ADDRESS],)
    assert "安" in message.get_payload(decode=True).decode()


@pytest.mark.parametrize(
    ("login", "given", "sender"),
    [("apikey:x@", "", "gomoku@mail.example"), ("a%40b.example:x@", "c@d.example", "c@d.example")],
)
def test_other_senders(monkeypatch, login, given, sender):
    monkeypatch.setenv("GOMOKU_SMTP_URL", f"smtps://{login}mail.example")
    monkeypatch.setenv("GOMOKU_MAIL_FROM", given)
    assert environment.smtp()["DEFAULT_FROM_EMAIL"] == sender


def test_a_refused_mail_is_sent_later_and_its_link_is_never_stored_readably(
    client, mail_server, wait, caplog
):
    with mail_server() as mailbox:
        mailbox.refusal = f"451 <{ADDRESS}> is greylisted"
        assert ask_for_a_link(client).status_code == 302
        job = send()
        assert (job.state, job.owner.username) == ("waiting", "安")
        assert "is greylisted" in caplog.text
        assert ADDRESS not in caplog.text + job.error
        assert queue.input_of(job).startswith(b"gAAAA"), "a Fernet token"
        mailbox.refusal = None
        wait(MAIL.retry_seconds[0])
        job = send()
    [(_, _, message)] = mailbox.received
    assert "/reset/" in message.get_payload(decode=True).decode()
    assert (job.state, job.arguments, job.result, JobInput.objects.count()) == ("done", {}, {}, 0)


def test_a_server_that_hangs_holds_no_page_and_is_tried_again(client, mail_server, settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        mail_server.use(f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        settings.EMAIL_TIMEOUT = 0.1
        assert ask_for_a_link(client).status_code == 302
        assert Job.objects.get().attempts == 0
        job = send()
    assert (job.state, "timed out" in job.error) == ("waiting", True)


def test_a_mail_that_finally_fails_is_reported_and_costs_no_allowance(
    client, mail_server, wait, caplog
):
    with mail_server() as mailbox:
        mailbox.refusal = "550 No"
        assert [ask_for_a_link(client).status_code for _ in range(4)] == [302, 302, 302, 200]
        job = Job.objects.first()
        for pause in (0, *MAIL.retry_seconds):
            wait(pause)
            job = run_if_due(MAIL, job)
    assert (job.state, job.input.count()) == ("failed", 0)
    assert "A mail job failed and was given up" in caplog.text
    assert [ask_for_a_link(client).status_code for _ in range(2)] == [302, 200]
