"""Compiles plain Python functions with numba. Importing this module loads neither numba nor NumPy.

The functions need no decorator and stay plain for every other caller. What they share is a dataclass in
plain Python, and a NumPy record with the same fields in compiled code.
"""

import dataclasses
import functools
import hashlib
import importlib.util
import pickle
from collections.abc import Callable
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Fields = TypeVar("Fields")

_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy"}
_CACHE_LINE = 64
_SHORT = 900
"""Bytes of code. Inlining longer functions doubles the time to compile, and gains nothing."""
_replacements: dict[Callable[..., Any], Any] = {}


@functools.cache
def can_compile() -> bool:
    return importlib.util.find_spec("numba") is not None


def compiles_as(replacement: Callable[..., Any]) -> Callable[[Function], Function]:
    """Marks a function that numba cannot compile. Compiled callers get `replacement` in its place."""

    def mark(function: Function) -> Function:
        _replacements[function] = replacement
        return function

    return mark


def compiled(function: Function) -> Function:
    """The function and all that it calls as machine code, compiled at the first call and cached on disk."""
    return cast(Function, _compiled(function))


@functools.cache
def _compiled(function: Any) -> Callable[..., Any]:
    import numba

    # numba's cache misses a change in another file, but it keeps one file for each function name.
    entry = FunctionType(function.__code__, function.__globals__)
    entry.__qualname__ = f"{function.__name__}_{_register(function)[:16]}"
    uncached = numba.njit(nogil=True, **_OPTIONS)(entry)
    try:
        current = numba.njit(nogil=True, cache=True, **_OPTIONS)(entry)
    except RuntimeError:  # No folder is writable.
        return cast(Callable[..., Any], uncached)

    def call(*arguments: Any) -> Any:
        nonlocal current
        given = [each.fields if type(each) is Record else each for each in arguments]
        try:
            return current(*given)
        except (OSError, EOFError, pickle.UnpicklingError):  # The disk is full, or the cache is damaged.
            current = uncached
            return current(*given)

    return call


@functools.cache
def _register(function: Any) -> str:
    """Lets compiled code call the function. Returns a hash of its code and of all that it names."""
    from numba.extending import overload

    source = _replacements.get(function, function)
    options: Any = {**_OPTIONS, "forceinline": len(source.__code__.co_code) < _SHORT}
    overload(function, jit_options=options, strict=False)(lambda *_: source)

    codes = _with_inner(source.__code__)
    names = [name for code in codes for name in code.co_names]
    named = [source.__globals__.get(name) for name in names]
    modules = [each for each in named if isinstance(each, ModuleType) and _is_beside(source, each.__name__)]
    constants = [each for code in codes for each in code.co_consts if type(each) is not CodeType]
    constants = [each for each in constants if each is not source.__doc__]
    digest = hashlib.sha256(repr(([code.co_code for code in codes], names, constants)).encode())
    for value in named + [getattr(module, name, None) for module in modules for name in names]:
        if isinstance(value, FunctionType):
            digest.update(_register(value).encode())
        elif not isinstance(value, ModuleType):
            digest.update(pickle.dumps(value))
    return digest.hexdigest()


def _with_inner(code: CodeType) -> list[CodeType]:
    """Before Python 3.12, a comprehension has code of its own."""
    return [code, *(one for each in code.co_consts if type(each) is CodeType for one in _with_inner(each))]


def _is_beside(function: Any, module: str) -> bool:
    return bool(module.partition(".")[0] == function.__module__.partition(".")[0])


class Record:
    """A NumPy record whose fields are attributes, as in compiled code. NumPy's own are ten times slower."""

    fields: Any

    def __init__(self, fields: Any) -> None:
        vars(self).update({name: fields[name] for name in fields.dtype.names if fields.dtype[name].shape})
        vars(self)["fields"] = fields

    def __getattr__(self, name: str) -> Any:
        return self.fields[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self.fields[name] = value


def blank(layout: Any) -> Any:
    """A record of zeros with that NumPy dtype. It starts on a cache line, where vector loads are fastest."""
    import numpy as np

    memory = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return Record(memory[start : start + layout.itemsize].view(layout)[0])


def as_record(plain: Fields) -> Fields:
    """A copy of a dataclass that compiled code can take."""
    import numpy as np

    arrays = {
        each.name: np.asarray(getattr(plain, each.name)) for each in dataclasses.fields(cast(Any, plain))
    }
    kinds = {name: "i8" if array.dtype == int else array.dtype for name, array in arrays.items()}
    record = blank(np.dtype([(name, kinds[name], array.shape) for name, array in arrays.items()], align=True))
    for name, array in arrays.items():
        setattr(record, name, array)
    return cast(Fields, record)


def zeros(count: int) -> Callable[[], list[int]]:
    """The `default_factory` of a field that holds so many whole numbers."""
    return lambda: [0] * count
