"""One shape for every error: {code, message}, and `fields` where the input was at fault."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404
from rest_framework import exceptions, status
from rest_framework.response import Response
from rest_framework.views import exception_handler

from games.refusals import RefusedError

_STATUS = {
    "rate_limited": status.HTTP_429_TOO_MANY_REQUESTS,
    "members_only": status.HTTP_403_FORBIDDEN,
    "too_many_tables": status.HTTP_409_CONFLICT,
    "already_playing": status.HTTP_409_CONFLICT,
}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RefusedError):
        body = {"code": error.code, "message": error.message}
        return Response(body, _STATUS.get(error.code, status.HTTP_400_BAD_REQUEST))
    if isinstance(error, Http404):
        error = exceptions.NotFound()
    response = exception_handler(error, context)
    if response is None or not isinstance(error, exceptions.APIException):
        return response
    if isinstance(error, exceptions.ValidationError):
        fields = dict(_flatten(error.detail, []))
        message = " ".join(f"{field}: {problem}" for field, problem in fields.items())
        response.data = {"code": "invalid", "message": message, "fields": fields}
    else:
        response.data = {"code": error.get_codes(), "message": str(error.detail)}
    return response


def _flatten(detail: Any, path: list[str]) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _flatten(inner, path if key == "non_field_errors" else [*path, key])
    else:
        yield ".".join(path) or "body", " ".join(map(str, detail))
