import re

from playwright.sync_api import expect


def panel(page, title):
    return page.locator(".panel", has=page.get_by_role("heading", name=title))


def test_stepping_through_em_gives_the_textbook_numbers(page):
    page.goto("/learn?detail=1")
    corpus = page.get_by_role("textbox", name="Edit it")
    corpus.fill("das haus = 這 房子\ndas buch = 這 書\nein buch = 一本 書")
    corpus.press("Control+Enter")
    expect(page.locator(".learn")).to_contain_text("haus")
    page.get_by_text("Allow NULL").click()
    expect(page.locator(".heat .null")).to_have_count(0)
    table = panel(page, "the new table")
    table.get_by_role("button", name="das").click()
    expect(table).to_contain_text("t(這 | das) = 1.00 ÷ 2.00 = 0.50 (was 0.25)")
    for chance in ("0.64", "0.75"):
        page.get_by_role("button", name="Next").click()
        expect(table.locator(".worked")).to_have_text(chance)

    expect(page).to_have_url(re.compile("iteration=3"))
    page.reload()  # The link holds the corpus, the step and the word.
    expect(table.locator(".worked")).to_have_text("0.75")

    corpus.fill("no Chinese here")
    corpus.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Line 1 needs English")


def test_model_3_drops_the_and_its_alignment_gives_phrases(page):
    page.goto("/learn")
    page.locator(".source text", has_text="otter").first.click()
    expect(panel(page, "Count the lines")).to_contain_text("“otter”")
    page.get_by_text("Model 3", exact=True).click()
    page.get_by_text("Show the working").click()
    expect(panel(page, "Fertility")).to_be_visible()
    page.get_by_role("button", name="Play").click()
    expect(panel(page, "Fertility")).to_contain_text("“the” vanishes: 1.00")
    page.get_by_role("radio", name="Phrases").click()
    expect(page.locator(".marked")).to_have_count(3)
    expect(page.locator(".phrase-pair", has_text="the panda eats bamboo")).to_contain_text("竹子")


def test_looking_inside_the_model(page):
    page.goto("/learn")
    page.get_by_role("radio", name="Look inside").click()
    english = page.get_by_label("English word or phrase")
    english.fill("Cats")
    english.press("Enter")
    expect(panel(page, "Word table: “cat”")).to_contain_text("貓")
    english.fill("<i>a</i> *b*")
    english.press("Enter")
    expect(page.get_by_text("no entry for “<i>a</i> *b*”")).to_be_visible()

    context = page.get_by_label("Chinese context")
    before, likeliest = context.input_value(), page.locator(".entries button").first
    word = "".join(likeliest.locator(".characters").all_inner_texts())
    likeliest.click()
    expect(context).to_have_value(before + word)


def test_typed_chinese_goes_from_topic_to_topic_until_the_sentence_changes(page):
    page.goto("/learn?topic=lm")
    chinese = page.get_by_label("Chinese: change it")
    chinese.fill("我妹妹")
    chinese.press("Enter")
    expect(page.locator(".symbol-bar")).to_have_count(4)
    page.locator(".symbol-bar").first.click()
    expect(page.locator(".worked-line")).to_contain_text("P(我 | start)")
    page.get_by_role("radio", name="Noisy channel").click()
    expect(page.locator(".rivals tr", has_text="yours")).to_contain_text("妹妹")
    page.get_by_role("radio", name="BLEU").click()
    expect(page.locator(".sum")).to_contain_text("length 3 against")

    english = page.get_by_label("English", exact=True)
    english.fill("Otters like tea.")
    english.press("Enter")
    expect(page.get_by_text("BLEU needs a reference")).to_be_visible()
    expect(page.get_by_label("Translation: change it")).to_have_value(re.compile("茶"))


def test_tuning_shows_its_progress_and_then_plays_its_rounds(page):
    page.goto("/learn?topic=tuning&size=10&round=0")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Play").click(timeout=120_000)
    expect(page.locator(".samples")).to_contain_text("Round 4")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    expect(page.locator(".stVegaLiteChart")).to_have_count(2)
