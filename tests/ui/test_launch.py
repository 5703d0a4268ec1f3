"""`smt app`, with the server and the network mocked. Only loopback is ever listened on."""

import html
import socket
import tomllib
from types import SimpleNamespace

import pytest
import segno
from starlette.formparsers import MultiPartParser

from smt.cli import main
from smt.errors import InputError
from smt.resources import ROOT
from smt.ui import launch
from smt.ui.guard import Guard


@pytest.fixture
def served(monkeypatch):
    """What `smt app` asked for, in place of serving."""
    asked = SimpleNamespace(options={})

    def listen(host, port, tries=1):
        asked.host, asked.wanted = host, (port, tries)
        listener = socket.create_server((launch.LOOPBACK, 0))
        asked.port = listener.getsockname()[1]
        return listener

    monkeypatch.setattr(launch, "listen", listen)
    monkeypatch.setattr(launch, "_in_background", lambda *_: None)
    monkeypatch.setattr(launch.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(launch.st, "App", lambda script, **given: vars(asked).update(given))
    monkeypatch.setattr(MultiPartParser, "spool_max_size", 2**20)
    monkeypatch.setattr(launch.st, "set_option", asked.options.__setitem__)
    monkeypatch.setattr(launch.uvicorn, "Config", lambda app, **_: setattr(asked, "app", app))
    monkeypatch.setattr(launch.uvicorn.Server, "run", lambda *_: None)
    return asked


@pytest.fixture
def networks(monkeypatch):
    """Give the computer these interfaces, each as (address, whether it is up)."""

    def pretend(**interfaces):
        found = {
            name: [
                SimpleNamespace(family=socket.AF_INET6, address="::1"),
                SimpleNamespace(family=socket.AF_INET, address=address),
            ]
            for name, (address, _) in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=up) for name, (_, up) in interfaces.items()}
        monkeypatch.setattr(launch.psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(launch.psutil, "net_if_stats", lambda: states)

    return pretend


def test_without_share_only_this_computer_is_served(served, networks, capsys):
    networks(wifi=("192.0.2.7", True))
    assert main(["app"]) == 0
    assert served.host == "127.0.0.1"
    printed = capsys.readouterr().out
    assert f"http://127.0.0.1:{served.port}" in printed
    assert "192.0.2.7" not in printed and served.routes == [launch.DOWNLOADS]


def test_what_is_served_is_guarded_and_keeps_uploads_off_the_disk(served):
    assert main(["app"]) == 0
    assert isinstance(served.app, Guard) and MultiPartParser.spool_max_size == 0


def test_streamlits_own_prompts_are_off():
    options = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert options["logger"]["hideWelcomeMessage"] and not options["server"]["showEmailPrompt"]
    assert options["client"]["toolbarMode"] == "viewer" and not options["client"]["showErrorLinks"]


def test_share_shows_the_address_as_a_qr_code(served, networks, capsys):
    networks(**{"<wifi>": ("192.0.2.7", True)}, cable=("192.0.2.8", True))
    assert main(["app", "--share"]) == 0
    code = segno.make_qr(f"http://192.0.2.7:{served.port}")
    rows = capsys.readouterr().out.split("(<wifi>)\n")[1].split("\n  Give")[0].splitlines()
    halves = (" ▄", " ▀")  # the characters whose upper half is dark, and whose lower half is
    dark = [tuple(int(one in half) for one in row[2:]) for row in rows for half in halves]
    assert dark[:-1] == list(code.matrix_iter(border=2))
    page = served.routes[-1].endpoint(None).body.decode()
    assert code.svg_data_uri(light="white") in html.unescape(page) and "<wifi>" not in page


def test_share_prints_the_address_that_the_room_can_reach(served, networks, capsys):
    networks(lo=("127.0.0.1", True), wifi=("192.0.2.7", True), cable=("192.0.2.8", False))
    assert main(["app", "--share", "--port", "8600"]) == 0
    assert (served.host, served.wanted) == ("0.0.0.0", (8600, 1))
    assert served.options == {"client.showErrorDetails": "type"}
    given = [line.strip() for line in capsys.readouterr().out.splitlines() if "Give out" in line]
    assert given == [f"Give out: http://192.0.2.7:{served.port}  (wifi)"]


def test_share_with_no_network_says_so(served, networks, capsys):
    networks(lo=("127.0.0.1", True), unanswered=("169.254.3.4", True))
    assert main(["app", "--share"]) == 2
    assert "on no network" in capsys.readouterr().err
    assert not hasattr(served, "host")


def test_a_taken_port_is_passed_over_unless_it_was_asked_for():
    with socket.create_server((launch.LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is in use"):
            launch.listen(launch.LOOPBACK, port)
        with launch.listen(launch.LOOPBACK, port, launch.PORTS_TRIED) as listener:
            assert listener.getsockname()[1] > port


def test_a_connection_sends_each_message_at_once():
    with (
        launch.listen(launch.LOOPBACK, 8610, launch.PORTS_TRIED) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


@pytest.mark.parametrize("port", [0, 65536])
def test_an_impossible_port_is_refused(port):
    with pytest.raises(InputError, match="from 1 to 65535"):
        launch.listen(launch.LOOPBACK, port)
