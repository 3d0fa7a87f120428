"""Listening, and the addresses that people are given."""

import errno
import ipaddress
import re
import socket
from contextlib import suppress
from dataclasses import dataclass

import ifaddr
import segno

from kortbord.core import Json, quoted
from kortbord.server.config import bad_setting

PLAIN_HOST = re.compile(r"([a-z0-9._-]{1,253}|\[[0-9a-f:.]{2,45}\])(:\d{1,5})?", re.IGNORECASE | re.ASCII)
_EVERYWHERE = ("0.0.0.0", "::")
_FORBIDDEN = (errno.EACCES, 10013)  # the latter is Windows' number
_VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vmnet|vbox|virtual|vmware|hyper-v|bridge|tun|tap|tailscale|wg|zt|vpn|ppp|ipsec",
    re.I,
)
_NOBODYS_ADDRESS = "198.51.100.1"  # kept for examples by RFC 5737
_HOME_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


class PortUnavailable(OSError):
    @property
    def is_forbidden(self) -> bool:
        return self.errno in _FORBIDDEN


@dataclass(frozen=True)
class Site:
    """Where the server can be reached."""

    host: str
    port: int
    public_url: str | None = None

    @property
    def local_url(self) -> str:
        return _url("127.0.0.1" if self.host in _EVERYWHERE else self.host, self.port)

    def network_urls(self) -> list[str]:
        """For other devices, the likeliest first. Asked anew each time: a laptop changes networks."""
        if self.public_url:
            return [self.public_url]
        hosts = home_addresses() if self.host in _EVERYWHERE else [self.host]
        return [_url(host, self.port) for host in hosts if not _is_loopback(host)]

    def best_url(self) -> str:
        return next(iter(self.network_urls()), self.local_url)

    def url_to_share(self, scheme: str, host_header: str) -> str:
        """The address that the caller used, unless it would lead another device nowhere."""
        asked = PLAIN_HOST.fullmatch(host_header)
        used = f"{scheme}://{host_header}" if asked else self.local_url
        if asked and not self.public_url and not _is_loopback(asked[1].strip("[]")):
            return used
        return next(iter(self.network_urls()), used)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower() == "localhost"
    return address.is_loopback or address.is_unspecified


def own_addresses() -> dict[str, str]:
    """This machine's IPv4 addresses, each with its interface's name."""
    adapters = ifaddr.get_adapters()
    return {entry.ip: one.nice_name for one in adapters for entry in one.ips if isinstance(entry.ip, str)}


def home_addresses() -> list[str]:
    """For phones, the likeliest first. A VPN may have the default route, and still comes last."""
    interfaces, routed = own_addresses(), _address_of_default_route()

    def rank(text: str) -> tuple[object, ...]:
        address, virtual = ipaddress.IPv4Address(text), bool(_VIRTUAL.search(interfaces[text]))
        usual = text.startswith("192.168.")
        return address.is_link_local, virtual, text != routed, not address.is_private, not usual, text

    return sorted((text for text in interfaces if not _is_loopback(text)), key=rank)


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket only looks the route up, and sends nothing. A cabin may have none."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((_NOBODYS_ADDRESS, 9))
        return str(probe.getsockname()[0])
    return None


def own_names() -> set[str]:
    """What this machine is called at home. Nobody can register a name under those endings."""
    name = host_name(socket.gethostname())
    return {"localhost", name, *(name.partition(".")[0] + ending for ending in _HOME_ENDINGS)}


def host_name(text: str) -> str:
    """A Host header, a name or an address, with no port and in one spelling."""
    found = PLAIN_HOST.fullmatch(text.strip())
    return (found[1] if found else text).lower().strip("[]").removesuffix(".").removeprefix("::ffff:")


def read_public_url(text: str) -> str:
    """As browsers write it in Origin."""
    scheme, _, rest = text.strip().lower().partition("://")
    host = PLAIN_HOST.fullmatch(rest.rstrip("/"))
    if scheme not in ("http", "https") or not host or int((host[2] or ":0")[1:]) > 65535:
        raise bad_setting(
            f"The address must look like https://cards.example.org, with no path, not {quoted(text)}."
        )
    return f"{scheme}://{host[0].removesuffix(':443' if scheme == 'https' else ':80')}"


def listen(host: str, port: int) -> socket.socket:
    try:
        return _bind(host, port)
    except PortUnavailable as error:
        other = 18_000 + port % 1000 if error.is_forbidden or port == 65535 else port + 1
        cause = (
            f"The system keeps port {port} from Kortbord. Choose another"
            if error.is_forbidden
            else f"Port {port} is already in use. Stop the program that has it, or choose another"
        )
        raise bad_setting(f"{cause}: --port {other}") from None


def listen_near(host: str, port: int) -> socket.socket:
    """The same port at every start if it can be had, since browsers keep their seats by address.

    Windows reserves ports by the hundred, so the last tries are far apart.
    """
    for candidate in [*range(port, port + 10), *range(port + 10_000, 49_152, 10_000)]:
        with suppress(PortUnavailable):
            return _bind(host, candidate)
    return listen(host, 0)


def _bind(host: str, port: int) -> socket.socket:
    try:
        if host in _EVERYWHERE:
            # macOS and Windows would let us share the port, and send this computer's browser to the other.
            socket.create_server(("127.0.0.1", port)).close()
        if ":" in host:
            both = host == "::" and socket.has_dualstack_ipv6()
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=both)
        return socket.create_server((host, port))
    except (OSError, OverflowError, TypeError, ValueError) as error:
        if (number := getattr(error, "errno", None)) in (errno.EADDRINUSE, *_FORBIDDEN):
            raise PortUnavailable(number, port) from None
        raise bad_setting(f"Cannot listen on {quoted(host)}, port {port}: {error}") from None


def link(url: str) -> Json:
    """An address with its QR code as an SVG path: one rectangle for each run of dark modules."""
    rows = segno.make(url, micro=False).matrix
    runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(b"\x01+", row))
    path = "".join(f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for y, run in runs)
    return {"url": url, "qr": {"size": len(rows), "path": path}}
