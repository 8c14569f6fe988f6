"""Lists, as {results, next, previous}."""

from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Model, QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response

M = TypeVar("M", bound=Model)

PAGE_SIZE = 50


def paged(
    request: Request, rows: QuerySet[M], ordering: str, show: Callable[[M], object]
) -> Response:
    pages = CursorPagination()
    pages.page_size, pages.ordering = PAGE_SIZE, (ordering, "-id")
    try:
        page = pages.paginate_queryset(rows, request) or []
    except (ValidationError, ValueError, OverflowError, DataError):
        # DRF passes the position inside a cursor to the query unchecked.
        raise NotFound(pages.invalid_cursor_message) from None
    return pages.get_paginated_response([show(row) for row in page])
