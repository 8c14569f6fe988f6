"""Mail goes through the job queue, so that no page waits for the mail server."""

import base64
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import base, smtp
from django.core.mail.message import sanitize_address
from django.utils.crypto import salted_hmac

from accounts.models import User
from accounts.reset_limit import RESETS_FOR_EMAIL
from games.models import Job
from games.runtime.jobs import queue, runner

_ADDRESS = re.compile(r"[^\s'\"<(]+@")


class QueueBackend(base.BaseEmailBackend):
    """The site's EMAIL_BACKEND."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        addressed = [message for message in email_messages if message.recipients()]
        for message in addressed:
            # Whole, so that every attempt has the same Message-ID.
            letter = letter_of(message)
            # With an owner, it is deleted with their account.
            owner = User.objects.filter(email=message.recipients()[0]).order_by("pk").first()
            queue.add(MAIL, owner, data=_cipher().encrypt(json.dumps(letter).encode()))
        return len(addressed)


def letter_of(message: EmailMessage) -> dict[str, Any]:
    content = message.message().as_bytes(linesep="\r\n")
    return {
        "from": message.from_email,
        "to": message.recipients(),
        "content": base64.b64encode(content).decode(),
    }


def _send(lease: queue.Lease) -> queue.Result:
    deliver(lease, _stored_letter(lease.job))
    return {}


def deliver(lease: queue.Lease, letter: dict[str, Any]) -> None:
    runner.return_connection()
    sender, *recipients = (sanitize_address(a, "utf-8") for a in (letter["from"], *letter["to"]))
    server = smtp.EmailBackend()
    try:
        server.open()
        assert server.connection is not None
        # Connecting can be slow, and meanwhile the job may have become someone else's.
        lease.save()
        runner.return_connection()
        server.connection.sendmail(sender, recipients, base64.b64decode(letter["content"]))
        # At once, since a restart during the goodbye would send it again.
        lease.finish({})
    except OSError as error:
        # The server's answer often quotes the recipient, who does not belong in the log.
        answer = _ADDRESS.sub("***@", f"{type(error).__name__}: {error}")
        raise queue.JobError(f"The mail server did not take the mail. {answer}") from None
    finally:
        # A mail that was accepted must not be sent again because the goodbye failed.
        with suppress(OSError):
            server.close()


def _refund(job: Job) -> None:
    with suppress(InvalidToken):
        for address in _stored_letter(job)["to"]:
            RESETS_FOR_EMAIL.refund(address.casefold())


def _stored_letter(job: Job) -> Any:
    return json.loads(_cipher().decrypt(queue.input_of(job)))


def _cipher() -> Fernet:
    """A deleted row lingers in the database's files, and a reset link is as good as a password."""
    key = salted_hmac("queued mail", "", settings.SECRET_KEY, algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))


MAIL = queue.Kind(
    "mail", _send, at_once=2, retry_seconds=(2, 5, 15, 30, 60, 120, 300, 600), on_failure=_refund
)
