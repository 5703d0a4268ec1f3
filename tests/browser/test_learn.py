from playwright.sync_api import expect


def panel(page, title):
    return page.locator(".panel", has=page.get_by_role("heading", name=title))


def test_stepping_through_em_gives_the_textbook_numbers(page):
    page.goto("/learn")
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

    corpus.fill("no Chinese here")
    corpus.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Line 1 needs English")


def test_model_3_drops_the_and_its_alignment_gives_phrases(page):
    page.goto("/learn")
    page.get_by_text("Model 3", exact=True).click()
    expect(panel(page, "Fertility")).to_be_visible()
    page.get_by_role("button", name="Play").click()
    expect(panel(page, "Fertility")).to_contain_text("“the” vanishes: 1.00")
    page.get_by_role("tab", name="From alignment to phrases").click()
    expect(page.locator(".marked")).to_have_count(3)
    expect(page.locator(".phrase-pair", has_text="the panda eats bamboo")).to_contain_text("竹子")


def test_looking_inside_the_model(page):
    page.goto("/learn")
    page.get_by_role("tab", name="Look inside the model").click()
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
