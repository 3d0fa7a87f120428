"""Runs in Pyodide. Packs Kortbord, and the part of the standard library that it uses, as bytecode.

Pyodide starts three times as fast from bytecode as from source.
"""

import ast
import importlib
import importlib.util
import marshal
import sys
import zipfile
from pathlib import Path

SOURCE, OUTPUT = Path("/source"), Path("/output")
FOR_OTHER_HOSTS = {
    "arena",
    "cli",
    "client_files.py",
    "envs",
    "extras.py",
    "server",
    "store",
    "terminal",
    "training",
    "web",
}

# What the standard library imports only on first use: text encodings, and parts of int, time and tracebacks.
IMPORTED_LATE = [
    *(f"encodings.{name}" for name in ("ascii", "cp437", "latin_1", "utf_8_sig")),
    *(f"encodings.utf_{bits}{order}" for bits in (16, 32) for order in ("", "_be", "_le")),
    *("_ast_unparse", "_pylong", "gzip", "importlib.readers", "importlib.resources._adapters"),
]


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    return header + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=optimize))


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Undated, so that the same files give the same bytes. The whole is compressed later."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)


def runs_here(module: str) -> bool:
    try:
        importlib.import_module(module)
    except ModuleNotFoundError as missing:
        if missing.name not in ("numba", "numpy"):
            raise
        return False
    return True


def import_standard_modules(source: bytes) -> None:
    """Also those that the source imports inside its functions."""
    for node in ast.walk(ast.parse(source)):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
            if name and name.partition(".")[0] in sys.stdlib_module_names:
                importlib.import_module(name)


def kortbord() -> dict[str, bytes]:
    files = {}
    for path in sorted((SOURCE / "kortbord").rglob("*.*")):
        name = path.relative_to(SOURCE)
        if name.parts[1] in FOR_OTHER_HOSTS or "__pycache__" in name.parts or name.stem == "__main__":
            continue
        content = path.read_bytes()
        if name.suffix != ".py":
            files[str(name)] = content
        elif runs_here(".".join(name.with_suffix("").parts).removesuffix(".__init__")):
            import_standard_modules(content)
            files[f"{name}c"] = bytecode(content, str(name), optimize=2)
    return files


def standard_library() -> dict[str, bytes]:
    """The modules that have been imported."""
    for module in IMPORTED_LATE:
        importlib.import_module(module)
    files = {}
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        for name in archive.namelist():
            if name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") in sys.modules:
                # Pyodide reads its own docstrings as it starts.
                optimize = 0 if "pyodide" in name else 2
                files[f"{name}c"] = bytecode(archive.read(name), name, optimize)
    return files


sys.path.append(str(SOURCE))
write_zip(OUTPUT / "kortbord.zip", kortbord())
write_zip(OUTPUT / "stdlib.zip", standard_library())
