import csv
import re

from playwright.sync_api import expect

import smt
from smt.evaluation.metrics import score
from smt.evaluation.sentences import everyday, published

MARKUP = "=A1 *a* $b$ :red[c] <i>otters</i> swim"


def show(page, view):
    page.get_by_role("radio", name=view).click()


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_greedy_against_refined_on_the_built_in_set(page):
    page.goto("/compare")
    english, references, _ = zip(*everyday(), strict=True)
    greedy = score([smt.translate(text, "greedy").text for text in english], references)
    expect(page.locator(".headline")).to_contain_text(re.compile("Phrases beats A Greedy"))
    expect(page.locator(".about").first).to_contain_text("model-written")
    for card, value in zip(page.locator(".card").all(), greedy, strict=True):
        expect(card).to_contain_text(f"A{value:.1f}(")
    charts = page.get_by_test_id("stVegaLiteChart")
    expect(charts.first).to_contain_text(f"{greedy.bleu:.1f}")
    moses = published()["sets"]["tatoeba"]["systems"]["Moses"]["bleu"][0]
    expect(charts.nth(1)).to_contain_text(f"{moses:.1f}")

    for view, label in [
        ("Spread", "Accuracy of a sentence"),
        ("By length", "6–7 words"),
        ("By phenomenon", "Negation (20)"),
    ]:
        show(page, view)
        expect(charts.first).to_contain_text(label)
    assert [row["English"] for row in downloaded(page)] == list(english)

    show(page, "Sentences")
    show(page, "A wins")
    expect(page).to_have_url(re.compile("winner=a"))
    show(page, "chrF")
    expect(page.locator(".versions").first).to_contain_text("chrF")
    expect(page.get_by_role("radio", name="A wins")).to_be_checked()
    assert page.locator(".versions .ngram").count()
    sentence = page.locator(".english b").first.inner_text()
    page.get_by_role("button", name="Trace A").first.click()
    expect(page.locator(".output").first).to_be_visible()
    expect(page.get_by_role("textbox").first).to_have_value(sentence)

    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".headline")).to_contain_text("Phrases beats A Greedy")
    expect(page.locator(".english b").first).to_have_text(sentence)


def test_a_trace_leaves_both_sides_alone_and_back_undoes_one_action(page):
    page.goto("/compare?set=30&a_method=words&seed=4&show=spread")
    headings = page.locator(".heading")
    expect(headings).to_have_text(["A Side A", "B Side B"])
    show(page, "Sentences")
    wins = page.get_by_role("radiogroup", name="Winner").get_by_role("radio")
    expect(wins).to_have_text([re.compile(name) for name in ("A wins", "B wins", "Ties")])
    left = page.url
    page.get_by_role("button", name="Trace A").first.click()
    expect(page.locator(".output").first).to_be_visible()
    page.go_back()
    expect(wins.first).to_be_visible()
    expect(page).to_have_url(left)

    page.get_by_role("button", name="Trace A").first.click()
    expect(page.locator(".output").first).to_be_visible()
    page.get_by_role("spinbutton", name="Seed").fill("9")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("seed=9"))
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".headline")).to_contain_text("B Phrases (seed 4)")
    expect(page.locator(".headline")).not_to_contain_text("seed 9")

    show(page, "By length")
    expect(page).to_have_url(re.compile("show=length"))
    page.go_back()
    expect(page.get_by_role("radio", name="Sentences")).to_be_checked()


def test_a_chatbots_answer_is_a_side(page):
    page.goto("/compare?set=30&method=greedy&show=sentences&winner=a")
    page.get_by_role("combobox", name="Side A").fill("pasted")
    page.get_by_role("option", name="pasted translations").click()
    page.get_by_role("button", name="Get the sentences").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    page.keyboard.press("Escape")
    references = {sentence.english: sentence.reference for sentence in everyday()}
    answer = [references[line] for line in download.value.path().read_text("utf-8").splitlines()]

    def paste(lines):
        page.get_by_role("textbox", name="Side A").fill("\n".join(lines))
        page.get_by_role("button", name="Compare", exact=True).click()

    paste(answer[1:])
    expect(page.get_by_test_id("stAlert")).to_contain_text(re.compile(r"29\. Sentences\W+30"))
    paste(["Here you are:", *(f"{n}. {line}" for n, line in enumerate(answer, 1))])
    expect(page.locator(".headline")).to_contain_text("A Pasted text beats B Greedy")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Skipped 1 row with no number")
    expect(page.get_by_role("button", name="Trace B").first).to_be_visible()
    expect(page.get_by_role("button", name="Trace A")).to_have_count(0)
    assert downloaded(page)[0]["Whole set BLEU A"] == "100.0"


def test_two_settings_of_one_method_and_a_link_to_them(page):
    page.goto("/compare?method=words&empty=0&show=spread")
    page.get_by_role("button", name="Copy B to A").click()
    expect(page.locator(".headline")).to_contain_text("give the same translations")
    page.get_by_role("slider").first.press("End")
    verdict = "B Words (empty 1.0) beats A Words (empty 0.0)"
    expect(page.locator(".headline")).to_contain_text(verdict)
    page.reload()
    expect(page.locator(".headline")).to_contain_text(verdict)
    page.get_by_role("button", name="Swap").click()
    expect(page.locator(".headline")).to_contain_text("A Words (empty 1.0) beats B")


def test_pasted_sentences_need_no_references_and_stay_text(page):
    page.goto("/compare?set=pasted")
    page.get_by_role("textbox", name="English").fill(f"The otter stole my sandwich.\n{MARKUP}")
    page.get_by_role("button", name="Use these").click()
    expect(page.locator(".about").first).to_contain_text("need references")
    expect(page.locator(".english b")).to_have_text(["The otter stole my sandwich.", MARKUP])
    assert downloaded(page)[1]["English"] == f"'{MARKUP}"

    for references, message in [
        ("水獺", "has 2 lines"),
        ("水獺\n水獺游泳", "at least 10 references"),
    ]:
        page.get_by_role("textbox", name="Chinese references").fill(references)
        page.get_by_role("button", name="Use these").click()
        expect(page.get_by_text(message)).to_be_visible()


def test_an_uploaded_file_is_scored_and_follows_the_visitor_alone(page):
    def upload(name, text):
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode("gb18030")}
        page.locator("input[type=file]").set_input_files(file)

    page.goto("/compare?set=file")
    upload("many.csv", "The otter swims.\n" * 2002)
    expect(page.get_by_test_id("stAlert")).to_contain_text("limit of 2,000 rows")
    upload("class.csv", "".join(f"{s.reference};{s.english}\r\n" for s in everyday()[:12]))
    expect(page.locator(".about").first).to_contain_text("class.csv: 12 sentences")
    expect(page.locator(".card").first).to_contain_text("Accuracy")

    page.get_by_role("link", name="Explore").click()
    page.get_by_role("radio", name="Map").wait_for()
    page.get_by_role("combobox", name="Sentences").click()
    page.get_by_role("option", name="A file").click()
    expect(page.get_by_text(re.compile("class.csv.*12 sentences"))).to_be_visible()

    other = page.context.new_page()
    other.goto("/compare?set=file")
    expect(other.get_by_test_id("stFileUploader")).to_be_visible()
    expect(other.get_by_text("class.csv")).to_have_count(0)
