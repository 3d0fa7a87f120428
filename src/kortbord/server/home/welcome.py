"""What the table at home prints, and the page that it opens."""

import io
import os
import sys
import threading
import webbrowser
from contextlib import suppress

import segno

from kortbord.core import Text, join, tr, verbatim
from kortbord.server.home import cloudflared
from kortbord.server.home.tunnel import Status
from kortbord.server.network import Site


def tell(text: Text) -> None:
    """In every language, since a family's computer seldom says which one the family reads."""
    between = "\n\n" if "\n" in text.en else "\n" if len(text.en) > 45 else " / "
    print(*dict.fromkeys(text.to_dict().values()), sep=between, flush=True)


def owners_page(url: str, key: str) -> str:
    """After the #, the key is in no request line and no log."""
    return f"{url}/#owner={key}"


def show_addresses(site: Site, key: str) -> None:
    urls = site.network_urls()
    page = owners_page(site.local_url if has_screen() else site.best_url(), key)
    rows = [
        (tr("Phones on this network"), urls[:1]),
        (tr("On this computer"), [site.local_url]),
        (tr("If phones get no answer"), urls[1:]),
        (tr("The owner’s page; keep it to yourself"), [page]),
    ]
    print()
    if urls:
        print(_qr_code(urls[0]))
    for label, addresses in rows:
        if addresses:
            print(f"  {' / '.join(label.to_dict().values())}:\n      {', '.join(addresses)}")
    print(flush=True)
    if not urls:
        tell(tr("No other device can reach it."))


def show_sharing(status: Status) -> None:
    with suppress(OSError):  # a terminal that is gone must not stop the tunnel
        print()
        tell(join(_about_sharing(status), "\n"))


def _about_sharing(status: Status) -> list[Text]:
    match status.state:
        case "off":
            return [tr("The table is not shared any more.")]
        case "missing":
            how, url = cloudflared.how_to_install()
            needs = tr("Sharing needs Cloudflare’s free program cloudflared, which is not on this computer.")
            return [needs, how, verbatim(url)]
        case "starting":
            return [tr("Opening the link to those far away …")]
        case "mending":
            return [
                tr("The link to those far away is down. Kortbord keeps trying, and play at home goes on.")
            ]
    shared = tr("Shared at {url}", url=status.url)
    if status.changed:
        return [
            shared,
            tr("The table has a new address, and the old links do not work. Send the invitation again."),
        ]
    return [
        shared,
        tr("Choose “With friends” and send the table’s link. It may need a minute before it works."),
        tr("Anyone who has the address can open Kortbord and start tables of their own."),
        tr("Anyone who has a table’s link can watch, see its names and games, and take a free seat."),
        tr("All that is sent passes through the company Cloudflare, which can read it."),
    ]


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


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def open_browser(url: str) -> threading.Thread:
    """In a thread, since some browsers return only when they are closed."""
    # With no screen, Python would start a text browser over the QR code.
    thread = threading.Thread(target=lambda: has_screen() and webbrowser.open(url), daemon=True)
    thread.start()
    return thread
