"""Runs the server in this process until it is told to stop."""

import asyncio
import ipaddress
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

import prometheus_client
import uvicorn

from kortbord.core import quoted
from kortbord.server import connections, garbage, metrics
from kortbord.server.app import create_app
from kortbord.server.config import Config, bad_setting
from kortbord.server.house import House
from kortbord.server.network import Site
from kortbord.store.tables import Store


def read_proxies(given: Sequence[str]) -> list[str]:
    proxies = [proxy for text in given for proxy in text.replace(",", " ").split()]
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise bad_setting(f"A trusted proxy is an IP address or network, not {quoted(proxy)}.") from None
    return proxies


def serve_metrics(port: int) -> None:
    try:
        prometheus_client.start_http_server(port, "127.0.0.1", metrics.registry)
    except OSError as error:
        raise bad_setting(f"Cannot serve metrics on port {port}: {error.strerror}. Choose another.") from None


def run(
    listener: socket.socket,
    site: Site,
    store: Store,
    config: Config,
    proxies: Sequence[str],
    on_ready: Callable[[], None],
) -> None:
    http, websocket = connections.protocols(config, behind_proxy=bool(proxies))
    settings = uvicorn.Config(
        create_app(House(store, config, site)),
        http=http,
        ws=websocket,
        ws_max_size=config.message_bytes,
        ws_per_message_deflate=False,  # it would hold a compressor's memory for every socket
        ws_ping_interval=config.client_seconds * 1.5,
        ws_ping_timeout=config.client_seconds * 1.5,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=list(proxies),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            self.collecting = asyncio.create_task(garbage.collect_for_ever())
            on_ready()

    # Connections inherit this. Without uvloop nothing else sets it, and every answer would wait for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    # The writer thread gives up the interpreter lock in every database call, and must get it back soon.
    sys.setswitchinterval(0.001)
    _allow_open_files(config.connections + config.sockets + 256)
    with suppress(KeyboardInterrupt):  # Ctrl-C is how a server is meant to end
        Server(settings).run([listener])


def _allow_open_files(wanted: int) -> None:
    """The usual allowance, 256 or 1,024, is less than the limits on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for attempt in (wanted, hard, 10_240):
            if attempt > soft:
                with suppress(ValueError, OSError):
                    return resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
    return None
