"""Starting the table at home: a port that is free, and the address on the screen and in the browser."""

import http.client
import io
import os
import socket
import sys
import threading
import webbrowser

import segno

from kortbord.server import network
from kortbord.server.config import bad_setting
from kortbord.server.network import PortBusy, Site

_PORTS_TRIED = 20


def listen_or_explain(host: str, port: int) -> socket.socket:
    try:
        return network.listen(host, port)
    except PortBusy:
        other = port + 1 if port < 65535 else port - 1
        raise bad_setting(
            f"Port {port} is already in use. Stop the program that has it, or choose another: --port {other}"
        ) from None


def listen_nearby(host: str, port: int, *, or_find_running: bool) -> socket.socket | Site:
    """The first free port from `port` up, or the site of a Kortbord that already runs on one of them."""
    for candidate in range(port, min(port + _PORTS_TRIED, 65536)):
        try:
            return network.listen(host, candidate)
        except PortBusy:
            if or_find_running and _is_kortbord(site := Site(host, candidate)):
                return site
    return network.listen(host, 0)


def _is_kortbord(site: Site) -> bool:
    """Asked at this computer's network address: one that listens only on loopback is no use to phones."""
    connection = http.client.HTTPConnection(site.best_url().removeprefix("http://"), timeout=2)
    try:
        connection.request("GET", "/healthz")
        return b'"kortbord"' in connection.getresponse().read(200)
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()


def show_address(site: Site) -> None:
    urls = site.network_urls()
    if urls:
        print(_qr_code(urls[0]))
        print(f"  Phones on this network / Mobiler på samme nett:  {urls[0]}")
    print(f"  On this computer / På denne maskinen:            {site.local_url}")
    if urls[1:]:
        print(f"  If phones get no answer / Hvis mobilen ikke får svar: {', '.join(urls[1:])}")
    if not urls:
        print("  No other device can reach it. / Ingen andre enheter kan nå bordet.")


def _qr_code(url: str) -> str:
    code, picture = segno.make(url, micro=False), io.StringIO()
    code.terminal(picture, compact=True, border=2)
    try:
        picture.getvalue().encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return "\n".join(
            "".join("  " if dark else "##" for dark in row) for row in code.matrix_iter(border=2)
        )
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and sys.platform != "win32":
        # Its blocks are the light modules, which is right on a light theme only with colours of our own.
        return "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in picture.getvalue().splitlines())
    return picture.getvalue()


def open_browser(site: Site) -> threading.Thread:
    """In a thread, since some browsers return only when they are closed."""
    has_screen = sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    # With no screen, Python would start a text browser over the QR code.
    thread = threading.Thread(target=lambda: has_screen and webbrowser.open(site.local_url), daemon=True)
    thread.start()
    return thread
