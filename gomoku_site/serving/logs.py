"""Keeps secrets out of the log, whichever library wrote the line."""

import logging
import re

_HIDDEN = [
    re.compile(pattern)
    for pattern in (
        r"(/reset/)[^/\s]+/[^/\s'\"]+",
        r"(/mail/(?:confirm|unsubscribe)/)[^/\s'\"]+",
        # An id admits to a private table or game. The second form spares the paths of modules.
        r"(/(?:tables|games|imports|studies)/)[A-Za-z0-9]{12}\b(?!\.py)",
        r"(/)(?![a-z]{12})[A-Za-z0-9]{12}\b",
        r"(/\?)[^\s'\"]+",
        r"(gmk_)[\w-]+",
        r"(://)[^/\s]*(?=@)",
        # A session key.
        r"()\b[a-z0-9]{32}\b",
        # PostgreSQL quotes the values that it refused.
        r"(DETAIL: +|CONTEXT: +|LINE \d+: ).*",
    )
]


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in _HIDDEN:
            text = secret.sub(r"\1***", text)
        return text
