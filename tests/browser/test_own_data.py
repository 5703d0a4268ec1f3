import gzip

from playwright.sync_api import expect

# Model-written. No model could know the word "florp" without them.
FIVE_PAIRS = (
    "中文;English\r\n水獺吃魚。;The florp eats fish.\r\n熊貓吃竹子。;The panda eats bamboo.\r\n"
    "水獺喜歡熊貓。;The florp likes the panda.\r\n熊貓喜歡竹子。;The panda likes bamboo.\r\n"
    ";A lynx.\r\n熊貓看見水獺。;The panda sees the florp.\r\n"
).encode("cp950")
UNSEEN = "The florp sees the panda."


def file_field(page, label):
    return page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input")


def upload(page, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    file_field(page, label).set_input_files(file)


def try_out(page, text):
    box = page.get_by_label("Your model is ready")
    box.fill(text)
    box.press("Enter")
    return page.locator(".trial .in-use")


def test_upload_train_translate_download_and_load_again(page, app_url):
    page.goto("/own_data")
    upload(page, "Pairs as", "class.csv", FIVE_PAIRS)
    expect(page.locator(".read")).to_contain_text("5 pairs")
    expect(page.locator(".preview tr").first).to_have_text("The florp eats fish.水獺吃魚。")
    expect(page.get_by_text("Skipped 1 row with no Chinese")).to_contain_text("line 6")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".trial .in-use")).to_contain_text("Yours on top")
    page.get_by_test_id("stSidebar").get_by_text("Yours alone").click()
    expect(page.locator(".trial .in-use")).to_contain_text("Yours alone")
    expect(try_out(page, UNSEEN).locator(".characters")).to_have_text(
        ["水獺", "看見", "熊貓", "。"]
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Download your model").click()
    page.get_by_role("button", name="See every step").click()
    expect(page.locator(".output.final")).to_contain_text("水獺")

    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(".output.final")).to_contain_text("florp")
    other.goto("/own_data")
    expect(other.locator(".invitation")).to_be_visible()
    upload(other, "Load a model", "mine.smt", download.value.path().read_bytes())
    expect(try_out(other, UNSEEN)).to_contain_text("水獺")
    upload(other, "Load a model", "other.smt", b"not a model")
    expect(other.get_by_text("is not an SMT Lab model")).to_be_visible()
    expect(other.locator(".trial .in-use")).to_contain_text("水獺")


def test_parallel_files_on_top_of_the_built_in_model(page, tiny_pairs, tmp_path):
    english, chinese = ("\n".join(side) for side in zip(*tiny_pairs, strict=True))
    page.goto("/own_data")
    page.get_by_text("Two parallel files").click()
    upload(page, "English, one sentence", "en.txt", english.replace("otter", "florp").encode())
    upload(page, "line for line", "zh.gz", gzip.compress(b"\n" * 21_000_000))
    expect(page.get_by_role("alert")).to_contain_text("over the limit of 20 MB unpacked")
    expect(page.get_by_role("button", name="Train")).to_be_disabled()
    upload(page, "line for line", "zh.txt", chinese.encode())
    expect(page.locator(".read")).to_contain_text("6 pairs")
    page.get_by_role("button", name="Train").click()
    translation = try_out(page, "My teacher likes the florp.")
    expect(translation).to_contain_text("老師")
    expect(translation).to_contain_text("水獺")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download your model").click()
    page.reload()
    download.value.save_as(tmp_path / "both.smt")  # Playwright is slow to send so many bytes.
    file_field(page, "Load a model").set_input_files(tmp_path / "both.smt")
    expect(try_out(page, "My doctor likes the florp.")).to_contain_text("醫生")
    expect(translation).to_contain_text("水獺")


WORDS = (
    "Word,意思,Sentence,翻譯\nflorp,水獺,The florp eats fish.,水獺在吃魚。\n"
    "panda,熊貓,The panda is asleep.,熊貓睡著了。\n"
).encode()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def test_a_doubt_is_asked_and_what_is_on_screen_is_what_is_used(page):
    train, first = page.get_by_role("button", name="Train"), page.locator(".preview tr").first
    page.goto("/own_data")
    upload(page, "Pairs as", "words.csv", WORDS)
    expect(page.get_by_role("alert")).to_contain_text("could each be the English")
    expect(train).to_be_disabled()
    choose(page, "English column", "Sentence")
    expect(first).to_have_text("The florp eats fish.水獺在吃魚。")
    choose(page, "English column", "Word")
    expect(first).to_have_text("florp水獺")

    page.get_by_text("Paste", exact=True).click()
    expect(page.locator(".invitation")).to_be_visible()
    expect(train).to_be_disabled()
    page.get_by_text("One file").click()
    expect(page.get_by_text("Using words.csv")).to_be_visible()
    expect(first).to_have_text("florp水獺")

    upload(page, "more Chinese text", "usage.txt", b"No Chinese here.")
    expect(train).to_be_disabled()
    page.get_by_role("link", name="Learn").click()
    expect(train).to_have_count(0)
    page.get_by_role("link", name="Own data").click()
    page.locator(".st-key-kept_usage_file").get_by_role("button", name="Remove").click()
    expect(train).to_be_enabled()


def test_a_training_that_ends_on_another_page_is_used_there(page):
    page.goto("/own_data?text=The+florp+eats+fish.")
    upload(page, "Pairs as", "class.csv", FIVE_PAIRS)
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("link", name="Translate").click()
    expect(page.get_by_text("Your model is ready, and this page now uses it")).to_be_visible()
    expect(page.locator(".output.final")).to_contain_text("水獺")


def test_compare_names_its_columns_and_forgets_a_file_that_is_removed(page):
    page.goto("/compare?set=file")
    upload(page, "sentences", "words.csv", WORDS)
    expect(page.get_by_role("alert")).to_contain_text("could each be the English")
    choose(page, "English column", "Sentence")
    expect(page.get_by_text("翻譯").last).to_be_visible()
    expect(page.locator(".about").first).to_contain_text("words.csv: 2 sentences")
    choose(page, "Chinese column", "None")
    expect(page.locator(".about").first).to_contain_text("need references")
    page.get_by_role("button", name="Remove words.csv").click()
    expect(page.locator(".about")).to_have_count(0)
