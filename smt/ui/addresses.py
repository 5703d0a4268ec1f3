"""Where the app listens, and the addresses that reach it."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

from smt.errors import InputError

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
PORTS_TRIED = 100


def listen(host: str, port: int, tries: int = 1) -> socket.socket:
    """A socket on the first of so many ports that is free."""
    if not 0 < port < 2**16:
        raise InputError(f"The port must be from 1 to 65535, not {port}.")
    for candidate in range(port, min(port + tries, 2**16)):
        with suppress(OSError):
            listener = socket.create_server((host, candidate))
            # Connections inherit this. Without it, the end of each answer waits 40 ms for the
            # browser to acknowledge its beginning (Nagle's algorithm).
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {port} is in use, or is not allowed. Choose another with --port.")


def room_addresses() -> dict[str, str]:
    """This computer's addresses on networks, each with its network's name. Nothing is sent."""
    connected = [name for name, status in psutil.net_if_stats().items() if status.isup]
    found = {
        IPv4Address(entry.address): name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in connected and entry.family == socket.AF_INET
    }
    return {
        str(address): name
        for address, name in found.items()
        if not (address.is_loopback or address.is_link_local)
    }
