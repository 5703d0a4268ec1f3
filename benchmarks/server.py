"""A real `smt app` on loopback, for benchmarks, pictures and tests."""

import os
import shutil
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
    pid: int


@contextmanager
def serve() -> Iterator[Server]:
    command = [sys.executable, "-m", "smt", "app"]
    environment = _FIRST_PORT | os.environ | _SETTINGS
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as app:
        try:
            welcome = next((line for line in app.stdout if b"URL" in line), None)
            assert welcome, "the app did not start"
            yield Server(welcome.split()[-1].decode(), app.pid)
        finally:
            app.kill()


def chromium_path() -> str | None:
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return next(filter(None, found), None)
