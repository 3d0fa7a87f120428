"""Runs in Pyodide. Packs Kortbord, and the part of the standard library that it uses, as bytecode.

Pyodide starts three times as fast from bytecode as from source.
"""

import ast
import importlib
import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import Path

SCRIPTS, SOURCE, OUTPUT = Path("/scripts"), Path("/source"), Path("/output")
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
# Python has these built in, or does without them. They would be imported, and never used.
UNWANTED = ("bz2", "compression.zstd", "importlib._bootstrap", "lzma", "ssl", "_ssl", "zipimport")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def bytecode(source: bytes, path: str) -> bytes:
    # Pyodide reads its own docstrings as it starts.
    optimize = 0 if "pyodide" in path else 2
    return marshal.dumps(compile(source, path, "exec", dont_inherit=True, optimize=optimize))


def plain_zip(files: dict[str, bytes]) -> bytes:
    """Undated, so that the same files give the same bytes. The whole is compressed later."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), file)
    return content.getvalue()


def unzip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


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


def kortbord() -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Its sources and its other files, by path."""
    sources, data = {}, {}
    for path in sorted((SOURCE / "kortbord").rglob("*.*")):
        name = path.relative_to(SOURCE)
        if name.parts[1] in FOR_OTHER_HOSTS or "__pycache__" in name.parts or name.stem == "__main__":
            continue
        if name.suffix != ".py":
            data[str(name)] = plain_zip(unzip(path)) if name.suffix == ".zip" else path.read_bytes()
        elif runs_here(module_name(str(name))):
            sources[str(name)] = path.read_bytes()
            import_standard_modules(sources[str(name)])
    return sources, data


def standard_library() -> dict[str, bytes]:
    """The sources of the modules that have been imported."""
    for module in IMPORTED_LATE:
        importlib.import_module(module)
    files = unzip(Path(next(path for path in sys.path if path.endswith(".zip"))))
    wanted = {name for name in sys.modules if not name.startswith(UNWANTED)}
    return {path: source for path, source in files.items() if module_name(path) in wanted}


def library() -> bytes:
    """What Python imports before sitecustomize.py takes over lies in the zip file in the usual way."""
    imported = list(sys.modules)
    first = {*imported[: imported.index("site") + 1], "importlib", "importlib.machinery", "sitecustomize"}
    sources, data = kortbord()
    sources |= standard_library() | {"sitecustomize.py": (SCRIPTS / "sitecustomize.py").read_bytes()}
    files, modules = {}, {}
    for path, source in sorted(sources.items()):
        if module_name(path) in first:
            files[f"{path}c"] = importlib.util.MAGIC_NUMBER + bytes(12) + bytecode(source, path)
        else:
            modules[module_name(path)] = path, bytecode(source, path)
    return plain_zip(files | {"packed": marshal.dumps((modules, data))})


sys.path.append(str(SOURCE))
(OUTPUT / "library.zip").write_bytes(library())
