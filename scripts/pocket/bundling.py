"""Joins the client's modules into a few files. Asking the service worker for a hundred delays every start."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

PACKAGES = Path(__file__).parents[2] / "node_modules"
# What a first turn needs. Python starts as the first of these runs, and it takes longest.
AT_ONCE = [
    *("pocket/engine.js", "pocket/banner.js", "pocket/last-table.js", "pocket/seat-keys.js"),
    *("people/arrival.js", "people/asking.js", "lib/taps.js"),
    *("start/page.js", "pocket/panel.js", "puzzle/panel.js", "table/page.js"),
]
# These keep their paths, as do those that `part` is given by name. The last three are for tests.
BY_PATH = r"main|\w+/(page|panel|index|transport)|lib/host|lib/address|people/me"
_OPTIONS = [
    *("--bundle", "--format=esm", "--target=es2022", "--charset=utf8", "--minify-whitespace"),
    *("--outbase=.", "--log-level=warning"),
]


def bundled(client: dict[str, bytes]) -> dict[str, bytes]:
    """The same client, with other scripts."""
    scripts = {name: content for name, content in client.items() if name.endswith(".js")}
    named = re.findall(r'\bpart\("([^"]+\.js)"', b"".join(scripts.values()).decode())
    entries = [name for name in scripts if name in named or re.fullmatch(rf"({BY_PATH})\.js", name)]
    games = [name for name in entries if name.endswith("/index.js")]
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        _write(source, scripts)
        # Modules that the same entries import land in the same file, so every entry imports all of these.
        at_once = "".join(f'import"{source / name}";' for name in AT_ONCE + games)
        for name in entries:
            default = f'export{{default}}from"{source / name}";' * name.endswith("/transport.js")
            entry = f'{at_once}export*from"{source / name}";{default}'
            _write(Path(temporary, "entries"), {name: entry.encode()})
        page = _esbuild(
            Path(temporary, "entries"), entries, "--minify", "--splitting", "--chunk-names=shared/[hash]"
        )
        _write(source, {"streams.cjs": b"module.exports=self"})  # xz-decompress expects Node's
        worker = _esbuild(source, ["pocket/worker.js"], "--alias:stream/web=./streams.cjs")
    plain = {name: content for name, content in client.items() if name not in scripts or "opened-as" in name}
    return plain | page | worker


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _esbuild(folder: Path, entries: list[str], *options: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as output:
        command = [PACKAGES / ".bin/esbuild", *entries, *_OPTIONS, *options, f"--outdir={output}"]
        subprocess.run(command, cwd=folder, env=os.environ | {"NODE_PATH": str(PACKAGES)}, check=True)
        files = sorted(Path(output).rglob("*.js"))
        return {path.relative_to(output).as_posix(): path.read_bytes() for path in files}
