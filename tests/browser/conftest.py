"""One server and one Chromium for the whole session, and a fresh visitor for each test."""

import os
import shutil
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    path = next(filter(None, found), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def app_url(browser, pytestconfig):
    """The address of `smt app`, with no slash at the end."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "smt", "app", "--port", str(port)],
        cwd=pytestconfig.rootpath,
        env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert any("URL" in line for line in server.stdout), "the app did not start"
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture
def page(browser, app_url):
    """A projector-sized window; `page.goto("/compare")` opens a page of the app.

    The test fails if it ends on a traceback, or if the page asked for anything from elsewhere.
    """
    context = browser.new_context(base_url=app_url, viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    requested = []
    context.on("request", lambda request: requested.append(request.url))
    page = context.new_page()
    yield page
    tracebacks = page.get_by_test_id("stException").all_inner_texts()
    context.close()
    assert not tracebacks
    assert not [url for url in requested if url.startswith("http") and not url.startswith(app_url)]
