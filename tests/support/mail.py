"""A real SMTP server on loopback."""

import email
import email.policy
import re
from contextlib import contextmanager

from aiosmtpd.controller import Controller

from tests.support.programs import free_port


class Mailbox:
    def __init__(self):
        self.received, self.refusal = [], None

    async def handle_RCPT(self, smtp, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, smtp, session, envelope):  # noqa: N802
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.received.append((envelope.mail_from, envelope.rcpt_tos, message))
        return "250 OK"

    @property
    def subjects(self):
        return [message["Subject"] for _, _, message in self.received]

    @property
    def latest(self):
        return self.received[-1][2] if self.received else None

    def link(self, part):
        """The path of the latest mail's link that has this in it."""
        return re.search(rf"https?://[^/\s]+(\S*{part}\S*)", self.latest.get_content())[1]


@contextmanager
def smtp_server(**options):
    mailbox = Mailbox()
    server = Controller(mailbox, hostname="127.0.0.1", port=free_port(), **options)
    server.start()
    mailbox.address = f"127.0.0.1:{server.port}"
    try:
        yield mailbox
    finally:
        server.stop()
