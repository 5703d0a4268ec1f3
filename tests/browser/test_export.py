"""Figures as files. The `page` fixture also checks that nothing is fetched."""

import io
import re
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

SVG = "{http://www.w3.org/2000/svg}"


def saved(page, selector, kind):
    page.locator(selector).first.hover()
    with page.expect_download() as download:
        page.get_by_label(f"Save the figure as {kind}").click()
    assert download.value.suggested_filename.endswith(f".{kind.lower()}")
    return download.value.path().read_bytes()


def texts_of(file):
    """The file's texts, if it stands alone in what every slide program can draw."""
    root = ElementTree.fromstring(file)
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "g", "rect", "path", "line", "circle", "text", "tspan", "title"}
    values = " ".join(value for element in root.iter() for value in element.attrib.values())
    assert not re.search(r"var\(|color|oklab|rgb|http", values)
    assert root[0].get("width") == root.get("width") and root[0].get("fill").startswith("#")
    return ["".join(text.itertext()) for text in root.iter(f"{SVG}text")]


@pytest.mark.parametrize(
    ("address", "selector", "text"),
    [
        ("/?text=" + quote("I like <b> & tea."), ".alignment.screen", "<b>"),
        ("/?method=neural&text=" + quote("I like <b> & tea."), ".attention", "<b>"),
        ("/learn?topic=bleu&reference=" + quote("<b>&茶"), ".drawing", "<"),
        ("/?method=beam", ".stacks", "winning path"),
        ("/syntax?stage=parse", ".tree", "NP"),
        ("/learn?detail=1", ".heat", "NULL"),
        ("/learn", ".links", "bamboo"),
        ("/learn?topic=lm", ".drawing", "start"),
        ("/learn?topic=channel", ".rivals", "Product"),
        ("/learn?topic=bleu", ".drawing", "Reference"),
        ("/explore?cells=3&seeds=1", ":has(.finding) .stVegaLiteChart svg", "Empty probability"),
    ],
)
def test_each_kind_of_figure_is_saved_with_its_text_as_text(page, address, selector, text):
    page.goto(address)
    assert text in texts_of(saved(page, selector, "SVG"))


def test_a_png_fills_a_slide_in_the_colours_on_show_even_after_a_rerun(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/")
    page.locator(".alignment.screen").wait_for()
    page.get_by_role("textbox").first.fill("I like tea.")
    page.keyboard.press("Enter")
    page.locator(".alignment.screen", has_text="tea").wait_for()
    image = Image.open(io.BytesIO(saved(page, ".alignment.screen", "PNG")))
    assert image.width >= 1920 or image.height >= 1080
    assert image.convert("RGBA").getextrema()[3] == (255, 255)
    darkest, lightest = image.convert("L").getextrema()
    assert image.convert("L").getpixel((0, 0)) == darkest < 50 and lightest > 200


def test_a_browser_that_is_slow_to_start_still_gets_the_buttons(page):
    held, app = [], page.get_by_test_id("stApp")
    page.route("**/BidiComponent*.js", lambda route: held.append(route))  # It runs our scripts.
    page.goto("/learn?topic=bleu")
    for text in ("水", "茶"):
        page.get_by_role("textbox", name="Reference").fill(text)
        page.keyboard.press("Enter")
        expect(page).to_have_url(re.compile(f"reference={quote(text)}"))
        expect(app).to_have_attribute("data-test-script-state", "notRunning")
    (route,) = held
    route.continue_()
    page.locator("#save-figure").wait_for(state="attached")
    assert "茶" in texts_of(saved(page, ".drawing", "SVG"))
