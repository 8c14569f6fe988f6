"""One shape for every error: {code, message}, and `fields` where the input was at fault."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.runtime.refusals import MESSAGES, RefusedError

_PREFIX = "/api/v1/"
_DEFAULT_RETRY_SECONDS = 60
_STATUS = {
    "rate_limited": status.HTTP_429_TOO_MANY_REQUESTS,
    "busy": status.HTTP_429_TOO_MANY_REQUESTS,
    "members_only": status.HTTP_403_FORBIDDEN,
    "not_organiser": status.HTTP_403_FORBIDDEN,
    "removed": status.HTTP_403_FORBIDDEN,
    "blocked": status.HTTP_403_FORBIDDEN,
    "no_such_tournament": status.HTTP_404_NOT_FOUND,
    "too_many_tournaments": status.HTTP_409_CONFLICT,
    "tournament_over": status.HTTP_409_CONFLICT,
    "tournament_full": status.HTTP_409_CONFLICT,
    "entries_closed": status.HTTP_409_CONFLICT,
    "too_few_players": status.HTTP_409_CONFLICT,
    "too_many_tables": status.HTTP_409_CONFLICT,
    "own_slow_game": status.HTTP_409_CONFLICT,
    "no_such_table": status.HTTP_404_NOT_FOUND,
    "no_analysis": status.HTTP_409_CONFLICT,
    "not_reviewable": status.HTTP_409_CONFLICT,
    "already_playing": status.HTTP_409_CONFLICT,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RefusedError):
        body = {"code": error.code, "message": error.message}
        refusal = Response(body, _STATUS.get(error.code, status.HTTP_400_BAD_REQUEST))
        if refusal.status_code == status.HTTP_429_TOO_MANY_REQUESTS:
            refusal["Retry-After"] = error.retry_after or _DEFAULT_RETRY_SECONDS
        return refusal
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error, exceptions.ValidationError):
        fields = dict(_flatten(error.detail, []))
        message = " ".join(f"{field}: {problem}" for field, problem in fields.items())
        response.data = {"code": "invalid", "message": message, "fields": fields}
    elif isinstance(error, exceptions.Throttled):
        response.data = {"code": "rate_limited", "message": MESSAGES["rate_limited"]}
    else:
        response.data = {"code": error.get_codes(), "message": str(error.detail)}
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """This and the next two are Django's handlers, for what fails outside a DRF view."""
    return _for_api(request, exceptions.ParseError()) or defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _for_api(request, exceptions.NotFound()) or defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    error = exceptions.APIException(code="unavailable")
    return _for_api(request, error) or defaults.server_error(request)


def _for_api(request: HttpRequest, error: exceptions.APIException) -> HttpResponse | None:
    if not request.path.startswith(_PREFIX):
        return None
    body = {"code": error.get_codes(), "message": error.detail}
    return JsonResponse(body, status=error.status_code)


def _flatten(detail: Any, path: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, path if key == "non_field_errors" else [*path, key])
    else:
        yield ".".join(path) or "body", " ".join(map(str, detail))
