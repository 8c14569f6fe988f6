from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts import tokens
from accounts.models import User
from games.runtime.refusals import MESSAGES


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        digest = tokens.presented_digest(request.headers.get("Authorization", ""))
        if digest is None:
            return None
        if user := tokens.users_by_digest([digest]).get(digest):
            return user, None
        raise AuthenticationFailed(MESSAGES["bad_token"], "bad_token")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        try:
            # Given DRF's request, the check would parse the body in search of a form field.
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied:
            message = _("The CSRF check failed. Send the csrftoken cookie's value as X-CSRFToken.")
            raise PermissionDenied(message, "csrf_failed") from None


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "games.runtime.rest.authentication.CookieAuthentication"
    name = "session"
