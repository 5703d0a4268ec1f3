"""A real `smt app` on loopback, for benchmarks, pictures and tests."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from smt.resources import ROOT

_SETTINGS = {"STREAMLIT_SERVER_HEADLESS": "true"}
_FIRST_PORT = {"STREAMLIT_SERVER_PORT": "8610"}  # not 8501, which an open tab would reconnect to


class Server(NamedTuple):
    url: str  # with no slash at the end
    app: subprocess.Popen[bytes]

    @property
    def pid(self) -> int:
        return self.app.pid

    def holds(self, word: str) -> dict[str, list[str]]:
        """What has this word in it, and visitors' models, in the "server" and in its "workers"."""
        self.app.stdin.write(f"{list(map(ord, word))}\n".encode())
        self.app.stdin.flush()
        return json.loads(next(line for line in self.app.stdout if line.startswith(b"{")))


@contextmanager
def serve(can_be_searched: bool = False, **variables: str) -> Iterator[Server]:
    module = ["benchmarks.held"] if can_be_searched else ["smt", "app"]
    command, pipe = [sys.executable, "-m", *module], subprocess.PIPE
    environment = _FIRST_PORT | os.environ | _SETTINGS | variables
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdin=pipe, stdout=pipe) as app:
        try:
            welcome = next((line for line in app.stdout if b"URL" in line), None)
            assert welcome, "the app did not start"
            yield Server(welcome.split()[-1].decode(), app)
        finally:
            try:
                app.send_signal(signal.SIGINT)  # Ctrl-C, which must end it whatever it is doing
                app.communicate(timeout=60)
            finally:
                app.kill()


def chromium_path() -> str | None:
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return next(filter(None, found), None)
