import csv
import re
from contextlib import suppress
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

import smt

TEXT = "The otter stole a sandwich from the boy on the bridge."


def explore(page, **parameters):
    page.goto(f"/explore?{urlencode({'text': TEXT, 'method': 'words'} | parameters)}")


def pick(page, label, option):
    """The menu closes if the page is drawn again with other options, and is then opened again."""
    item = page.get_by_role("option", name=option, exact=True)
    for _ in range(5):
        page.get_by_role("combobox", name=label).click()
        with suppress(PlaywrightTimeout):
            return item.click(timeout=6000)
        page.keyboard.press("Escape")
    pytest.fail(f"{label} has no option {option}")


def in_url(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def expect_translation(page, **settings):
    shown = page.locator(".output.final .characters")
    expect(shown.first).to_be_visible()
    text = "".join(shown.all_inner_texts()).replace("∅", "")
    assert text == smt.translate(TEXT, "words", **settings).text


def test_it_opens_on_a_map_that_varies_along_both_axes(page):
    page.goto("/explore")
    expect(page.locator(".finding")).to_have_text(
        [
            re.compile(f"{name} probability.*It changes the translation", re.S)
            for name in ("Empty", "Usage")
        ]
    )


def test_a_map_shows_the_scores_and_a_cell_opens_its_setting(page):
    explore(page)
    expect(page.locator(".finding").first).to_contain_text("A real effect")
    corner = smt.translate(TEXT, "words", 1, 0).sentences[0].final.score
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text(f"{abs(corner):.2f}")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == 75
    assert float(rows[60]["Model score"]) == round(corner, 4)

    page.locator(".mark-rect path").nth(8).click(force=True)  # on its number
    expect_translation(page, empty=0.25, usage=0.75)
    assert (in_url(page)["empty"], in_url(page)["usage"]) == ("0.25", "0.75")
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".finding")).to_have_count(2)


def test_a_large_map_fills_in_lets_others_work_and_can_be_cancelled(page):
    explore(page, method="phrases", over=100, seed=500)
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text(re.compile(r"\d\d\.\d"))
    other = page.context.new_page()
    explore(other, method="beam")
    expect(other.locator(".finding").first).to_contain_text("Stack size")
    other.close()

    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Stopped at")).to_be_visible()
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_text("Translating:")).to_be_visible()

    pick(page, "Cells", "11 × 11")
    expect(page.get_by_test_id("stAlert")).to_contain_text("the limit is 250,000")


def test_a_weights_curve_opens_a_point_and_choices_survive_the_trip(page):
    explore(page, seed=3)
    page.get_by_role("radio", name="Curve").click()
    pick(page, "Parameter", "Length weight")
    pick(page, "Measure", "Output length")
    expect(page.locator(".finding")).to_contain_text(
        re.compile("Length weight.*Output length", re.S)
    )
    page.locator(".mark-symbol").last.locator("path").first.click()
    expect(page).to_have_url(re.compile("weights=length"))
    weight = float(in_url(page)["weights"].split(":")[1])
    expect_translation(page, seed=3, weights={"length": weight})

    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".finding")).to_contain_text(
        re.compile("Length weight.*Output length", re.S)
    )
    expect(page.get_by_role("textbox", name="English")).to_have_value(TEXT)
    page.reload()
    expect(page.locator(".finding")).to_contain_text(
        re.compile("Length weight.*Output length", re.S)
    )


def test_seeds_reach_distinct_outputs_and_each_opens(page):
    explore(page, view="seeds", empty=0.2)
    outputs = [smt.translate(TEXT, "words", 0.2, seed=seed).text for seed in range(20)]
    expect(page.locator(".finding")).to_contain_text(f"{len(set(outputs))} different outputs")
    expect(page.locator(".reached").first).to_contain_text(
        f"{max(map(outputs.count, outputs))} of 20"
    )
    expect(page.locator(".mark-line path")).to_have_count(20)
    button = page.get_by_role("button", name="Open seed").last
    seed = int(button.inner_text().split()[-1])
    button.click()
    expect_translation(page, empty=0.2, seed=seed)


def test_a_typed_sentence_and_reference_reach_the_other_pages(page):
    explore(page, text="Hello.")
    page.get_by_role("textbox", name="English").fill(TEXT)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("otter"))
    reference = page.locator('[class*="st-key-reference-of-The-otter"] input')  # not Hello's
    reference.fill(smt.translate(TEXT, "words", 1).text)
    page.keyboard.press("Enter")
    pick(page, "Measure", "chrF")
    expect(page.get_by_test_id("stVegaLiteChart")).to_contain_text("100.0")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".headline")).to_contain_text("Words")
    page.get_by_role("link", name="Translate").click()
    expect(page.get_by_role("textbox").first).to_have_value(TEXT)
    expect(page).to_have_url(re.compile("method=words"))


def test_back_from_a_seed_returns_to_the_sentence_that_was_picked(page):
    explore(page, view="seeds", over=30, runs=10)
    menu = page.get_by_role("combobox", name="The seed changes")
    menu.click()
    page.get_by_role("option").nth(3).click()
    expect(page).to_have_url(re.compile("pick="))
    left, picked = page.url, menu.input_value()
    page.get_by_role("button", name="Open seed").last.click()
    expect(page.locator(".output").first).to_be_visible()
    assert picked.endswith(page.get_by_role("textbox").first.input_value())
    page.go_back()
    expect(menu).to_have_value(picked)
    expect(page).to_have_url(left)
