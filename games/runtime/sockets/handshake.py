"""What a socket's opening request says about who is calling, and what they ask for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request

from accounts import tokens
from accounts.models import User
from accounts.sessions import users_by_session


@dataclass(frozen=True)
class Handshake:
    trusted: bool
    session_key: str | None
    token_digest: str | None
    language: str
    options: tuple[str, ...]
    """The parts of the address's query, such as `feed=0`."""

    @classmethod
    def read(cls, scope: Mapping[str, Any]) -> "Handshake":
        headers = {key.decode("latin1"): value.decode("latin1") for key, value in scope["headers"]}
        request = HttpRequest()
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        options = tuple(scope.get("query_string", b"").decode("latin1").split("&"))
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        # An embedded page may be sent the cookie, but its reader must not count as present.
        if "anonymous" in options:
            key = ""
        digest = tokens.presented_digest(headers.get("authorization", ""))
        # A token replaces the cookie, and the Origin matters only for the cookie's sake.
        origin = None if digest else headers.get("origin")
        return cls(
            trusted=_is_own_site(headers.get("host", "").lower(), origin),
            session_key=key if key.isalnum() and not digest else None,
            token_digest=digest,
            language=get_language_from_request(request),
            options=options,
        )


def callers(handshakes: Collection[Handshake]) -> dict[Handshake, User]:
    """Leaves out those whose session or token is not, or no longer, good."""
    by_session = users_by_session({h.session_key for h in handshakes if h.session_key})
    by_token = tokens.users_by_digest({h.token_digest for h in handshakes if h.token_digest})
    return {
        h: user
        for h in handshakes
        if (user := by_token.get(h.token_digest or "") or by_session.get(h.session_key or ""))
    }


def _is_own_site(host: str, origin: str | None) -> bool:
    """Browsers always send an Origin, so a caller without one is not a page using its cookies."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
