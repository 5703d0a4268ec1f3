"""In Chromium: from a launch or a click to the screen. CPU and memory are the server's."""

import time
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page, sync_playwright

from benchmarks.cost import Watch, median_cost
from benchmarks.inputs import Inputs
from benchmarks.server import chromium_path, serve
from benchmarks.table import Row, timed

START_WITHIN = 4  # seconds
PROJECTOR = {"width": 1366, "height": 768}


def measure(inputs: Inputs) -> Iterator[Row]:
    if not chromium_path():
        yield Row("Chromium is not on the PATH", "not measured", None, "a browser", False)
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_path()).new_page(
            viewport=PROJECTOR
        )
        page.set_default_timeout(180_000)
        launched = time.perf_counter()
        with serve() as server:
            with Watch(server.pid) as watch:
                page.goto(server.url, wait_until="commit")
                _until(page, ".output.final")
            cost = watch.cost._replace(seconds=time.perf_counter() - launched)
            yield timed("From smt app to the first translation", cost, START_WITHIN)

            each = partial(median_cost, server.pid)
            page.wait_for_selector(".convergence svg")
            page.get_by_role("button", name="First").click()
            page.get_by_text("Skip rejected steps").click()
            page.wait_for_url("**walk=all*")
            yield timed("A step, median", each(partial(_step, page), range(1, 10)))
            yield timed("A new sentence, median", each(partial(_retype, page), range(100, 109)))
            for name, shown in (
                ("Compare", ".headline"),
                ("Explore", ".finding"),
                ("Syntax", ".st-key-syntax svg"),
                ("Learn", ".learn"),
                ("Own data", ".invitation"),
            ):
                yield timed(f"Opening {name}", each(partial(_open, page, name), [shown]))


def _until(page: Page, selector: str, text: str = "") -> None:
    holds = "([s, text]) => document.querySelector(s)?.textContent.includes(text)"
    page.wait_for_function(holds, arg=[selector, text])


def _step(page: Page, number: int) -> None:
    page.locator(".st-key-next button").dispatch_event("click")
    _until(page, ".narration", f"step {number} of")


def _retype(page: Page, number: int) -> None:
    page.get_by_role("textbox").first.fill(f"The otter stole {number} sandwiches from the boy.")
    page.keyboard.press("Enter")
    _until(page, ".output.final", str(number))


def _open(page: Page, name: str, shown: str) -> None:
    page.get_by_role("link", name=name).click()
    _until(page, shown)
