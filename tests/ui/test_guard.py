"""The guard, called as a function. Nothing is sent, and Streamlit's look-ups are mocks."""

import asyncio
from unittest.mock import Mock

import pytest
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from streamlit import net_util
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from smt.errors import InputError
from smt.ui import guard

OWN = "127.0.0.1:8501"
ANYWHERE = [OWN, "localhost:8501", "LOCALHOST", "[::1]:8501", "192.0.2.7:8501", "lab.example.edu"]
IN_A_ROOM = ["teacher-pc:8501", "Teachers-Mac.local.:8501", "pc.lan", "pc12.example.edu:8501"]
FOREIGN = ["other.example", "127.0.0.1.other.example", "pc.local.other.example:8501", "[", ""]
FOREIGN += ["other.example@localhost", "localhost/other.example", None]


@pytest.fixture(autouse=True)
def look_up(monkeypatch):
    mock = Mock(return_value=None)
    monkeypatch.setattr(net_util, "get_external_ip", mock)
    monkeypatch.setattr(net_util, "get_internal_ip", mock)
    monkeypatch.setattr(guard.socket, "gethostname", lambda: "PC12.example.edu")
    return mock


def gets_in(kind, host, origin=None, share=True):
    """Whether the request passes the guard, and then Streamlit's own check."""
    passed, sent = [], []

    async def streamlit(scope, receive, send):
        headers = Headers(scope=scope)
        passed.append(_is_origin_allowed(headers.get("origin"), headers.get("host")))

    async def send(message):
        sent.append(message)

    given = {b"host": host, b"origin": origin}
    headers = [(name, value.encode()) for name, value in given.items() if value is not None]
    guarded = guard.Guard(streamlit, share, ["Lab.Example.edu"])
    asyncio.run(guarded({"type": kind, "headers": headers}, None, send))
    if not passed:
        assert sent[0].get("status") == 403 or sent[0]["type"] == "websocket.close"
    return passed == [True]


@pytest.mark.parametrize("kind", ["http", "websocket"])
class TestRequests:
    @pytest.mark.parametrize("host", ANYWHERE + IN_A_ROOM)
    def test_a_room_gets_in_by_any_address_or_local_name(self, kind, host, look_up):
        assert gets_in(kind, host) and gets_in(kind, host, f"http://{host}")
        assert gets_in(kind, host, share=False) == (host in ANYWHERE)
        look_up.assert_not_called()

    @pytest.mark.parametrize("host", FOREIGN)
    def test_a_foreign_host_is_refused(self, kind, host):
        assert not gets_in(kind, host) and not gets_in(kind, host, f"http://{host}")

    @pytest.mark.parametrize(
        "origin", ["https://other.example", "null", "", "http://127.0.0.1:9", "http://192.0.2.9"]
    )
    def test_a_foreign_origin_is_refused_with_no_look_up(self, kind, origin, look_up):
        assert not gets_in(kind, OWN, origin)
        look_up.assert_not_called()


def test_unguarded_streamlit_would_look_up_the_address(look_up):
    _is_origin_allowed("https://other.example", OWN)
    look_up.assert_called()


def test_a_url_is_not_a_host_name():
    with pytest.raises(InputError, match="takes a name"):
        guard.Guard(None, True, ["http://lab.example.edu"])


def test_a_large_upload_stays_in_memory(monkeypatch):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="pairs.tsv"\r\n\r\n'
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=b")]}

    async def receive():
        return {"type": "http.request", "body": head + b"a" * 3_000_000 + b"\r\n--b--\r\n"}

    async def goes_to_disk():
        async with Request(scope, receive).form() as form:
            return form["file"].file.name is not None

    monkeypatch.setattr(MultiPartParser, "spool_max_size", 2**20)
    assert asyncio.run(goes_to_disk())
    guard.keep_uploads_in_memory()
    assert not asyncio.run(goes_to_disk())
