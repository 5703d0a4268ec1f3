"""Every link in the lesson plans shows what the plan says: the bold words up to the next link."""

import re

import pytest
from playwright.sync_api import TimeoutError

from benchmarks.lessons.plans import APP, DOCS, PLANS

# Pinyin and glosses stand between a sentence's words, so each sentence is also read without them.
MISSING = r"""claims => {
    const main = document.querySelector('[data-testid=stMain]');
    if (!main) return claims;
    const sentences = [...main.querySelectorAll('.chinese')].map(sentence =>
        [...sentence.querySelectorAll('.characters')].map(word => word.textContent).join(''));
    const shown = [main.innerText, ...sentences].join('|').replace(/[∅\u2060]/g, '');
    const whole = claim => claim.replace(/[().+?]/g, '\\$&').replaceAll(' ', '\\s*');
    return claims.filter(claim => !RegExp(`(?<!\\d)${whole(claim)}(?!\\d)`).test(shown));
}"""


@pytest.mark.parametrize("name", PLANS)
def test_each_link_shows_what_the_plan_says(page, name):
    """One tab opens all of a plan's links, so that the app's scripts are fetched only once."""
    plan = (DOCS / name).read_text(encoding="utf-8")
    _, *parts = re.split(rf"\]\({re.escape(APP)}(/[^)]*)\)", plan)
    assert len(parts) == 2 * plan.count("](http") > 0
    faults = {}
    for link, words in zip(parts[::2], parts[1::2], strict=True):
        claims = re.findall(r"\*\*(.+?)\*\*", " ".join(words.split()))
        assert claims, f"Nothing is claimed of {link}"
        page.goto(link)
        try:
            page.wait_for_function(
                f"claims => !({MISSING})(claims).length", arg=claims, polling=100, timeout=45_000
            )
        except TimeoutError:
            faults[link] = f"does not show {page.evaluate(MISSING, claims)}"
        trouble = page.get_by_test_id("stException").or_(page.get_by_text("was ignored"))
        if messages := trouble.all_inner_texts():
            faults[link] = messages
    assert not faults
