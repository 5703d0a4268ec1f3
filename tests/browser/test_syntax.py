import re

from playwright.sync_api import expect

import smt
from smt.ui.syntax.entry import CHINESE, ENGLISH


def characters(locator):
    return "".join(locator.locator(".characters").all_text_contents()).replace("∅", "")


def test_a_tree_goes_through_its_stages_and_typed_text_stays_text(page):
    page.goto("/syntax")
    tree = page.locator("svg.tree")
    expect(page.locator(".output.final")).to_be_in_viewport()
    assert characters(tree) == smt.translate(ENGLISH[0], "tree").text
    expect(page.locator(".label-key")).to_contain_text("noun phrase")

    page.get_by_role("radio", name="2 Reorder").press("Space")
    expect(tree.locator(".constituent.marked").first).to_contain_text("⇄")
    expect(page.locator(".decision .winner").first).to_contain_text("✓")
    page.get_by_role("radio", name="1 Parse").click()
    expect(tree.locator(".source")).to_have_text(ENGLISH[0].replace(".", " .").split())

    page.get_by_role("textbox", name="English").fill("<i>Otters</i> & *me*")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("english=.*Otters"))
    page.reload()
    expect(tree.locator(".source").first).to_have_text("<i>")
    assert "".join(tree.locator(".source").all_text_contents()) == "<i>Otters</i>&*me*"


def test_another_reading_is_chosen_by_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/syntax?topic=charniak")
    expect(page.get_by_text("This pair is in the training data")).to_be_visible()
    second = page.locator(".readings button").nth(1)
    second.press("Enter")
    expect(page.get_by_text(f"The tree of “{second.inner_text()}”")).to_be_visible()
    expect(page).to_have_url(re.compile("reading=2"))

    chinese, meaning = list(CHINESE.items())[-1]
    page.get_by_role("button", name="Examples").click()
    page.get_by_text(meaning).click()
    expect(page.locator(".said").first).to_have_text(smt.translate(chinese, "charniak").text)
    expect(page).not_to_have_url(re.compile("reading="))
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_compare_leads_to_the_trace_of_a_syntax_method(page):
    page.goto("/compare?set=pasted&a_method=rules")
    page.get_by_role("textbox", name="English").fill("My otter sleeps in the kitchen.")
    page.get_by_role("textbox", name="Chinese references").fill("我的水獺在廚房睡覺。")
    page.get_by_role("button", name="Use these").click()
    page.get_by_role("button", name="Swap").click()
    expect(page.locator(".headline")).to_contain_text(re.compile("A Phrases .* B Transfer rules"))
    page.get_by_role("radio", name=re.compile("(wins|Ties) 1")).click()
    page.get_by_role("button", name="Trace B").click()
    expect(page.locator(".firing")).to_contain_text("kitchen")
    expect(page).to_have_url(re.compile("syntax.*topic=rules"))
