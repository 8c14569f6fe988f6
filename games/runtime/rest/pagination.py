"""Lists, as {results, next, previous}."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db import DataError
from django.db.models import Model, QuerySet
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.history.games import paging
from games.models import Game

M = TypeVar("M", bound=Model)

_PAGE_SIZE = 50


def paged(
    request: Request, rows: QuerySet[M], ordering: str, show: Callable[[M], dict[str, Any]]
) -> Response:
    pages = CursorPagination()
    pages.page_size, pages.ordering = _PAGE_SIZE, (ordering, "-id")
    try:
        page = pages.paginate_queryset(rows, request) or []
    except (ValidationError, ValueError, OverflowError, DataError):
        # DRF passes the position inside a cursor to the query unchecked.
        raise NotFound(pages.invalid_cursor_message) from None
    return pages.get_paginated_response([show(row) for row in page])


def paged_games(
    request: Request, sources: paging.Sources, show: Callable[[Game], dict[str, Any]]
) -> Response:
    """DRF pages one query, and a player's games are merged from two."""
    text = request.query_params.get("cursor")
    try:
        page = paging.page(sources, _PAGE_SIZE, paging.Cursor.parse(text) if text else None)
    except ValueError:
        raise NotFound(CursorPagination.invalid_cursor_message) from None
    links = {
        name: cursor and replace_query_param(request.build_absolute_uri(), "cursor", str(cursor))
        for name, cursor in (("next", page.older), ("previous", page.newer))
    }
    return Response({**links, "results": [show(game) for game in page.games]})
