"""Operations on short rows that Numba would otherwise do one element at a time."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from games.engine.jit import inlined

LANES = 64


def _rows(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, argument)
        for kind, argument in zip(signature.args, arguments, strict=True)
    ]


def _add_difference(typing: Any, total: Any, plus: Any, minus: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.IntType(16), LANES).as_pointer()
        rows = _rows(context, builder, signature, arguments)
        pointers = [builder.bitcast(row.data, vector) for row in rows]
        old, added, removed = (builder.load(pointer, align=2) for pointer in pointers)
        builder.store(builder.sub(builder.add(old, added), removed), pointers[0], align=2)

    return types.void(total, plus, minus), generate


def _copy_row(typing: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, of = _rows(context, builder, signature, arguments)
        cgutils.raw_memcpy(builder, to.data, of.data, of.nitems, of.itemsize)

    return types.void(target, source), generate


def _prefetch(typing: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        (array,) = _rows(context, builder, signature, arguments)
        address, number = builder.bitcast(array.data, cgutils.voidptr_t), cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, is_data = number(0), number(3), number(1)
        builder.call(function, [address, for_reading, keep_close, is_data])

    return types.void(row), generate


add_difference: Any = intrinsic(_add_difference)
"""`total += plus - minus`, on rows of `LANES` int16."""

copy_row: Any = intrinsic(_copy_row)
prefetch: Any = intrinsic(_prefetch)


@inlined
def lowest_bit(bits: int) -> int:
    index: int = trailing_zeros(bits)
    return index
