"""Turns what the database returns into what a queryset would give."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable


def reader_of(kind: type, compiler: Any) -> Callable[[list[Any]], Any]:
    if kind is ModelIterable:
        return _model_reader(compiler.klass_info, compiler.select, compiler.annotation_col_map)
    if kind is FlatValuesListIterable:
        return itemgetter(0)
    assert kind is ValuesListIterable
    return lambda row: tuple(row[: compiler.col_count])


def _model_reader(
    part: dict[str, Any], columns: list[Any], annotations: dict[str, int]
) -> Callable[[list[Any]], Model | None]:
    """It skips `__init__`, which sets each field through a descriptor, and sends two signals."""
    model = part["model"]
    places = {columns[place][0].target.attname: place for place in part["select_fields"]}
    places |= annotations
    key, values = places[model._meta.pk.attname], itemgetter(*places.values())
    related = [
        (_model_reader(each, columns, {}), each["local_setter"], each["remote_setter"])
        for each in part.get("related_klass_infos", ())
    ]

    def read(row: list[Any]) -> Model | None:
        if row[key] is None:
            return None
        found: Model = object.__new__(model)
        found.__dict__.update(zip(places, values(row), strict=True))
        found._state = state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for read_other, set_here, set_there in related:
            set_here(found, other := read_other(row))
            if other is not None:
                set_there(other, found)
        return found

    return read
