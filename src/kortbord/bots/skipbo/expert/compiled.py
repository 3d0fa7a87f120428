"""How the expert's inner loops are compiled."""

from typing import Any, cast

import numba
import numpy as np

from kortbord.bots.jit import Function, jit

Record = Any
"""A structured array or one element of it. Compiled code gets a pointer, and knows every field's shape."""

_CACHE_LINE = 64
# Nothing here allocates, so nothing needs reference counting.
_OPTIONS: dict[str, Any] = {"_nrt": False, "fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER_OPTIONS = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}


def kernel(function: Function) -> Function:
    """Compiles a function that Python calls. The cache holds it together with all that it calls."""
    return jit(**_OPTIONS)(function)


def helper(function: Function) -> Function:
    """Compiles a function that only compiled code may call.

    numba would compile it again for each width of integer and each constant that it is called with, which
    doubles the wait. Here they all count as int64.
    """
    compiled: Any = numba.njit(**_HELPER_OPTIONS)(function)
    template_for = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: template_for(tuple(map(_widened, args)), kws)
    return cast(Function, compiled)


def _widened(kind: Any) -> Any:
    if isinstance(kind, numba.types.Integer | numba.types.Boolean):
        return numba.types.int64
    return numba.types.unliteral(kind)  # type: ignore[no-untyped-call]


def blank(layout: np.dtype[np.void]) -> Record:
    """A record of zeros that starts on a cache line, where vector loads are fastest."""
    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + layout.itemsize].view(layout)[0]
