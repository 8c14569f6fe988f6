"""What a socket's opening request says about who is calling."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils.translation import get_language_from_request


@dataclass(frozen=True)
class Handshake:
    trusted: bool
    session_key: str | None
    language: str

    @classmethod
    def read(cls, scope: Mapping[str, Any]) -> "Handshake":
        headers = {key.decode("latin1"): value.decode("latin1") for key, value in scope["headers"]}
        request = HttpRequest()
        request.COOKIES = parse_cookie(headers.get("cookie", ""))
        request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        return cls(
            trusted=_is_own_site(headers.get("host", "").lower(), headers.get("origin")),
            session_key=key if key.isalnum() else None,
            language=get_language_from_request(request),
        )


def _is_own_site(host: str, origin: str | None) -> bool:
    """Browsers always send an Origin, so a caller without one is not a page using its cookies."""
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin is None or origin.lower() in (f"http://{host}", f"https://{host}")
