"""Starts the download. A double click gives no terminal, so a failure to start is shown in the browser."""

import ctypes
import html
import http.server
import multiprocessing
import os
import subprocess
import sys
import threading
import traceback
import webbrowser
from pathlib import Path

from kortbord import cli
from kortbord.core import LANGUAGES, Refusal, tr

_PAGE_SECONDS = 60
_PAGE = """<!doctype html><title>Kortbord</title>
<body style="max-width:40rem;margin:3rem auto;padding:1rem;background:#f3ead8;font:1.1rem/1.4 system-ui">
{told}<pre lang=en style="white-space:pre-wrap;padding:1rem;background:#fffaf0">{reason}</pre>"""


def main() -> None:
    if sys.stdout is None:  # Windows gives a program with no console no streams
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    multiprocessing.freeze_support()  # a worker goes no further
    _use_the_systems_browser()
    if sys.argv[1:] not in ([], ["--browser"]):
        cli.main()
    elif sys.platform == "darwin" and not sys.argv[1:]:
        # Finder never starts a running app again, so the app ends at once and leaves the table running.
        subprocess.Popen([sys.executable, "--browser"], start_new_session=True)
    else:
        sys.exit(_run_table())


def _use_the_systems_browser() -> None:
    """PyInstaller points the library path at the bundle, whose libraries can crash a browser."""
    if sys.platform == "win32":
        os.add_dll_directory(sys.prefix)  # the bundle, in a way that other programs do not inherit
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux" and "BROWSER" not in os.environ:
        libraries = f"LD_LIBRARY_PATH={os.environ.get('LD_LIBRARY_PATH_ORIG', '')}"
        browser = webbrowser.BackgroundBrowser(["env", libraries, "xdg-open", "%s"])
        webbrowser.register("system", None, browser, preferred=True)


def _run_table() -> int:
    from kortbord.cli._app import run_command

    try:
        return run_command()
    except KeyboardInterrupt:
        return cli.INTERRUPTED
    except (Refusal, OSError) as error:
        _show_failure(str(error))
        return cli.MISTAKE
    except (Exception, SystemExit):
        _show_failure(traceback.format_exc())
        return 1


def _show_failure(reason: str) -> None:
    """Served, not saved: the disk may be what is wrong, and a sandboxed browser cannot read our files."""
    from kortbord.server.home import welcome

    print("kortbord:", reason, file=sys.stderr)
    title = tr("Kortbord could not start")
    advice = tr("Try again, or restart the computer. If that does not help, this is the cause:")
    told = "".join(
        f"<section lang={language}><h1>{title.say(language)}</h1><p>{advice.say(language)}</section>"
        for language in LANGUAGES
    )
    page = _PAGE.format(told=told, reason=html.escape(reason)).encode(errors="replace")
    shown = threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            shown.set()

    if welcome.has_screen():
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        welcome.open_browser(f"http://127.0.0.1:{server.server_port}/")
        shown.wait(_PAGE_SECONDS)
        server.shutdown()
