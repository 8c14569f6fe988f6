"""Short rows of numbers held in the processor's vector registers.

Numba would go through them one element at a time. `load` makes a vector of a row of an array,
`+`, `-`, `*` and `>>` work on two vectors or on a vector and a number, and `store` writes one back.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from games.engine.jit import inlined

_BITS = 1024
LANES, FLOAT_LANES = _BITS // 16, _BITS // 32


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"vector({dtype})")


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        lane = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(lane, _BITS // kind.dtype.bitwidth))


register_model(_Vector)(_Model)


def _spread(context: Any, builder: Any, value: Any, kind: Any, vector: _Vector) -> Any:
    """A number in every lane. A vector stays as it is."""
    if kind == vector:
        return value
    lanes = ir.Constant(context.get_value_type(vector), ir.Undefined)
    number = context.cast(builder, value, kind, vector.dtype)
    first = builder.insert_element(lanes, number, cgutils.int32_t(0))
    all_from_the_first = ir.VectorType(cgutils.int32_t, lanes.type.count)(None)
    return builder.shuffle_vector(first, lanes, all_from_the_first)


def _address(context: Any, builder: Any, row: Any, kind: Any) -> Any:
    data = context.make_array(kind)(context, builder, row).data
    return builder.bitcast(data, context.get_value_type(_Vector(kind.dtype)).as_pointer())


def _define(function: Any, whole: str, fractional: str) -> None:
    type_callable(function)(lambda _: lambda a, b: a if isinstance(a, _Vector) else None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, other = signature.args
        instruction = getattr(builder, fractional if vector.dtype == types.float32 else whole)
        return instruction(arguments[0], _spread(context, builder, arguments[1], other, vector))

    for other in (_Vector, types.Number):
        lower_builtin(function, _Vector, other)(generate)


_define(operator.add, "add", "fadd")
_define(operator.sub, "sub", "fsub")
_define(operator.mul, "mul", "fmul")
_define(operator.rshift, "lshr", "")


def _load(typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, arguments[0], row), align=2)

    return _Vector(row.dtype)(row), generate


def _load_bytes(typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(row)(context, builder, arguments[0]).data
        address = builder.bitcast(data, ir.VectorType(cgutils.int8_t, LANES).as_pointer())
        wider = context.get_value_type(signature.return_type)
        return builder.sext(builder.load(address, align=1), wider)

    return _Vector(types.int16)(row), generate


def _store(typing: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[1], _address(context, builder, arguments[0], row), align=2)

    return types.void(row, _Vector(row.dtype)), generate


def _zeros(typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.get_value_type(signature.return_type)(None)

    return _Vector(row.dtype)(row), generate


def _is_above(builder: Any, vector: _Vector, first: Any, second: Any) -> Any:
    compare = builder.fcmp_ordered if vector.dtype == types.float32 else builder.icmp_signed
    return compare(">", first, second)


def _at_most(typing: Any, vector: Any, most: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes, limit = arguments[0], _spread(context, builder, arguments[1], most, vector)
        return builder.select(_is_above(builder, vector, limit, lanes), lanes, limit)

    return vector(vector, most), generate


def _where_positive(typing: Any, test: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero = arguments[0].type(None)
        return builder.select(_is_above(builder, vector, arguments[0], zero), arguments[1], zero)

    return vector(vector, vector), generate


def _dot(typing: Any, first: Any, second: Any) -> Any:
    def whole(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = ir.VectorType(cgutils.int32_t, LANES)
        kind = ir.FunctionType(lanes.element, [lanes])
        name = f"llvm.vector.reduce.add.v{LANES}i32"
        products = builder.mul(*(builder.sext(each, lanes) for each in arguments))
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])

    def fractional(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        # Halves are added in a fixed order, so that every processor rounds alike.
        lanes = builder.fmul(*arguments)
        while half := lanes.type.count // 2:
            picks = ir.VectorType(cgutils.int32_t, half)
            masks = (picks(list(range(start, start + half))) for start in (0, half))
            lanes = builder.fadd(*(builder.shuffle_vector(lanes, lanes, mask) for mask in masks))
        return builder.extract_element(lanes, cgutils.int32_t(0))

    if first.dtype == types.float32:
        return types.float32(first, first), fractional
    return types.int32(first, first), whole


def _copy_row(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to = context.make_array(target)(context, builder, arguments[0])
        of = context.make_array(source)(context, builder, arguments[1])
        cgutils.raw_memcpy(builder, to.data, of.data, of.nitems, of.itemsize)

    return types.void(target, source), generate


def _prefetch(typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(row)(context, builder, arguments[0]).data
        address, number = builder.bitcast(data, cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = number(0), number(3), number(1)
        builder.call(function, [address, for_reading, keep_close, is_data])

    return types.void(row), generate


load: Any = intrinsic(_load)
load_bytes: Any = intrinsic(_load_bytes)
"""Widens them to 16 bits. A table of bytes takes half as much of the processor's cache."""

store: Any = intrinsic(_store)
zeros: Any = intrinsic(_zeros)
"""A vector of the kind that `load` would make of this row."""

at_most: Any = intrinsic(_at_most)
where_positive: Any = intrinsic(_where_positive)
"""The second vector, with zeros wherever the first is not above zero."""

dot: Any = intrinsic(_dot)
prefetch: Any = intrinsic(_prefetch)
copy_row: Any = intrinsic(_copy_row)
"""For a row of any length."""


@inlined
def rectified(vector: Any) -> Any:
    return where_positive(vector, vector)


@inlined
def add_to(row: Any, vector: Any) -> None:
    store(row, load(row) + vector)


@inlined
def lowest_bit(bits: int) -> int:
    index: int = trailing_zeros(bits)
    return index
