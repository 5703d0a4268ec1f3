"""What stands between the network and Streamlit.

Another site's page, open in the teacher's browser, can reach the app in two ways. It can call the
app's address, and then its Origin differs from the Host. Streamlit would answer that by asking a
service on the internet for this computer's public address. Or it can point its own name at this
computer (DNS rebinding), and then the Host is that name. Both are refused here.
"""

import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from smt.errors import InputError

# Nobody can register a name that ends in one of these: only a local network can give it out.
LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
UNKNOWN_NAME = (
    "SMT Lab does not answer to this name. Use the address that it printed when it started, "
    "or start it with --host-name and this name."
)
FOREIGN_PAGE = "SMT Lab answers only its own pages."


class Guard:
    def __init__(self, app: ASGIApp, share: bool, names: Iterable[str] = ()) -> None:
        self._app, self._share = app, share
        self._names = {"localhost"}
        for name in names:
            if not (found := _name_in(name)):
                raise InputError(f"--host-name takes a name such as lab.example.edu, not {name!r}.")
            self._names.add(found)
        if share:
            self._names.add(socket.gethostname().lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(Headers(scope=scope))):
            is_http = scope["type"] == "http"
            answer = PlainTextResponse(refusal, 403) if is_http else WebSocketClose()
        await answer(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(_name_in(host)):
            return UNKNOWN_NAME
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return FOREIGN_PAGE
        return None

    def _is_ours(self, name: str) -> bool:
        if not name:
            return False
        is_local = "." not in name or name.endswith(LOCAL_ENDINGS)
        # An address cannot be pointed elsewhere, and a router may know us by one that we do not.
        return name in self._names or _is_address(name) or (self._share and is_local)


def keep_uploads_in_memory() -> None:
    """Starlette moves an upload to a temporary file once it is this large. Zero means never."""
    MultiPartParser.spool_max_size = 0


def _name_in(host: str) -> str:
    """The name in `name` or `name:port`. It is empty if the text is anything else."""
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    if parts.netloc != host or parts.username is not None:
        return ""
    return (parts.hostname or "").removesuffix(".")


def _is_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True
