from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypinyin.style.bopomofo import converter

import smt
from smt.corpus.dictionary import read_definitions
from smt.corpus.files import File
from smt.corpus.pairs import Pair
from smt.text.zhuyin import zhuyin
from smt.training.train import PairSource, train

# Model-written, in CC-CEDICT's format.
DICTIONARY = """
我 我 [wo3] /I/
三 三 [san1] /three/
條 条 [tiao2] /strip/classifier for long things/
三條 三条 [san1 tiao2] /three of a kind/
魚 鱼 [yu2] /fish/
隻 只 [zhi1] /classifier for animals/
彈 弹 [dan4] /bullet/
彈 弹 [tan2] /to pluck/to play (strings)/
琴 琴 [qin2] /zither/
買 买 [mai3] /to buy/
麵 面 [mian4] /flour/noodles/
想 想 [xiang3] /to want/
不想 不想 [bu4 xiang3] /unexpectedly/
睡 睡 [shui4] /to sleep/
睡覺 睡觉 [shui4 jiao4] /to sleep/
昨晚 昨晚 [zuo2 wan3] /yesterday evening/last night/
熬夜 熬夜 [ao2 ye4] /to stay up late or until morning/
垃圾 垃圾 [la1 ji1] /trash/Taiwan pr. [le4 se4]/
期 期 [qi1] /period/Taiwan pr. [qi2]/
星期 星期 [xing1 qi1] /week/
昔 昔 [xi1] /the past/Taiwan pr. [xi2]/
果 果 [guo3] /fruit/
友 友 [you3] /friend/
朋友 朋友 [peng2 you5] /friend/
子 子 [zi3] /child/
子 子 [zi5] /(noun ending)/
桌子 桌子 [zhuo1 zi5] /table/
恐龍 恐龙 [kong3 long2] /dinosaur/
滑鼠 滑鼠 [hua2 shu3] /mouse/
臺北 台北 [Tai2 bei3] /Taipei/
傢俱 家俱 [jia1 ju4] /variant of 家具[jia1 ju4]/
家具 家具 [jia1 ju4] /furniture/
"""
PAIRS = [
    *[("I play zither.", "我彈琴。"), ("I buy zither.", "我買琴。")] * 3,
    *[("I buy bullets.", "我買彈。"), ("Three bullets.", "三彈。")] * 4,
    *[("I buy noodles.", "我買麵。"), ("I buy three fish.", "我買三條魚。")] * 3,
    *[("Not wanting fish.", "不想魚。"), ("I want fish.", "我想魚。")] * 7,
    *[("Not buying zither.", "不買琴。"), ("Want noodles.", "想麵。")] * 20,
]
SHEET = [
    Pair("axolotl", "六角恐龍"),
    Pair("smoothie", "果昔"),
    Pair("Bluetooth mouse", "滑鼠"),
    Pair("teacher's lounge", "教師專用的休息室"),
    Pair("I buy fish", "我買魚"),
]


@pytest.fixture(scope="module")
def base():
    definitions = read_definitions(File("dictionary", DICTIONARY.encode())).definitions
    return train([PairSource("pairs", [Pair(*pair) for pair in PAIRS])], definitions=definitions)


@pytest.fixture(scope="module")
def sheet():
    return train([PairSource("sheet", SHEET)])


@pytest.fixture(scope="module")
def format_1():
    return smt.Model.load(Path(__file__).with_name("format-1.smt"))


def notes(model, chinese, english=""):
    return {w.text: (w.pinyin, w.gloss) for w in smt.annotate(chinese, english, model=model)}


def test_the_pairs_decide_which_sense_is_usual(base):
    assert notes(base, "麵") == {"麵": ("miàn", "noodles")}
    assert notes(base, "彈") == {"彈": ("dàn", "bullet")}


def test_a_neighbour_chooses_the_reading(base):
    assert notes(base, "彈琴")["彈"] == ("tán", "play")
    assert base.glossary.annotate(["彈", "琴"])[0] == [("彈", "tán", "play")]


def test_the_english_chooses_among_a_words_own_senses_and_is_never_the_gloss(base):
    assert notes(base, "麵", "some flour")["麵"] == ("miàn", "flour")
    assert notes(base, "彈", "plucked")["彈"] == ("tán", "pluck")
    assert notes(base, "昨晚", "last night")["昨晚"][1] == "last night"
    assert notes(base, "麵", "bicycle")["麵"] == ("miàn", "noodles")


def test_a_measure_word_follows_a_number(base):
    assert notes(base, "三條魚")["條"] == notes(base, "這條魚")["條"] == ("tiáo", "(measure word)")
    assert notes(base, "12把琴")["把"] == ("bǎ", "(measure word)")
    assert notes(base, "我把琴")["把"] == ("bǎ", "(object marker)")


def test_the_pairs_can_show_that_a_dictionary_word_is_only_its_parts(base):
    assert list(notes(base, "不想")) == ["不", "想"]


def test_a_word_that_two_phrases_share_is_read_whole(base):
    assert base.glossary.annotate(["睡", "覺"], ["sleep", ""])[1] == [("覺", "jiào", "sleep")]
    assert base.glossary.annotate(["恐", "", "龍"])[2] == [("龍", "lóng", "dinosaur")]


@pytest.mark.parametrize(
    ("word", "pinyin", "gloss"),
    [
        ("垃圾", "lè sè", "trash"),
        ("星期", "xīng qí", "week"),
        ("朋友", "péng yǒu", "friend"),
        ("桌子", "zhuō zi", "table"),
        ("熬夜", "áo yè", "stay up late"),
        ("傢俱", "jiā jù", "furniture"),
        ("台北", "tái běi", "Taipei"),
    ],
)
def test_a_dictionary_entry_gives_taiwans_reading_and_a_short_gloss(base, word, pinyin, gloss):
    assert notes(base, word) == {word: (pinyin, gloss)}


def test_a_taught_term_is_one_word_glossed_as_taught(base, sheet):
    taught = smt.Model.from_bytes(sheet.on_top_of(base).to_bytes(), "taught")
    assert notes(taught, "我買六角恐龍")["六角恐龍"] == ("liù jiǎo kǒng lóng", "axolotl")
    assert notes(taught, "我買果昔")["果昔"] == ("guǒ xí", "smoothie")
    assert notes(taught, "滑鼠", "mouse")["滑鼠"][1] == "Bluetooth mouse"
    assert notes(taught, "教師專用的休息室")["教師專用的休息室"][1] == "teacher's lounge"
    assert notes(taught, "我買魚恐龍") == notes(base, "我買魚恐龍")
    assert notes(sheet, "六角恐龍")["六角恐龍"][1] == "axolotl"


def test_a_glossary_of_format_1_opens_alone_on_top_and_beneath(base, sheet, format_1):
    for model in (format_1, format_1.on_top_of(base), sheet.on_top_of(format_1)):
        assert notes(model, "熊貓") == {"熊貓": ("xióng māo", "panda")}
    assert notes(format_1.on_top_of(base), "垃圾")["垃圾"][0] == "lè sè"
    assert notes(sheet.on_top_of(format_1), "果昔")["果昔"][1] == "smoothie"


def test_simplified_is_read_and_keeps_its_spelling(base):
    assert smt.annotate("买鱼，OK", model=base) == [
        ("买", "mǎi", "buy"),
        ("鱼", "yú", "fish"),
        ("，", "", ""),
        ("OK", "", ""),
    ]


@given(st.text("我買面买条三把不想睡覺裏 \n3.a_，😀\ud800"), st.text())
def test_the_words_spell_the_text(base, chinese, english):
    words = smt.annotate(chinese, english, model=base)
    assert "".join(word.text for word in words) == "".join(chinese.split())


def test_what_is_not_text_is_refused(base):
    with pytest.raises(smt.InputError, match="Chinese must be a string, not list"):
        smt.annotate(["魚"], model=base)


def test_zhuyin(base):
    assert smt.annotate("垃圾桌子", model=base)[0].zhuyin == "ㄌㄜˋ ㄙㄜˋ"
    assert zhuyin("zhuō zi") == "ㄓㄨㄛ ˙ㄗ"


def test_zhuyin_agrees_with_pypinyin():
    syllables = "shì rì cì yī yuè yún yǒng yīng wú wèi wēng lǜ nüè jué qún xióng liú guì lùn "
    syllables += "dōng bīn miè ér áo ǒu ēn zhuāng xiǎng yě wǒ pō"
    for syllable in syllables.split():
        assert zhuyin(syllable) == converter.to_bopomofo(syllable)
