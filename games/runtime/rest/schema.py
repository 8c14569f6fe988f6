"""The OpenAPI document, the page that shows it, and what views declare for it."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.http import HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.runtime.rest.shapes import Error

Method = TypeVar("Method", bound=Callable[..., Any])

# The site's policy, and room for the icons inside Swagger UI's style sheet.
_DOCS_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_ERRORS = {
    400: "The request is at fault.",
    401: "The token is bad, or a login is needed.",
    404: "There is no such thing.",
    429: "Too many requests.",
}
_WRITE_ERRORS = {
    403: "The caller may not do this, or the CSRF check failed.",
    409: "This cannot be done now.",
    415: "The body is not JSON.",
}
_RETRY_AFTER = OpenApiParameter(
    "Retry-After", int, OpenApiParameter.HEADER, True, "Seconds to wait.", response=[429]
)

CURSOR = OpenApiParameter("cursor", description="Comes in the URLs `next` and `previous`.")


def operation(
    name: str, answers: dict[Any, Any], *query: Any, body: Any = None, writes: bool = False
) -> Callable[[Method], Method]:
    """Describes a view's method, with the errors that any route can give."""
    errors = _ERRORS | _WRITE_ERRORS if writes else _ERRORS
    failures = {
        (status, "application/json"): OpenApiResponse(Error, text)
        for status, text in errors.items()
    }
    return extend_schema(name, [*query, _RETRY_AFTER], request=body, responses=answers | failures)


@cache
def document() -> Any:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(APIView):
    schema = None

    def get(self, request: Request) -> Response:
        return Response(document())


class Docs(APIView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        page = render(request, "api_docs.html")
        page["Content-Security-Policy"] = _DOCS_POLICY
        return page
