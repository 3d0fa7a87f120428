"""Finding and starting Cloudflare's program, and reading what it prints."""

import asyncio
import multiprocessing
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from kortbord.core import Text, tr

# The address stands alone in a box. Error messages name api.trycloudflare.com, which is no tunnel.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
CONNECTED = re.compile(r"Registered tunnel connection")
DISCONNECTED = re.compile(r"Retrying connection|Connection terminated|Lost connection with the edge")

_RELEASES = "https://github.com/cloudflare/cloudflared/releases"


def find() -> str | None:
    """Also where installers put it: our PATH may be older than it, or short after a double click."""
    if sys.platform == "win32":
        usual = [
            r"%ProgramFiles(x86)%\cloudflared",
            r"%ProgramFiles%\cloudflared",
            r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
        ]
    else:
        usual = ["/opt/homebrew/bin", "/usr/local/bin"] if sys.platform == "darwin" else []
    folders = [*os.get_exec_path(), *map(os.path.expandvars, usual)]
    return shutil.which("cloudflared", path=os.pathsep.join(folders))


@asynccontextmanager
async def running(program: str, port: int) -> AsyncIterator[asyncio.StreamReader]:
    """Gives its log. It ends with the block, or with Kortbord, or else the port would stay public."""
    process = await _start(program, port)
    watcher = multiprocessing.get_context("spawn").Process(
        target=_kill_when_kortbord_ends, args=[process.pid], daemon=True
    )
    try:
        watcher.start()
        assert process.stdout
        yield process.stdout
    finally:
        with suppress(ProcessLookupError):
            process.kill()  # asked politely, it would serve on for half a minute
        if watcher.pid:
            watcher.kill()
        await process.wait()


def _kill_when_kortbord_ends(pid: int) -> None:
    """In a process of its own, since a Kortbord that is killed can do nothing."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if kortbord := multiprocessing.parent_process():
        kortbord.join()
        with suppress(OSError):
            os.kill(pid, signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)


async def _start(program: str, port: int) -> asyncio.subprocess.Process:
    window = None
    if sys.platform == "win32":  # the download has no console, so Windows would show one
        window = subprocess.STARTUPINFO(
            dwFlags=subprocess.STARTF_USESHOWWINDOW, wShowWindow=subprocess.SW_HIDE
        )
    return await asyncio.create_subprocess_exec(
        program,
        "tunnel",
        "--no-autoupdate",  # an update restarts it, with another address
        *("--config", os.devnull),  # rules in the user's own file would win over --url, and become public
        *("--protocol", "http2"),  # some networks block UDP, and "auto" takes minutes to give up on it
        *("--url", f"http://127.0.0.1:{port}"),
        # Its own settings could choose another kind of tunnel, or silence the log.
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        startupinfo=window,
    )


def how_to_install() -> tuple[Text, str]:
    """What to do on this system, and the address to download from."""
    if sys.platform == "win32":
        text = tr(
            "Download it and open the file, or run: {command}",
            command="winget install --id Cloudflare.cloudflared",
        )
        return text, f"{_RELEASES}/latest/download/cloudflared-windows-amd64.msi"
    if sys.platform == "darwin":  # Cloudflare's own package is not notarised, and installs a daemon
        text = tr(
            "Install Homebrew from brew.sh, and then run this in Terminal: {command}",
            command="brew install cloudflared",
        )
        return text, "https://formulae.brew.sh/formula/cloudflared"
    return tr("Download the .deb or .rpm package for this computer, and install it."), f"{_RELEASES}/latest"
