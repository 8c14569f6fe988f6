"""How the engine's functions are compiled and cached."""

import hashlib
import inspect
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
import platformdirs
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

F = TypeVar("F", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> str:
    # Numba misses an edit to a function in another file, so any edit gets a new folder.
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    edition = hashlib.sha256(b"".join(s for s in sources if b"games.engine.jit" in s)).hexdigest()
    for root in (
        os.environ.get("GOMOKU_CACHE_DIR") or platformdirs.user_cache_dir("gomoku"),
        os.environ.get("GOMOKU_DATA_DIR") or platformdirs.user_data_dir("gomoku"),
    ):
        folder = Path(root, "engine", edition[:16])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return str(folder)
    return tempfile.mkdtemp(prefix="gomoku-engine-")


numba.config.CACHE_DIR = _cache_folder()


def compiled(function: F) -> F:
    """Compile now, for the annotated types, and cache the result."""
    from games.engine.state import LAYOUT, State

    types = {
        State: numba.from_dtype(LAYOUT),
        int: numba.int64,
        float: numba.float64,
        bool: numba.boolean,
        None: numba.void,
    }
    signature = inspect.signature(function)
    arguments = [types[parameter.annotation] for parameter in signature.parameters.values()]
    typed = types[signature.return_annotation](*arguments)
    result: F = numba.njit(typed, cache=True, _nrt=False, **_OPTIONS)(function)
    return result


def helper(function: F) -> F:
    """Compile as part of the functions that call it, so that a warm start need not load it.

    Python cannot call the compiled form, and making it able to would slow the compiler a lot.
    """
    result: F = register_jitable(_nrt=False, **_OPTIONS)(function)
    return result


def inlined(function: F) -> F:
    result: F = register_jitable(forceinline=True, _nrt=False, **_OPTIONS)(function)
    return result


def on_arrays(function: F) -> F:
    """For set-up and training code, which takes plain arrays and may allocate."""
    result: F = numba.njit(cache=True, **_OPTIONS)(function)
    return result


def _recurse(typing: Any, *arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        caller = context.fndesc
        given = zip(
            cgutils.unpack_tuple(builder, packed[0]), arguments, caller.argtypes, strict=True
        )
        values = [context.cast(builder, *each) for each in given]
        _, result = context.call_conv.call_function(
            builder, builder.function, caller.restype, caller.argtypes, values
        )
        return context.cast(builder, result, caller.restype, numba.int64)

    return numba.int64(numba.types.StarArgTuple.from_types(arguments)), generate


recurse: Any = intrinsic(_recurse)
"""Calls the compiled function that it stands in, which returns a whole number or a truth.

A call by name makes Numba work out the function's types again each time, which is slow, and the
cached code crashes if they differ at all from the signature.
"""

at: Any = np.uintp
"""Marks an index as unsigned, which spares the check for a negative one."""

wide: Any = np.int64
"""Casts to the type that `int` stands for in a compiled signature."""
