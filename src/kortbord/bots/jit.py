"""The one way to compile a function: numba's `njit`, typed, with a disk cache that is safe to ship.

numba's own `cache=True` raises at import where no folder is writable, and keeps stale machine code when a
function or constant in another file changes.
"""

import ast
import contextlib
import functools
import hashlib
import importlib.util
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import caching

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def jit(function: Function, /) -> Function: ...
@overload
def jit(**options: Any) -> Callable[[Function], Function]: ...
def jit(function: Any = None, /, **options: Any) -> Any:
    """`@jit`, or `@jit(fastmath=True)` with any option of `njit`. Compiled code releases the GIL."""
    if function is None:
        return functools.partial(jit, **options)
    compiled = numba.njit(**{"nogil": True, **options})(function)
    # RuntimeError is numba's word for "no folder is writable": then each process compiles for itself.
    with contextlib.suppress(RuntimeError, OSError):
        compiled._cache = _Cache(function)
    return compiled


class _Cache(cast(Any, caching.FunctionCache)):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _fingerprint(function.__module__, Path(inspect.getfile(function)))

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged file can raise anything while it is unpickled.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with contextlib.suppress(OSError):  # A full disk costs the next start some time, no more.
            super().save_overload(signature, compiled)


@functools.cache
def _fingerprint(module: str, file: Path) -> str:
    """A hash of the file and of all that it imports from its own package, directly or not."""
    root = file.parents[module.count(".") + (file.stem == "__init__")]
    sources = {file}
    waiting = [file]
    while waiting:
        found = _imported_files(waiting.pop(), root, module.partition(".")[0]) - sources
        sources |= found
        waiting += found
    return hashlib.sha256(b"\0".join(source.read_bytes() for source in sorted(sources))).hexdigest()


@functools.cache
def _imported_files(file: Path, root: Path, package: str) -> frozenset[Path]:
    names = [name.split(".") for name in _imported_names(file, ".".join(file.parent.relative_to(root).parts))]
    stems = [root.joinpath(*name) for name in names if name[0] == package]
    candidates = [stem.with_suffix(".py") for stem in stems] + [stem / "__init__.py" for stem in stems]
    return frozenset(filter(Path.is_file, candidates))


def _imported_names(file: Path, parent: str) -> Iterator[str]:
    for statement in ast.parse(file.read_bytes()).body:
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * statement.level + (statement.module or ""), parent)
            yield origin
            yield from (f"{origin}.{alias.name}" for alias in statement.names)
