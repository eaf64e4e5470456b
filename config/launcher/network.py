"""Where the site listens, and the address that people are given for it."""

import errno
import re
import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import psutil

from config.launcher.errors import LaunchError

# Containers, virtual machines and VPNs have addresses too, which no phone in the room can reach.
VIRTUAL = re.compile(
    "br-|bridge|cni|docker|lx[cd]|podman|tailscale|tap|u?tun|v(box|eth|irbr|mnet)|wg"
)


@dataclass(frozen=True, slots=True)
class Listener:
    socket: socket.socket
    url: str
    hosts: tuple[str, ...]
    """What a visitor may have typed to get here."""

    @property
    def own_address(self) -> tuple[str, int]:
        """How this machine reaches the socket."""
        address, port = self.socket.getsockname()[:2]
        return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port

    @property
    def is_loopback(self) -> bool:
        return ip_address(self.socket.getsockname()[0]).is_loopback


def listen(host: str | None, port: int, *, lan: bool) -> Listener:
    host = (host or ("0.0.0.0" if lan else "127.0.0.1")).strip("[]").lower()
    family, address = _resolve(host)
    names = [host, address]
    if ip_address(address).is_unspecified:
        found = rank_addresses(_interfaces())
        if lan and not found:
            raise LaunchError("This machine is on no network; connect it to one, or drop --lan.")
        machine = socket.gethostname().lower()
        names = [*found, "127.0.0.1", machine, f"{machine.removesuffix('.local')}.local", host]
    bound = _bind(family, address, port)
    hosts = tuple(f"[{name}]" if ":" in name else name for name in names)
    port = bound.getsockname()[1]
    # A browser leaves the default port out of the origin that it sends.
    return Listener(bound, f"http://{hosts[0]}" + ("" if port == 80 else f":{port}"), hosts)


def rank_addresses(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """Of (interface, IPv4 address) pairs, first the address that a room most likely shares."""

    def unlikeliness(pair: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = pair
        return bool(VIRTUAL.match(name)), address.is_link_local, not address.is_private

    parsed = [(name, IPv4Address(address)) for name, address in interfaces]
    ranked = sorted(parsed, key=unlikeliness)
    return [str(address) for _, address in ranked if not address.is_loopback]


def _interfaces() -> list[tuple[str, str]]:
    """Read from the system, so nothing is sent and a network without internet works too."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        (name, address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name not in down
    ]


def _resolve(host: str) -> tuple[socket.AddressFamily, str]:
    # Browsers take these names for loopback whether or not the system's resolver does.
    if host.endswith(".localhost"):
        return socket.AF_INET, "127.0.0.1"
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise LaunchError(f"There is no host {host!r}; check --host.") from error
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    return family, str(address[0])


def _bind(family: socket.AddressFamily, address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port), family=family, backlog=2048)
    except OSError as error:
        sentences = {
            errno.EADDRINUSE: f"Port {port} is already in use; choose another with --port.",
            errno.EACCES: f"You may not listen on port {port}; choose one above 1023 with --port.",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this machine; check --host.",
        }
        other = f"Cannot listen on {address}, port {port}: {error.strerror}."
        raise LaunchError(sentences.get(error.errno or 0, other)) from error
