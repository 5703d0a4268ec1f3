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
        ("At 3:30pm pay $1,200.50, or 5%.", "at 3:30 pm pay $ 1,200.50 , or 5% ."),
        ("See https://example.org/a?b=1.", "see https://example.org/a?b=1 ."),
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
