"""Queries that are compiled once. Django takes far longer to write a short query than to run it."""

import copy
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cache, wraps
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeGuard, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value
from django.db.models.expressions import ExpressionList

P = ParamSpec("P")
Row = TypeVar("Row")

_LONGEST_LIST = 8


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Makes a function that returns a queryset into one that returns its rows.

    The function runs once, on placeholders. So it may use an argument only as a value in a lookup,
    and must get all that varies, even the time, as an argument. It does see None, booleans and
    empty lists as they are, and runs once for each. Rows are models or those of `values_list`.
    """
    statements: dict[Hashable, _Statement] = {}
    build: Callable[..., QuerySet[Any, Row]] = query

    @wraps(query)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        assert not kwargs
        if any(_is_list(each) and len(each) > _LONGEST_LIST for each in args):
            return list(build(*map(_plain, args)))
        values: list[Any] = []
        shape = tuple(_shape(each, values) for each in args)
        if shape not in statements:
            first, again = (_Statement(build(*_placeholders(shape, values))) for _ in range(2))
            assert first.parameters == again.parameters, "Something that varies is no argument."
            statements[shape] = first
        return statements[shape].run(values)

    return rows


def store(row: Model) -> None:
    """As `save()`, but with no signals. A row that was read must still be there."""
    database, new, key = connections[DEFAULT_DB_ALIAS], row._state.adding, row._meta.pk
    numbered = new and row.pk is None
    sql, fields = _insert_of(type(row), numbered) if new else _update_of(type(row))
    values = [field.get_db_prep_save(field.pre_save(row, new), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        if numbered:
            setattr(
                row, key.attname, cursor.fetchone()[0] if cursor.description else cursor.lastrowid
            )
        assert cursor.rowcount == 1
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _insert_of(model: type[Model], numbered: bool) -> tuple[str, list[Any]]:
    fields = [
        field for field in model._meta.concrete_fields if not (numbered and field.primary_key)
    ]
    columns, values = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})'
    if numbered and connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        sql += f' RETURNING "{model._meta.pk.column}"'
    return sql, fields


@cache
def _update_of(model: type[Model]) -> tuple[str, list[Any]]:
    fields = sorted(model._meta.concrete_fields, key=lambda field: field.primary_key)
    *columns, key = (f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(columns)} WHERE {key}', fields


def _is_list(argument: object) -> TypeGuard[Collection[object]]:
    return isinstance(argument, Collection) and not isinstance(argument, str | Model)


def _plain(argument: object) -> Any:
    """A model stands for its key, in a list too."""
    if _is_list(argument):
        return [_plain(each) for each in argument]
    return argument.pk if isinstance(argument, Model) else argument


def _shape(argument: Any, values: list[Any]) -> Any:
    """What of the argument decides the SQL. The rest is added to `values`."""
    if argument is None or isinstance(argument, bool):
        return argument
    if _is_list(argument):
        return tuple(_shape(each, values) for each in argument)
    values.append(_plain(argument))
    return type(values[-1])


def _placeholders(shapes: tuple[object, ...], values: list[Any]) -> list[Any]:
    slots = (_Slot(value, number) for number, value in enumerate(values))
    return [_placeholder(shape, slots) for shape in shapes]


def _placeholder(shape: object, slots: Iterator["_Slot"]) -> Any:
    if isinstance(shape, tuple):
        return ExpressionList(*(next(slots) for _ in shape)) if shape else []
    return next(slots) if isinstance(shape, type) else shape


class _Slot(Value):
    def __init__(self, value: Any, number: int) -> None:
        super().__init__(value)
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Statement:
    def __init__(self, rows: Any) -> None:
        assert not rows._prefetch_related_lookups
        self._reader = rows._iterable_class
        self._compiler = compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self.parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql, self.parameters = "", ()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        compiler.get_converters = lambda columns: converters

    def run(self, values: list[Any]) -> list[Any]:
        compiler = copy.copy(self._compiler)
        compiler.connection = database = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.number], database)
            if isinstance(each, _Slot)
            else each
            for each in self.parameters
        ]
        compiler.as_sql = lambda: (self._sql, parameters)
        # All that Django's readers of rows want of a queryset.
        query = SimpleNamespace(get_compiler=lambda *args, **kwargs: compiler)
        rows = SimpleNamespace(db=DEFAULT_DB_ALIAS, query=query, _known_related_objects={})
        return list(self._reader(rows))
