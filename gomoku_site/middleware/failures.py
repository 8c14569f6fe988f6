"""What a person or a script is told when a request fails outside its view's own handling."""

import sys
from typing import Any

from django.core.exceptions import DisallowedHost
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.runtime.refusals import RefusedError
from games.runtime.rest import errors
from games.runtime.write_queue import is_outage

_RETRY_SECONDS = 10
# PostgreSQL's driver refuses a NUL, and SQLite's a number of over 64 bits or a lone surrogate.
_UNSTORABLE = (DataError, OverflowError, UnicodeEncodeError)


class FailureMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _explained(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's last resort. An outage comes here if it is a middleware that meets it."""
    return _explained(request, sys.exception()) or errors.server_error(request)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        advice = _("Nothing was changed. The site needs cookies. Please send it again.")
        return _answer(request, 403, "csrf_failed", _("That form has expired"), advice)


def _explained(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    with translation.override(translation.get_language_from_request(request)):
        heading, wait = _("That could not be done"), _RETRY_SECONDS
        if isinstance(error, _UNSTORABLE):
            advice = _("The request has a character or a number that the site cannot use.")
            return _answer(request, 400, "invalid", heading, advice)
        if isinstance(error, RefusedError):
            if error.code not in ("busy", "unavailable"):
                return _answer(request, 400, error.code, heading, error.message)
            code, advice, wait = error.code, error.message, error.retry_after or wait
        elif error is not None and is_outage(error):
            code = "unavailable"
            advice = _("The site cannot reach its database just now. Try again in a moment.")
        else:
            return None
        response = _answer(request, 503, code, _("Please wait a moment"), advice)
    response["Retry-After"] = wait
    return response


def _answer(
    request: HttpRequest, status: int, code: str, heading: str, advice: str
) -> HttpResponse:
    if wants_json(request):
        return JsonResponse({"code": code, "message": advice}, status=status)
    context = {
        "heading": heading,
        "advice": advice,
        "request": request,
        "csrf_token": get_token(request),
        "may_reload": status == 503 and request.method == "GET",
        "resend": _sent_fields(request) if status != 400 and _is_own_form(request) else None,
    }
    # Without the context processors, which would read the session and the user.
    page = render_to_string("failure.html", context)
    return HttpResponse(page, status=status, headers={"Cache-Control": "no-store"})


def wants_json(request: HttpRequest) -> bool:
    preferred = request.get_preferred_type(["text/html", "application/json"])
    return request.path.startswith("/api/") or preferred == "application/json"


def _is_own_form(request: HttpRequest) -> bool:
    """A form that another site made up must not be put one click from being carried out."""
    source = request.headers.get("Origin") or request.headers.get("Referer", "")
    try:
        own = f"{request.scheme}://{request.get_host()}"
    except DisallowedHost:
        return False
    return request.method == "POST" and f"{source}/".startswith(f"{own}/")


def _sent_fields(request: HttpRequest) -> dict[str, Any]:
    """Passwords and files are asked for again. All else is carried over."""
    labels = {
        "old_password": _("Old password"),
        "new_password1": _("New password"),
        "new_password2": _("Password confirmation"),
        "password2": _("Password confirmation"),
    }
    sent = [
        (name, value)
        for name, values in request.POST.lists()
        if name not in ("csrfmiddlewaretoken", "showing")
        for value in values
    ]
    return {
        "hidden": [(name, value) for name, value in sent if "password" not in name],
        "passwords": [
            (name, labels.get(name, _("Password"))) for name, _value in sent if "password" in name
        ],
        "files": [(name, uploads[0].name) for name, uploads in request.FILES.lists()],
    }
