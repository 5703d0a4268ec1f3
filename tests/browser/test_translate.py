import json
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

import smt
from smt.settings import Settings
from smt.text.chinese import to_simplified
from smt.ui.examples import EXAMPLES, OPENING
from smt.ui.view import View

TYPED = "The teacher bought a new computer at the store yesterday."


def shows(page, selector, draft):
    """Wait until this part of the page holds the draft's Chinese."""
    page.wait_for_function(
        """([selector, text]) => text === [...document.querySelectorAll(selector + " .characters")]
            .map((word) => word.textContent).join("")""",
        arg=[selector, "".join(option.target or "∅" for option in draft)],
    )


def traced(text=OPENING.english, **settings):
    return smt.translate(text, **settings).sentences[0]


def kept_steps(sentence):
    return [(number, sentence.steps[number - 1]) for number in sentence.lineage]


def press(page, name):
    page.get_by_test_id("stMain").get_by_role("button", name=re.compile(rf"\b{name}$")).click()


def test_type_slide_step_and_reopen(page):
    page.goto("/")
    shows(page, ".output.final", traced().final.draft)
    for selector in (".st-key-shown_text", ".output.first", ".output.final", ".st-key-transport"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)

    page.get_by_label("English", exact=True).fill(TYPED)
    page.keyboard.press("Enter")
    shows(page, ".output.first", traced(TYPED).first.draft)

    narration, settings = page.locator(".narration"), {}
    for name, key, value in (("empty", "Home", 0.0), ("usage", "End", 1.0)):
        page.get_by_role("slider", name=re.compile(f"^{name.title()} probability")).press(key)
        settings[name] = value
        sentence = traced(TYPED, **settings)
        expect(page).to_have_url(re.compile(f"{name}={value}"))
        expect(narration).to_contain_text(f"{len(sentence.steps)} steps tried")
        shows(page, ".output.final", sentence.final.draft)

    press(page, "First")
    expect(narration).to_contain_text("First draft")
    (first, _), (second, step), *_ = kept_steps(sentence)
    for button, number in (("Next", first), ("Next", second), ("Back", first), ("Next", second)):
        press(page, button)
        expect(narration).to_contain_text(f"step {number} of")
    shows(page, ".alignment.screen", step.draft)
    expect(page.locator(".pseudocode .running")).to_contain_text("yes")

    expect(page).to_have_url(re.compile(f"step={second}"))
    told, reopened = narration.inner_text(), page.context.new_page()
    reopened.goto(page.url)
    expect(reopened.locator(".narration")).to_have_text(told, use_inner_text=True)
    expect(reopened.get_by_label("English", exact=True)).to_have_value(TYPED)
    shows(reopened, ".alignment.screen", step.draft)


def test_play_pause_and_click_around(page):
    sentence, narration = traced(), page.locator(".narration")
    kept = kept_steps(sentence)
    page.goto(View(step=kept[-1][0] - 1).link())
    press(page, "Play")
    expect(narration).to_contain_text(f"step {kept[-1][0]} of")
    expect(narration).to_contain_text("Finished")
    press(page, "Play")
    press(page, "Pause")
    expect(page.locator(".st-key-play")).to_contain_text("Play")

    point = page.locator(f'.convergence [data-action="{kept[-1][0]}"] path')
    for _ in range(2):
        point.last.click(force=True)
        expect(narration).to_contain_text(f"step {kept[-1][0]} of")
        press(page, "Last")
        expect(narration).to_contain_text("Finished")

    page.locator(".alignment.screen .token").nth(1).click()
    expect(page.get_by_role("heading", name="P(t|s) for")).to_contain_text(sentence.tokens[1].text)
    page.get_by_role("tab", name="Passes").click()
    page.locator(".strip").get_by_title(f"Step {kept[1][0]}:").click()
    expect(narration).to_contain_text(f"step {kept[1][0]} of")
    page.get_by_role("tab", name="Swaps").click()
    page.locator("tr.winner[data-action]").first.click()
    moved = next(number for number, step in kept if step.offers[0].moved)
    expect(narration).to_contain_text(f"step {moved} of")


def test_an_example_and_its_settings_survive_another_page(page):
    example = list(EXAMPLES.values())[-1]
    page.goto(View(settings=Settings("words", seed=5)).link())
    page.get_by_role("button", name=example.group).click()
    page.get_by_role("menuitem").last.click()
    draft = traced(example.english, method="words", seed=5).final.draft
    shows(page, ".output.final", draft)
    page.get_by_role("link", name="Compare").click()
    expect(page).to_have_url(re.compile(r"/compare\?.*seed=5"))
    page.get_by_role("link", name="Translate").click()
    shows(page, ".output.final", draft)


def test_challenge_by_clicking_and_by_typing_then_refine_from_there(page):
    sentence, ruling = traced(), page.locator(".ruling")
    first, second, *rest = sentence.final.draft
    page.goto(View(tab="challenge").link())
    page.locator(".yours .tile").nth(1).click()
    expect(page.locator(".yours .tile").nth(1)).to_have_attribute("aria-pressed", "true")
    press(page, "Move left")
    shows(page, ".yours", (second, first, *rest))
    expect(ruling).to_contain_text("Model preference")

    page.reload()
    shows(page, ".yours", (second, first, *rest))
    press(page, "Refine from here")
    shows(page, ".output.first", (second, first, *rest))
    expect(page.locator(".output.first")).to_contain_text("Your draft")

    hobbled = Settings(without=("retranslate", "merge", "swap", "shift"))
    page.goto(View(settings=hobbled, tab="challenge").link())
    page.get_by_label("Your translation").fill(to_simplified(sentence.text))
    page.keyboard.press("Enter")
    expect(ruling).to_contain_text("Search error")
    other = page.locator(".choices .tile:not(.winner)").first
    page.locator(".yours .tile").filter(has_text=sentence.tokens[2].text).click()
    expect(page.get_by_role("heading", name="could be")).to_contain_text(sentence.tokens[2].text)
    words = other.locator(".characters").all_text_contents()
    other.click()
    expect(page.locator(".yours .winner .characters")).to_have_text(words)


def test_downloads(page):
    page.goto("/")
    press(page, "Download")
    files = {}
    for name in ("Trace (JSON)", "Chart (SVG)", "Handout (HTML)"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        files[name] = download.value.path().read_text(encoding="utf-8")
    assert json.loads(files["Trace (JSON)"]) == json.loads(
        json.dumps(smt.translate(OPENING.english).as_dict())
    )
    assert ElementTree.fromstring(files["Chart (SVG)"]).tag.endswith("svg")
    page.context.set_offline(True)
    handout = page.context.new_page()
    handout.set_content(files["Handout (HTML)"])
    expect(handout.get_by_role("heading", level=1)).to_have_text(OPENING.english)
    shows(handout, ".output.final", traced().final.draft)


def test_markdown_in_a_message_shows_as_typed(page):
    typed = "*a* $b$ :red[c] <i>d</i> :smile: -> www.a.tw"
    page.goto(f"/?without={typed}")
    expect(page.get_by_test_id("stAlert")).to_contain_text(
        re.compile("\u2060?".join(map(re.escape, typed)))
    )
    expect(page.get_by_test_id("stAlert").locator("a, em, i")).to_have_count(0)


def test_a_link_to_a_challenge_shows_its_verdict_without_scrolling(page):
    page.goto("/?text=She+reads+novels+on+the+train.&tab=challenge&mine=她在火車上讀小說。")
    expect(page.locator(".ruling")).to_be_in_viewport()


def test_the_keyboard_walks_through_the_words_and_chooses_one(page):
    page.goto("/?text=She+reads+novels+on+the+train.")
    words = page.locator(".alignment.screen .token")
    words.first.focus()
    page.keyboard.press("Tab")
    expect(words.nth(1)).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator(".alignment.screen .chosen")).to_have_text("reads")


def smallest_type(page, selector):
    """In pixels on the screen, of all the text that shows."""
    return page.evaluate(
        """(selector) => Math.min(...[...document.querySelectorAll(selector + " *")]
            .filter((e) => e.checkVisibility({opacityProperty: true}) && e.getClientRects().length)
            .filter((e) => e.getBoundingClientRect().width > 1 && !e.matches("title"))
            .filter((e) => [...e.childNodes].some((n) => n.nodeType == 3 && n.data.trim()))
            .map((e) => parseFloat(getComputedStyle(e).fontSize) * (e.getScreenCTM?.().a ?? 1)))""",
        selector,
    )


def test_present_fits_a_projector_in_large_type_and_the_arrow_keys_step(page):
    (first, _), (second, _), *_ = kept_steps(traced(TYPED))
    page.goto(View(TYPED, step=0).link())
    expect(page.locator(".narration")).to_contain_text("First draft")
    page.get_by_text("Present", exact=True).click()
    expect(page.locator(".st-key-sliders")).to_be_visible()
    expect(page.locator("input:focus")).to_have_count(0)
    for key, number in (("ArrowRight", first), ("ArrowRight", second), ("ArrowLeft", first)):
        page.keyboard.press(key)
        expect(page.locator(".narration")).to_contain_text(f"step {number} of")
    for part in (".outputs", ".convergence", ".st-key-transport", ".st-key-sliders"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")
    assert smallest_type(page, ".stMain") >= 19.99


def test_the_reading_switch_holds_on_another_page(page):
    page.goto("/")
    press(page, "Reading")
    page.get_by_text("Zhuyin", exact=True).click()
    page.get_by_text("Meaning below each word").click()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Syntax").click()
    expect(page).to_have_url(re.compile(r"/syntax\?.*phonetics=zhuyin"))
    expect(page.locator(".zhuyin:visible").first).to_contain_text(re.compile("[ㄅ-ㄩ]"))
    expect(page.locator(".pinyin:visible, .gloss:visible")).to_have_count(0)


def test_a_click_on_a_sentence_brings_it_to_the_cards(page):
    page.goto(View(f"Tea. {TYPED} Otters swim.").link())
    page.locator(".paragraph button").nth(1).click()
    shows(page, ".output.final", traced(TYPED).final.draft)


def test_nothing_runs_off_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(View(TYPED, step=traced(TYPED).lineage[-1]).link())
    expect(page.locator(".candidates")).to_be_visible()
    for part in page.locator(".alignment:visible, .candidates td").all():
        box = part.bounding_box()
        assert box is None or box["x"] + box["width"] <= 390
    assert max(row.bounding_box()["height"] for row in page.locator(".candidates tr").all()) < 300
