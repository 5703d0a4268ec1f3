import pytest

from smt.text import chinese, english
from smt.text.characters import characters, join


def forms(text):
    return " ".join(token.form for token in english.tokenize(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She isn’t here", "she is not here"),
        ("I won't, and I cannot", "i will not , and i can not"),
        ("It's Ada's", "it is ada 's"),
        ("we do n't , I 'm", "we do not , i am"),
        ("a well-known T-shirt", "a well known t-shirt"),
        ("At 3:30pm pay $1,200.50, or 5%.", "at <time> pay <price> , or 5% ."),
        ("See https://example.org/a?b=1.", "see <code> ."),
        ('He said "no".', "he said “ no ” ."),
        ("\ufeffｃａｆｅ\u0301\u00a0bar", "café bar"),
    ],
)
def test_english_tokens(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize("typed", ["dont", "CANT", "Wont", "isnt", "shouldnt"])
def test_a_negation_typed_without_its_apostrophe_is_kept(typed):
    assert english.sentences(f"we {typed}")[0][-1].form == "not"


def test_endless_contractions_are_all_read():
    assert len(english.tokenize("he" + "'s" * 999)) == 1000


def test_lemmas():
    assert [token.lemma for token in english.tokenize("Mice saw me")] == ["mouse", "see", "i"]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Wu paid 3.50 in the U.S. today.", 1),
        ("It drizzled. We slid! Did you?", 3),
        ('"Why?" she asked.', 1),
        ("no capitals. still two", 2),
        ("J. Smith waved.", 1),
        ("one line\nanother", 2),
        (" \n ", 0),
    ],
)
def test_sentence_splitting(text, count):
    assert len(english.sentences(text)) == count


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("里長發明了", "里長發明了"),
        ("他发明了软糖, 在台南.", "他發明了軟糖，在台南。"),
        ("水獭在那里", "水獺在那裡"),
        ("水獺在那裏", "水獺在那裡"),
        ("水獺　有 1,000 條魚", "水獺有1,000條魚"),
        ('他说: "好"', "他說：「好」"),
    ],
)
def test_chinese_becomes_taiwan_traditional(text, expected):
    assert chinese.normalize(text) == expected


def test_traditional_is_segmented_as_well_as_simplified():
    assert chinese.segment("他發現頭髮乾了") == ["他", "發現", "頭髮", "乾", "了"]


def test_numbers_and_latin_words_are_never_cut():
    assert chinese.segment("Ada有3.5元") == characters("Ada有3.5元") == ["Ada", "有", "3.5", "元"]


@pytest.mark.parametrize(("word", "reading"), [("銀行", "yín háng"), ("音樂", "yīn yuè")])
def test_pinyin(word, reading):
    assert chinese.pinyin(word) == reading


def test_a_space_only_between_latin_words():
    assert join(["Ada", "", "Lovelace", "有", "3", "本", "書"]) == "Ada Lovelace有3本書"


@pytest.mark.parametrize(
    ("parts", "text"),
    [
        (["好。", "，你呢？"], "好。你呢？"),
        (["，但是", "好"], "但是好"),
        (["請", "，", "", "。"], "請。"),
        (["好，", "，", "走"], "好，走"),
        (["真的", "？", "！", "！"], "真的？！！"),
        (["，"], "，"),
    ],
)
def test_a_comma_never_stands_beside_another_mark(parts, text):
    assert join(parts) == text


@pytest.mark.parametrize(
    "prepared",
    [
        "I don&apos;t like Ada&#39;s well-known &quot;tea&quot;.",
        "I don &apos;t like Ada &apos;s well @-@ known &quot; tea &quot; .",
        "I do n't like Ada 's well-known `` tea '' .",
        "I don ’ t like Ada ’ s well-known “ tea ” .",
        'I don&amp;apos;t like Ada\'s well-known "tea".',
    ],
)
def test_escaped_and_tokenised_text_reads_as_it_was_written(prepared):
    assert forms(prepared) == "i do not like ada 's well known “ tea ” ."


def test_text_cut_by_another_tool_keeps_its_cuts_and_gets_our_forms():
    tokens = english.tokenized("Mice won &apos;t , ca n't , well @-@ known New-york")
    assert " ".join(t.lemma for t in tokens) == "mouse will not , can not , well - know new-york"


def test_training_and_translating_see_the_same_tokens():
    text = "Rose paid $5 million to Acme Ltd. on May 3. we dont know why!"
    first, second = english.sentences(text)
    assert english.tokenize(text) == first + second
