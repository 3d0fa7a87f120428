"""The built pocket app on the plainest static host: no compression, no fallback page, and under a path."""

import json
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support import dice

ROOT = Path(__file__).parents[2]
PATH = "/family/cards/"


def build(folder):
    subprocess.run([ROOT / "scripts/build-pocket", folder], check=True)
    return folder


def with_dice(site, folder):
    """A copy whose Python first runs `tests/support/dice.py`, so that every run meets the same games."""
    [worker] = shutil.copytree(site, folder, dirs_exist_ok=True).glob("static/*/pocket/worker.js")
    source = Path(dice.__file__).read_text(encoding="utf-8").replace("import runpy", "__name__ = 'dice'")
    name = f"pocket {os.environ.get('DICE', '')}"
    source += f"os.environ[NAME_FILE] = 'name'; Path('name').write_text({name!r}); fix()"
    before, start, after = worker.read_text(encoding="utf-8").partition("host=pyodide.")
    assert start
    worker.write_text(f"{before}pyodide.runPython({json.dumps(source)});{start}{after}", encoding="utf-8")
    return folder


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, request, client, server):
        super().__init__(request, client, server, directory=server.folder)

    def do_GET(self):
        if not self.server.is_up:
            return
        if not self.path.startswith(PATH):
            self.server.strays.append(self.path)
            self.send_error(404)
            return
        self.path = self.path.removeprefix(PATH[:-1])
        super().do_GET()

    def end_headers(self):
        # So that only the service worker can make the app work offline.
        self.send_header("cache-control", "no-store")
        super().end_headers()

    def copyfile(self, source, output):
        content = source.read()
        if "/wasm-" in self.path:
            output.write(content[: len(content) // 2])
            self.server.second_half.wait()
            if self.server.is_up:
                output.write(content[len(content) // 2 :])
        else:
            output.write(content)
        self.server.sent.append((self.path, len(content)))

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """Set `is_up` to cut the network, `folder` to publish anew, and clear `second_half` to stall Python."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.is_up, self.sent, self.strays = folder, True, [], []
        self.second_half = threading.Event()
        self.second_half.set()

    def url(self, host="127.0.0.1"):
        return f"http://{host}:{self.server_port}{PATH}"

    def handle_error(self, *_):
        """Browsers hang up whenever they like."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.second_half.set()
        self.shutdown()
        self.server_close()
