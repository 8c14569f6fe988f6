"""Reads rows with a statement that was compiled from a queryset."""

from collections.abc import Callable, Collection, Hashable, Iterator
from functools import wraps
from typing import Any, ParamSpec, TypeGuard, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet, Value
from django.db.models.expressions import ExpressionList

from accounts.prepared.readers import reader_of

P = ParamSpec("P")
Row = TypeVar("Row")

_LONGEST_LIST = 512
_SINGLE = str, int, Model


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
        self._read = reader_of(rows._iterable_class, compiler)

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
