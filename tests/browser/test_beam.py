import re

from playwright.sync_api import expect

from smt.settings import Settings
from smt.ui.view import View

TEXT = "The otter stole a sandwich from the boy."


def test_the_stacks_are_stepped_through_by_key_and_by_click(page):
    page.goto(View(TEXT, Settings("beam"), step=0).link())
    expect(page.locator(".stacks .box")).to_have_count(1)
    page.get_by_role("button", name="Next").wait_for()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".narration")).to_contain_text("Stack 1 of 9")
    page.get_by_role("button", name="Stack 4").click()
    expect(page).to_have_url(re.compile("step=4"))
    expect(page.locator(".coverage").first.locator(".done")).to_have_count(4)


def test_a_translation_out_of_order_leads_to_the_stack_where_it_fell_out(page):
    page.goto(View(TEXT, Settings("beam", distortion_limit=0), tab="challenge", word=2).link())
    page.locator('.st-key-board [data-action="right"]').click()
    note = page.locator(".fell-out", has_text="Your translation")
    expect(note).to_contain_text("fell out at stack")
    name = note.get_by_role("button").inner_text()
    note.get_by_role("button").click()
    expect(page.locator(".narration")).to_contain_text(f"Stack {name.split()[-1]} of 9")
    expect(page.get_by_role("tab", name="This step")).to_have_attribute("aria-selected", "true")
