"""A visitor with no browser, who speaks Streamlit's protocol over a real connection."""

import time
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

PATIENCE = 120  # seconds


class PageError(Exception):
    """The page showed a traceback or an error message."""


class Widget(NamedTuple):
    element: Any
    fragment: str


class Visitor:
    """Each action returns when the server has finished answering it. Use it in a `with` block."""

    def __init__(self, url: str) -> None:
        self.url, self._query = url, ""
        self._page: dict[str, str] = {}
        self._http = requests.Session()
        self._http.trust_env = False  # no proxy
        # The server drops an idle connection just as a student's next change is due. A browser
        # would try again; this opens a new one each time.
        self._http.headers["Connection"] = "close"
        self._timer: Any = None  # a part of the page that has asked to be run again
        self.widgets: dict[str, Widget] = {}  # by key, and by label
        self._shown: dict[tuple[int, ...], bytes] = {}  # by place in the page
        self.html = ""  # of the last answer

    def __enter__(self) -> Visitor:
        address = f"{self.url.replace('http', 'ws')}/_stcore/stream"
        connection = connect(address, max_size=None, proxy=None, open_timeout=PATIENCE)
        self._socket = connection.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()
        self._http.close()

    def open(self, page: str = "", **parameters: object) -> None:
        self._page, self._query = {"page_name": page}, urlencode(parameters)
        self._run()

    def click(self, name: str) -> None:
        self._change(name, trigger_value=True)

    def type(self, name: str, text: str) -> None:
        self._change(name, string_value=text)

    def slide(self, name: str, value: float) -> None:
        self._change(name, double_array_value={"data": [value]})

    def choose(self, name: str, beginning: str) -> None:
        """The option of a radio or a menu that begins so."""
        options = self.widgets[name].element.options
        self.type(name, next(option for option in options if option.startswith(beginning)))

    def press(self, name: str, option: str) -> None:
        """One of a row of buttons."""
        self._change(name, string_array_value={"data": [option]})

    def upload(self, name: str, path: Path) -> None:
        ask = {"file_names": [path.name], "session_id": self._session}
        urls = self._ask("file_urls_response", file_urls_request=ask).file_urls[0]
        token = self._http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
        files = {"file": (path.name, path.read_bytes())}
        sent = self._http.put(
            self.url + urls.upload_url, files=files, headers={"X-Xsrftoken": token}
        )
        sent.raise_for_status()
        file = {"name": path.name, "file_id": urls.file_id, "file_urls": urls}
        self._change(name, file_uploader_state_value={"uploaded_file_info": [file]})

    def download(self, name: str) -> bytes:
        return self.fetch(self.address_of(name))

    def address_of(self, download: str) -> str:
        return f"/{self.widgets[download].element.url}"

    def fetch(self, path: str) -> bytes:
        fetched = self._http.get(self.url + path)
        fetched.raise_for_status()
        return fetched.content

    def is_live(self, name: str) -> bool:
        return name in self.widgets and not self.widgets[name].element.disabled

    def digest(self) -> bytes:
        """Of the text, the drawings and the charts' data that are on the page."""
        return sha256(b"".join(sorted(self._shown.values()))).digest()

    def wait(self, until: float = float("inf")) -> None:
        """Keep a job's progress up to date, as a browser does, until it ends or until that time."""
        while self._timer and time.perf_counter() < until:
            time.sleep(self._timer.interval)
            self._run(fragment_id=self._timer.fragment_id, is_auto_rerun=True)

    def _change(self, name: str, **value: Any) -> None:
        element, fragment = self.widgets[name]
        self._run(fragment_id=fragment, widget_states={"widgets": [{"id": element.id, **value}]})

    def _run(self, **state: Any) -> None:
        self.html = self._problem = ""
        state |= self._page | {"query_string": self._query}
        if not state.get("fragment_id"):
            self._timer, self.widgets, self._shown = None, {}, {}
        outcome = self._ask("script_finished", rerun_script=state)
        while outcome == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self._timer, self.widgets, self._shown = None, {}, {}
            outcome = self._receive("script_finished")
        if self._problem:
            raise PageError(self._problem)

    def _ask(self, answer: str, **request: Any) -> Any:
        self._socket.send(BackMsg(**request).SerializeToString())
        return self._receive(answer)

    def _receive(self, wanted: str) -> Any:
        while True:
            message = ForwardMsg.FromString(self._socket.recv(PATIENCE))
            kind = message.WhichOneof("type")
            content = getattr(message, kind)
            if kind == wanted:
                return content
            if kind == "new_session":
                self._session = content.initialize.session_id
            elif kind == "navigation":
                self._page = {"page_script_hash": content.page_script_hash}
            elif kind == "page_info_changed":
                self._query = content.query_string
            elif kind == "auto_rerun":
                self._timer = content
            elif kind == "stop_auto_rerun":
                self._timer = None
            elif kind == "delta":
                self._place(tuple(message.metadata.delta_path), content.new_element)
                self._see(content)

    def _place(self, path: tuple[int, ...], element: Any) -> None:
        """It takes the place of what was there, and of all that was inside that."""
        self._shown = {at: one for at, one in self._shown.items() if at[: len(path)] != path}
        html = "" if element.html.unsafe_allow_javascript else element.html.body
        text = html + element.bidi_component.json + element.markdown.body + element.alert.body
        tables = (table.data.data for table in element.vega_lite_chart.datasets)
        if text != "null":  # as for a script, which is sent only once
            self._shown[path] = text.encode() + b"".join(tables)

    def _see(self, delta: Any) -> None:
        kind = delta.new_element.WhichOneof("type")
        element = getattr(delta.new_element, kind) if kind else delta.add_block.tab_container
        if kind == "exception":
            self._problem = f"{element.type}: {element.message}"
        elif kind == "alert" and element.format == Alert.ERROR:
            self._problem = element.body
        elif kind in ("html", "bidi_component"):
            self.html += element.body if kind == "html" else element.json
        if kind == "link_button":
            self.widgets[element.label] = Widget(element, delta.fragment_id)
        elif getattr(element, "id", ""):
            for name in (element.id.split("-", 2)[-1], getattr(element, "label", "")):
                self.widgets[name] = Widget(element, delta.fragment_id)
