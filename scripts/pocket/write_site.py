"""Writes the pocket app's files. Run it through scripts/build-pocket."""

import hashlib
import html
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bundling import PACKAGES, bundled

from kortbord import client_files

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
PYODIDE = PACKAGES / "pyodide"
SERVICE_WORKER = "service-worker.js"
POLICY = "default-src 'self'; img-src 'self' data:; media-src 'self' blob: data:; base-uri 'none'"


def digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def python_parts() -> dict[str, bytes]:
    """What worker.js starts Python from, by the names that it knows them by."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["node", HERE / "compile.js", ROOT / "src", folder], check=False).returncode:
            sys.exit("Kortbord's Python could not be compiled in Pyodide.")
        return {
            "loader": (PYODIDE / "pyodide.mjs").read_bytes(),
            "runtime": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
            "wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
            "lock": json.dumps({"info": lock["info"], "packages": {}}).encode(),
            "library": Path(folder, "library.zip").read_bytes(),
        }


def replace(text: str, pattern: str, new: str) -> str:
    text, count = re.subn(pattern, lambda _: new, text, count=1)
    if not count:
        sys.exit(f"index.html has nothing like {pattern}")
    return text


def page(template: bytes, static: str, edition: str, parts: dict[str, dict[str, object]]) -> bytes:
    text = client_files.fill_in(template, static=static).decode()
    about = f'data-edition="{edition}" data-python="{html.escape(json.dumps(parts))}"'
    if repository := os.environ.get("GITHUB_REPOSITORY"):  # set by the workflow that publishes the site
        downloads = f"{os.environ['GITHUB_SERVER_URL']}/{repository}/releases"
        about += f' data-downloads="{html.escape(downloads)}"'
    text = replace(text, "</body>", f'<script src="{static}/pocket/opened-as-file.js"></script></body>')
    text = replace(text, 'data-transport="[^"]*"', f'data-transport="pocket/transport.js" {about}')
    text = replace(text, 'data-routes="path"', 'data-routes="hash"')
    text = replace(text, '"/manifest', '"manifest')
    policy = f'<meta http-equiv="content-security-policy" content="{POLICY}" />'
    return replace(text, "<title>", f"{policy}\n    <title>").encode()


def site() -> dict[str, bytes]:
    client = client_files.read_all()
    template, manifest = client.pop("index.html"), client.pop("manifest.webmanifest")
    service_worker = client.pop(f"pocket/{SERVICE_WORKER}")
    client = bundled(client)
    static = f"static/{digest(*client.values())}"
    files = {f"{static}/{name}": content for name, content in client.items()}

    # Compressed here, since not every host compresses. xz is a fifth smaller than gzip.
    parts: dict[str, dict[str, object]] = {}
    for name, content in python_parts().items():
        url = f"python/{name}-{digest(content)}.bin"
        files[url] = lzma.compress(content, check=lzma.CHECK_CRC32)
        parts[name] = {"url": url, "bytes": len(files[url])}

    manifest = client_files.fill_in(manifest, static=static)
    files["manifest.webmanifest"] = json.dumps({**json.loads(manifest), "start_url": "./"}).encode()
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    files["licences.txt"] = (HERE / "licences.txt").read_bytes().replace(b"{version}", version.encode())

    edition = digest(template, service_worker, *files.values())
    files["index.html"] = page(template, static, edition, parts)
    build = json.dumps({"edition": edition, "files": list(files)})
    return files | {SERVICE_WORKER: f"globalThis.build={build};".encode() + service_worker}


def main(folder: Path) -> None:
    is_earlier_build = (folder / SERVICE_WORKER).exists() and (folder / "licences.txt").exists()
    if folder.is_file():
        sys.exit(f"{folder} is a file. Name a folder.")
    if (folder / "index.html").exists() and not is_earlier_build:
        sys.exit(f"{folder} holds another site, which this would overwrite. Name another folder.")
    files = site()
    for name in ("static", "python") if is_earlier_build else ():
        shutil.rmtree(folder / name, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    print(f"Wrote the pocket app to {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
