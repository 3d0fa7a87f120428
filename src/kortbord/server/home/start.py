"""The bare `kortbord` command: starts the table at home, or opens the one that is running."""

import http.client
import json
import logging
import time
from contextlib import closing

from kortbord.core import tr
from kortbord.server import logs, network, run
from kortbord.server.config import Config, bad_setting
from kortbord.server.home import welcome
from kortbord.server.home.deployment import Home
from kortbord.server.home.instance import Instance
from kortbord.server.home.owner import owner_key
from kortbord.server.home.tunnel import Status, Tunnel
from kortbord.server.network import Site
from kortbord.store.database import default_path, describe, locate, only_server, open_database
from kortbord.store.tables import Store


def start(
    host: str,
    port: int | None,
    usual_port: int,
    db: str | None,
    config: Config,
    *,
    browser: bool,
    share: bool,
    names: list[str],
) -> None:
    folder = default_path().parent
    key, instance = owner_key(folder), Instance(folder, describe(locate(db)))
    if running := instance.claim_or_find():
        return _open_running(running, key, browser, share)
    logs.set_up(logging.WARNING)
    with only_server(db):
        listener = network.listen_near(host, usual_port) if port is None else network.listen(host, port)
        tunnel_listener = network.listen("127.0.0.1", 0)
        site = Site(host, listener.getsockname()[1])
        tunnel = Tunnel(tunnel_listener.getsockname()[1], welcome.show_sharing)

        def on_ready() -> None:
            instance.announce(site)
            welcome.tell(tr("Kortbord is ready."))
            if port is None and site.port != usual_port:
                welcome.tell(
                    tr("Port {usual} is taken, so this is port {port}.", usual=usual_port, port=site.port)
                )
            welcome.show_addresses(site, key)
            welcome.tell(tr("Ctrl-C stops it, and the games are kept."))
            if browser:
                welcome.open_browser(welcome.owners_page(site.local_url, key))
            if share:
                tunnel.start()

        home = Home(site, names, key, tunnel, instance)
        return run.run([listener, tunnel_listener], home, Store(open_database(db)), config, on_ready)


def _open_running(site: Site, key: str, browser: bool, share: bool) -> None:
    welcome.tell(tr("Kortbord is already running."))
    welcome.show_addresses(site, key)
    if share:
        status = _ask(site, key, "POST", "/api/owner/share")
        while status.state == "starting":
            time.sleep(0.2)
            status = _ask(site, key, "GET", "/api/owner")
        welcome.show_sharing(status)
    if browser:
        welcome.open_browser(welcome.owners_page(site.local_url, key)).join(5)


def _ask(site: Site, key: str, method: str, path: str) -> Status:
    with closing(
        http.client.HTTPConnection(site.local_url.removeprefix("http://"), timeout=30)
    ) as connection:
        connection.request(method, path, headers={"Kortbord-Owner": key})
        answer = json.load(connection.getresponse())
    if "share" not in answer:
        raise bad_setting("The running table has another owner's key. Stop it, and start it again.")
    return Status(*(answer["share"][name] for name in Status._fields))
