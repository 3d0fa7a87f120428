"""Runs the server in this process until it is told to stop."""

import asyncio
import ipaddress
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import cast

import prometheus_client
import uvicorn

from kortbord.core import quoted
from kortbord.server import metrics
from kortbord.server.app import create_app
from kortbord.server.config import Config, bad_setting
from kortbord.server.connections import Connections, SocketProtocol
from kortbord.server.deployment import Deployment
from kortbord.server.host import Host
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
    listeners: list[socket.socket],
    deployment: Deployment,
    store: Store,
    config: Config,
    on_ready: Callable[[], None],
) -> None:
    def stop() -> None:
        server.should_exit = True

    settings = uvicorn.Config(
        create_app(Host(store, config, deployment), on_ready, stop),
        # One aborted connection closes the listener of Windows' own loop for good (cpython#93821).
        loop="winloop:new_event_loop" if sys.platform == "win32" else "auto",
        http=cast(type[asyncio.Protocol], Connections(config, deployment).protocol),
        ws=SocketProtocol,
        ws_max_size=config.message_bytes,
        ws_per_message_deflate=False,  # it would hold a compressor's memory for every socket
        ws_ping_interval=config.client_seconds * 1.5,
        ws_ping_timeout=config.client_seconds * 1.5,
        proxy_headers=bool(deployment.proxies),
        forwarded_allow_ips=list(deployment.proxies),
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(settings)
    for listener in listeners:
        # Connections inherit this. Without uvloop nothing else sets it, and every answer would wait for an
        # ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    _allow_open_files(config.connections + config.sockets + 256)
    with suppress(KeyboardInterrupt):  # Ctrl-C is how a server is meant to end
        server.run(listeners)


def _allow_open_files(wanted: int) -> None:
    """The usual allowance, 256 or 1,024, is less than the limits on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for attempt in (wanted, hard, 10_240):
            if attempt > soft:
                with suppress(ValueError, OSError, OverflowError):
                    return resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
    return None
