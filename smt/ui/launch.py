"""`smt app`: serve the entry script, wherever it was installed, to this computer or to a room."""

import gc
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from ipaddress import IPv4Address

import psutil
import streamlit as st
import uvicorn
from starlette.responses import HTMLResponse
from starlette.routing import Route

from smt.api import translate
from smt.display.invitation import code_as_text, invitation_html
from smt.errors import InputError
from smt.jobs.memory import return_freed_memory
from smt.resources import APP_SCRIPT
from smt.ui.downloads import DOWNLOADS
from smt.ui.guard import Guard, keep_uploads_in_memory
from smt.ui.visitors import lifespan

LOOPBACK, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
PORTS_TRIED = 100
INVITATION = "/join"
# New objects. At Python's default, one search sets off the garbage collector dozens of times.
COLLECT_EVERY = 10_000


def launch(port: int | None = None, share: bool = False, names: Sequence[str] = ()) -> None:
    """Serve the app until interrupted."""
    return_freed_memory()
    invitation = Route(INVITATION, lambda _: HTMLResponse(invitation_html(_urls(room, port))))
    routes = [DOWNLOADS, invitation] if share else [DOWNLOADS]
    # From here on, Streamlit reads the .streamlit/ beside the script.
    app = Guard(st.App(APP_SCRIPT, routes=routes, lifespan=lifespan), share, names)
    room = room_addresses() if share else {}
    if share and not room:
        raise InputError("This computer is on no network. Join the room's, or leave out --share.")
    host = EVERY_NETWORK if share else LOOPBACK
    if port is None:
        listener = listen(host, st.get_option("server.port"), PORTS_TRIED)
    else:
        listener = listen(host, port)
    with listener, suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        if share:
            st.set_option("client.showErrorDetails", "type")  # A traceback names local files.
        print(_welcome(port, room), flush=True)
        if not st.get_option("server.headless"):
            _in_background(webbrowser.open, f"http://{LOOPBACK}:{port}")
        _in_background(_warm_up)
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # to end as tidily as at Ctrl-C
        keep_uploads_in_memory()
        gc.set_threshold(COLLECT_EVERY)
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws_max_size=st.get_option("server.maxMessageSize") * 2**20,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])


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


def _urls(room: dict[str, str], port: int | None) -> dict[str, str]:
    return {f"http://{address}:{port}": network for address, network in room.items()}


def _welcome(port: int, room: dict[str, str]) -> str:
    lines = ["SMT Lab is running. Ctrl+C stops it.", f"  Your URL: http://{LOOPBACK}:{port}"]
    for url, network in _urls(room, port).items():
        lines += [f"  Give out: {url}  ({network})", code_as_text(url, _shows_colours())]
    if len(room) > 1:
        lines.append("This computer is on several networks. Give out the address on the room's.")
    if room:
        lines.append(f"To show the code on the projector: http://{LOOPBACK}:{port}{INVITATION}")
        lines.append("Anyone who can reach that address can use the app: it has no password.")
    else:
        lines.append("Only this computer can open it. To serve a room, run: smt app --share")
    return "\n".join(lines)


def _shows_colours() -> bool:
    """Windows's old console would print the escape codes. It is dark, and needs none."""
    return sys.stdout.isatty() and sys.platform != "win32"


def _warm_up() -> None:
    """Do the first page's slow parts while the browser is still starting."""
    with suppress(InputError):  # The page will say what is wrong.
        for method in ("phrases", "words"):  # They read different tables.
            translate("Ready.", method)
    import_module("smt.ui.translate.player")


def _in_background(function: Callable[..., object], *arguments: str) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()
