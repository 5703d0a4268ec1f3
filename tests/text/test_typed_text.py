import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smt.text.chinese import normalize
from smt.text.english import sentences
from smt.text.numerals import in_characters, value_of
from smt.text.tokens import Kind


@pytest.mark.parametrize(
    ("typed", "chinese"),
    [
        ("$4.99", "4.99美元"),
        ("NT$1,200", "新台幣1,200元"),
        ("€2.3bn", "23億歐元"),
        ("20$", "20美元"),
        ("3.5 million", "350萬"),
        ("1,200 thousand", "120萬"),
        ("a hundred and two", "一百零二"),
        ("twenty thousand and five", "兩萬零五"),
        ("half a million", "五十萬"),
        ("Forty-five", "四十五"),
        ("January 5, 1998", "1998年1月5日"),
        ("the 3rd of June", "6月3日"),
        ("Sept. 2019", "2019年9月"),
        ("12 am", "凌晨12點"),
        ("12pm", "中午12點"),
        ("6.30 PM", "晚上6:30"),
        ("9' x 12'", "9英尺×12英尺"),
        ("6'2", "6英尺2英寸"),
        ("5' 6.5\"", "5英尺6.5英寸"),
        ("10 mm", "10公釐"),
        ("pp. 3-4", "第3-4頁"),
        ("21st", "第21"),
        ("1980's", "1980年代"),
        ("90 km/h", "每小時90公里"),
        ("2.5 percent", "百分之2.5"),
    ],
)
def test_an_amount_is_one_token_that_brings_its_chinese(typed, chinese):
    ((token,),) = sentences(typed)
    assert (token.text, token.translations, token.is_literal) == (typed, (chinese,), True)


@pytest.mark.parametrize(
    ("words", "number", "chinese"),
    [
        ("ten", 10, "十"),
        ("one hundred ten", 110, "一百一十"),
        ("two thousand and twenty-two", 2022, "兩千零二十二"),
        ("twelve million three hundred thousand", 12_300_000, "一千二百三十萬"),
        ("a billion", 10**9, "十億"),
    ],
)
def test_numbers_in_words(words, number, chinese):
    assert (value_of(words), in_characters(number)) == (number, chinese)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Rose gave Bill a rose.", ["Rose", "Bill"]),
        ("Will Mr. Brown mark it?", ["Brown"]),
        ("Mark your page.", []),
        ("Rich people like the White House.", []),
        ("THE BROWN HORSE WILL WIN", []),
        ("i met mr brown", ["brown"]),
        ("Gene mutations are rare.", []),
        ("Rose plants are thorny.", []),
        ("Gene plants trees.", ["Gene"]),
    ],
)
def test_names_are_told_from_words(text, names):
    assert [token.text for token in sentences(text)[0] if token.kind is Kind.NAME] == names


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("im gonna go w/o u", ["i am going to go without you"]),
        ("its a wing. Its wing", ["it is a wing .", "its wing"]),
        ("the otters' 'den'", ["the otters 's “ den ”"]),
        ("Go at 6 a.m. The end", ["go at 6_a.m. .", "the end"]),
        ("Pens, etc. are in room No. 5", ["pens , etc are in room no._5"]),
        ("I said no. 5 left", ["i said no .", "5 left"]),
        ("1½ of 10²", ["1½ of 10²"]),
        ("is it wet", ["is it wet ?"]),
        ("do it wet", ["do it wet"]),
    ],
)
def test_typed_text_is_read_as_it_was_meant(text, forms):
    assert [" ".join(token.spelling for token in tokens) for tokens in sentences(text)] == forms


PIECES = [
    *"0179$€.,:-–/'\"(){}<>`x%°+=@_ \n½²٣\ud800我",
    "May ",
    "million ",
    "half a ",
    "pm",
    "Mr. ",
    "no",
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=12).map("".join))
def test_no_text_loses_a_digit_or_gives_an_empty_token(text):
    tokens = [token for sentence in sentences(text) for token in sentence]
    assert all(token.text and token.form and " " not in token.form for token in tokens)
    read = "".join(token.text for token in tokens)
    assert read.encode().decode() == read
    assert all(digits in read for digits in re.findall("[0-9]+", text))


def test_half_a_surrogate_pair_does_not_stop_chinese_being_read():
    assert normalize("水獭\ud800") == "水獺？"


@pytest.mark.parametrize(
    "typed",
    [
        *["%1$s", "%d", "%.2f", "%(user)s", "%@", "{name}", "{0}", "{{ x }}", "${a.b}", "$HOME"],
        *["<i>", "</b>", "<br/>", '<a href="x.html">', "`ls -l`", "C:\\new", "/usr/bin"],
        *["10 mM", "5 Mb", "2 Mg", "3 ML", "5 mg/kg", "9 km²", "25° 2' N", "www.a.org/?b&copy=1"],
    ],
)
def test_a_code_is_one_token_and_stays_as_typed(typed):
    ((_, token, _),) = sentences(f"See {typed}!")
    assert token.translations == (typed,)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Acme Ltd. makes shoes.", 1),
        ("Wu et al. (2019) agree.", 1),
        ("See Fig. 2, p. 12 and vol. 3 first.", 1),
        ("Acme Inc. Chairman Wu left.", 1),
        ("Tarn Mfg. sells approx. 20 a day.", 1),
        ("The 2nd ed. is thin.", 1),
        ("Mr . Wu left .", 1),
        ("I left Acme Ltd. She stayed.", 2),
        ("I like tea. coffee is bitter.", 2),
        ("I ate a fig. 5 birds watched.", 2),
        ("I met Ada. she waved.", 2),
        ("<b>Stop.</b> Wait.", 2),
    ],
)
def test_an_abbreviation_ends_a_sentence_only_before_a_new_one(text, count):
    assert len(sentences(text)) == count


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ('"It is 5", he said, "or 6".', []),
        ('"Get a 12" pipe," he said.', ["12英寸"]),
        ("We met in 1600.", ["1600年"]),
        ("We met in 1600 Main Street.", ["Main街1600號"]),
        ("We met in 1600 Broadway.", ["1600"]),
        ("In 1600 Main Street was mud.", ["1600年"]),
    ],
)
def test_a_number_is_read_by_its_neighbours(text, spans):
    assert [t.translations[0] for t in sentences(text)[0] if t.kind is Kind.AMOUNT] == spans
