"""Large work is planned as a list of short commands, between which moves are committed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet

Piece = Callable[[], bool | None]
"""A short command. It is run again for as long as it returns True."""

_ROWS_AT_A_TIME = 200


def delete_some(rows: QuerySet[Any], most: int = _ROWS_AT_A_TIME) -> bool:
    """Returns whether there were any, and so may be more."""
    keys = list(rows.values_list("pk", flat=True)[:most])
    if keys:
        rows.filter(pk__in=keys).delete()
    return bool(keys)


def deletion_of(rows: QuerySet[Any]) -> list[Piece]:
    return [partial(delete_some, rows)] if rows.exists() else []
