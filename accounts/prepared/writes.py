"""Writes one row with a statement that is made once for its model."""

from functools import cache
from types import NoneType
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, CharField, IntegerField, Model, TextField

_PLAIN = (CharField, str), (TextField, str), (IntegerField, int), (BooleanField, bool)


def store(row: Model) -> None:
    """As `save()`, but with no signals. A row that was read must still be there."""
    database, new, key = connections[DEFAULT_DB_ALIAS], row._state.adding, row._meta.pk
    numbered = new and row.pk is None
    sql, fields = _insert_of(type(row), numbered) if new else _update_of(type(row))
    values = [
        value
        if type(value := getattr(row, field.attname)) in as_they_are
        else field.get_db_prep_save(field.pre_save(row, new), database)
        for field, as_they_are in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        if numbered:
            setattr(
                row, key.attname, cursor.fetchone()[0] if cursor.description else cursor.lastrowid
            )
        assert cursor.rowcount == 1
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def remove(row: Model) -> None:
    """As `delete()`, for a row to which no other refers."""
    key, database = row._meta.pk, connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(
            f'DELETE FROM "{row._meta.db_table}" WHERE "{key.column}" = %s',
            [key.get_db_prep_value(row.pk, database)],
        )


@cache
def _insert_of(model: type[Model], numbered: bool) -> tuple[str, list[Any]]:
    fields = [
        field for field in model._meta.concrete_fields if not (numbered and field.primary_key)
    ]
    columns, values = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})'
    if numbered and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        sql += f' RETURNING "{model._meta.pk.column}"'
    return sql, [(field, _stored_as_they_are(field)) for field in fields]


@cache
def _update_of(model: type[Model]) -> tuple[str, list[Any]]:
    fields = sorted(model._meta.concrete_fields, key=lambda field: field.primary_key)
    *columns, key = (f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {", ".join(columns)} WHERE {key}'
    return sql, [(field, _stored_as_they_are(field)) for field in fields]


def _stored_as_they_are(field: Any) -> tuple[type, ...]:
    """The types of value that this field would hand to the database unchanged."""
    held = field.target_field if field.is_relation else field
    return next(((plain, NoneType) for kind, plain in _PLAIN if isinstance(held, kind)), ())
