"""Queries that are compiled once. Django takes far longer to write a short query than to run it."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import cache, wraps
from operator import itemgetter
from types import NoneType
from typing import Any, ParamSpec, TypeGuard, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    IntegerField,
    Model,
    QuerySet,
    TextField,
    Value,
)
from django.db.models.base import ModelState
from django.db.models.expressions import ExpressionList
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable

P = ParamSpec("P")
Row = TypeVar("Row")

_LONGEST_LIST = 512
_SINGLE = str, int, Model
_PLAIN = (CharField, str), (TextField, str), (IntegerField, int), (BooleanField, bool)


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
        values: list[Any] = []
        shape = tuple([_shape(each, values) for each in args])
        if shape not in statements:
            if any(_is_list(each) and len(each) > _LONGEST_LIST for each in args):
                return list(build(*map(_plain, args)))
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


def _is_list(argument: object) -> TypeGuard[Collection[object]]:
    return not isinstance(argument, _SINGLE) and isinstance(argument, Collection)


def _plain(argument: object) -> Any:
    """A model stands for its key, in a list too."""
    if _is_list(argument):
        return [_plain(each) for each in argument]
    return argument.pk if isinstance(argument, Model) else argument


def _padded(items: list[object]) -> list[object]:
    """Its last item is repeated up to a power of two, so that few lengths need a statement."""
    return items + items[-1:] * ((1 << (len(items) - 1).bit_length()) - len(items))


def _shape(argument: Any, values: list[Any]) -> Any:
    """What of the argument decides the SQL. The rest is added to `values`."""
    if argument is None or isinstance(argument, bool):
        return argument
    if _is_list(argument):
        return tuple([_shape(each, values) for each in _padded(list(argument))])
    values.append(argument.pk if isinstance(argument, Model) else argument)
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
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            self._sql, self.parameters = compiler.as_sql()
        except EmptyResultSet:
            self._sql, self.parameters = "", ()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self._converters = [
            (place, convert, column)
            for place, (steps, column) in converters.items()
            for convert in steps
        ]
        self._read = _reader_of(rows._iterable_class, compiler)

    def run(self, values: list[Any]) -> list[Any]:
        if not self._sql:
            return []
        database = connections[DEFAULT_DB_ALIAS]
        parameters = [
            each.output_field.get_db_prep_value(values[each.number], database)
            if type(each) is _Slot
            else each
            for each in self.parameters
        ]
        with database.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = list(map(list, cursor.fetchall()))
        for row in rows:
            for place, convert, column in self._converters:
                row[place] = convert(row[place], column, database)
        return list(map(self._read, rows))


def _reader_of(kind: type, compiler: Any) -> Callable[[list[Any]], Any]:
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
