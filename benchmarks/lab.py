"""Time the Explore and Compare pages in Chromium, from a click to the answer on screen.

    python benchmarks/lab.py

It starts its own server on loopback, so nothing that it times has been computed before.
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright


@contextmanager
def serve() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-u", "-m", "smt", "app", "--port", str(port)]
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout and any("URL" in line for line in server.stdout)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def visit(browser: Browser, url: str, ready: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(180_000)
    page.goto(url)
    page.locator(ready).first.wait_for()
    return page


def until(page: Page, selector: str, pattern: str = ".") -> float:
    """The time at which such an element first holds such text."""
    holds = "([s, p]) => RegExp(p).test(document.querySelector(s)?.textContent ?? '')"
    page.wait_for_function(holds, arg=[selector, pattern], polling=20)
    return time.perf_counter()


def retype(page: Page, number: int) -> float:
    """Seconds for the first page to answer a new sentence."""
    page.get_by_role("textbox").first.fill(f"The otter stole {number} sandwiches from the boy.")
    start = time.perf_counter()
    page.keyboard.press("Enter")
    return until(page, ".output.final", str(number)) - start


def time_map(browser: Browser, url: str, other: Page | None, seed: int) -> None:
    page = visit(browser, f"{url}/explore?seed={seed}", ".finding")
    page.get_by_role("combobox", name="Sentences").click()
    option = page.get_by_role("option", name="30 built-in sentences", exact=True)
    option.hover()
    start = time.perf_counter()
    page.keyboard.press("Enter")
    some_cells = "^[^±…]*([±…][^±…]*){1,24}$"  # The map before this one has all 25.
    first = until(page, "[data-testid=stVegaLiteChart]", some_cells) - start
    if other:
        waits = []
        while not page.locator(".finding").count() or not waits:
            waits.append(retype(other, 200 + len(waits)))
            time.sleep(1)
        report("  another visitor's sentence meanwhile, median", median(waits))
        report(f"  the slowest of those {len(waits)}", max(waits))
        report("  the whole map, with that visitor", until(page, ".finding") - start)
    else:
        page.locator("[data-testid=stProgress]").wait_for(state="detached")
        report("5 × 5 map, 30 sentences, 3 seeds: first cell", first)
        report("  the whole map", until(page, ".finding") - start)
    page.close()


def time_comparisons(browser: Browser, url: str) -> None:
    page = visit(browser, url, ".output.final")
    start = time.perf_counter()
    page.get_by_role("link", name="Compare").click()
    report("Opening Compare: Greedy against Phrases", until(page, ".headline") - start)
    page.close()
    for method in ("Original rule", "Words", "Beam search"):
        # Another seed, or the ladder would already have translated some of these.
        page = visit(browser, f"{url}/compare?show=spread&method=greedy&seed=9", ".headline")
        start = time.perf_counter()
        page.get_by_test_id("stSidebar").get_by_text(re.compile(f"^{method}")).first.click()
        report(f"  Greedy against {method}", until(page, ".headline", method) - start)
        page.close()


def report(what: str, seconds: float) -> None:
    print(f"{what:52}{seconds:6.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="its path")
    chromium = parser.parse_args().chromium
    with serve() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        other = visit(browser, url, ".output.final")
        time_map(browser, url, None, seed=0)
        report(
            "A new sentence on an idle server, median",
            median(retype(other, 100 + n) for n in range(9)),
        )
        time_map(browser, url, other, seed=100)
        time_comparisons(browser, url)


if __name__ == "__main__":
    main()
