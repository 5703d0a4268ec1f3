"""One server in all, one Chromium for each file, and a fresh visitor for each test."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import chromium_path, serve

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which must end before other tests start theirs."""
    path = chromium_path()
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def app_url():
    """The address of `smt app`, with no slash at the end."""
    with serve() as server:
        yield server.url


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
