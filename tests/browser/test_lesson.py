"""Every link in the lesson plan shows what the plan says: the bold words up to the next link."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError

LESSON = (Path(__file__).parents[2] / "docs" / "lesson.md").read_text(encoding="utf-8")
_, *PARTS = re.split(r"\[([^\]]+)\]\(http://127\.0\.0\.1:8501(/[^)]*)\)", LESSON)
STEPS = [
    pytest.param(link, re.findall(r"\*\*(.+?)\*\*", " ".join(words.split())), id=title)
    for title, link, words in zip(PARTS[::3], PARTS[1::3], PARTS[2::3], strict=True)
]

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


@pytest.mark.parametrize(("link", "claims"), STEPS)
def test_a_link_shows_what_the_lesson_says(page, link, claims):
    assert claims
    page.goto(link)
    try:
        page.wait_for_function(
            f"claims => !({MISSING})(claims).length", arg=claims, polling=100, timeout=45_000
        )
    except TimeoutError:
        pytest.fail(f"The page does not show {page.evaluate(MISSING, claims)}")
    assert not page.get_by_text("was ignored").count()


def test_the_steps_fill_fifty_minutes_and_no_link_is_missed():
    assert sum(map(int, re.findall(r"^## .*\((\d+) min\)$", LESSON, re.MULTILINE))) == 50
    assert len(STEPS) == LESSON.count("](http")
