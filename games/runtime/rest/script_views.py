"""The base of the routes that only the site's own pages call. They are left out of the schema."""

from typing import Any

from django.http import HttpRequest
from django.views.decorators.cache import never_cache
from rest_framework import status
from rest_framework.authentication import SessionAuthentication
from rest_framework.parsers import FormParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import user_or_new_guest
from accounts.models import User
from games.runtime.refusals import RefusedError


class _PageSession(SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        """Django's middleware has checked it, as `ScriptView.as_view` arranges."""


class ScriptView(APIView):
    """Takes form fields, and answers every refusal with 400. The commands have their own limits."""

    schema = None
    authentication_classes = [_PageSession]
    permission_classes = []
    throttle_classes = []
    parser_classes = [FormParser, MultiPartParser]

    @classmethod
    def as_view(cls, **options: Any) -> Any:
        view: Any = never_cache(super().as_view(**options))
        # DRF checks only those who are logged in, and here a visitor's request can make a guest.
        view.csrf_exempt = False
        return view

    def handle_exception(self, error: Exception) -> Response:
        response = super().handle_exception(error)
        if isinstance(error, RefusedError):
            response.status_code = status.HTTP_400_BAD_REQUEST
        return response


def asker_of(request: HttpRequest) -> User:
    """Whoever is logged in, or else a new guest."""
    user = user_or_new_guest(request._request if isinstance(request, Request) else request)
    if user is None:
        raise RefusedError("login_required")
    return user
