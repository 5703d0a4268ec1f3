"""A taught term comes out whole. The sheet and the sentences are model-written."""

import pytest

import smt
from smt.corpus.pairs import Pair
from smt.methods import FROM_CHINESE, METHODS
from smt.model.model import Model
from smt.model.table import Origin
from smt.training.terms import terms_in
from smt.training.train import PairSource, train

ROWS = """axolotl,axolotls,六角恐龍; chatbot,chatbots,聊天機器人; smoothie,smoothies,果昔
    ; capybara,capybaras,水豚; quokka,quokkas,短尾矮袋鼠; narwhal,narwhals,一角鯨
    ; pangolin,pangolins,穿山甲; tardigrade,tardigrades,水熊蟲; meerkat,meerkats,狐獴
    ; cassowary,cassowaries,食火雞; platypus,platypuses,鴨嘴獸; bullfinch,bullfinches,紅腹灰雀
    ; penknife,penknives,摺疊小刀; werewolf,werewolves,狼人; podcast,podcasts,網路廣播節目
    ; hashtag,hashtags,主題標籤; emoji,emojis,表情符號; selfie,selfies,自拍照
    ; hoverboard,hoverboards,懸浮滑板; smartwatch,smartwatches,智慧手錶; churro,churros,吉拿棒
    ; macaron,macarons,馬卡龍; red panda,red pandas,小貓熊; power bank,power banks,行動電源
    ; bubble tea,bubble teas,珍珠奶茶; e-scooter,e-scooters,電動滑板車; GPU,GPUs,圖形處理器
    ; mouse,mice,滑鼠; cat,cats,喵星人; glorp,glorps,黏黏怪"""
SHEET = [row.strip().split(",") for row in ROWS.split(";")]
TERMS = [Pair(english, chinese) for english, _, chinese in SHEET]
TO_CHINESE = [name for name in METHODS if name not in FROM_CHINESE]


def taught(pairs, base=None):
    return train([PairSource("sheet", [Pair(*pair) for pair in pairs])], base=base)


@pytest.fixture(scope="module")
def on_top(model):
    return taught(TERMS, model)


def test_every_term_comes_out_whole_in_plurals_and_capitals(on_top):
    for one, many, chinese in SHEET:
        for text in (
            f"The {one} eats fish.",
            f"I saw two {many} yesterday.",
            f"{many[0].upper()}{many[1:]} are very popular.",
            f"Do you like the {one.title()}?" if one.islower() else f"Do you like the {one}?",
            f"WHERE IS MY {one.upper()}?",
        ):
            assert chinese in smt.translate(text, model=on_top).text, text


@pytest.mark.parametrize("method", TO_CHINESE)
def test_no_method_drops_or_replaces_a_term(on_top, method):
    for one, _, chinese in SHEET:
        trace = smt.translate(f"She has a {one}.", method, model=on_top, empty=1, usage=1)
        assert trace.text.count(chinese) == 1, one


@pytest.mark.parametrize("method", FROM_CHINESE)
def test_a_term_goes_back_into_english(on_top, method):
    for one, _, chinese in SHEET:
        assert one in smt.translate(f"我喜歡{chinese}。", method, model=on_top).text


@pytest.mark.parametrize("method", FROM_CHINESE)
def test_one_character_beats_the_rules_but_is_not_found_inside_a_word(model, method):
    own = taught([("kitty", "貓")], model)
    assert "kitty" in smt.translate("我有一隻貓。", method, model=own).text
    assert "kitty" not in smt.translate("我喜歡熊貓。", method, model=own).text


@pytest.mark.parametrize("method", TO_CHINESE)
def test_a_term_beats_the_phrases_and_rules_that_hold_it(model, method):
    own = taught([("cream", "鮮奶油"), ("morning", "清晨"), ("have", "擁有")], model)
    text = smt.translate("Good morning, we have eaten ice cream.", method, model=own).text
    assert all(chinese in text for chinese in ("鮮奶油", "清晨", "擁有"))


@pytest.mark.parametrize(
    ("english", "yes", "no"),
    [
        ("to zorb (v.)", "She zorbs, he zorbed, and we are zorbing.", "Zorba"),
        ("vlog", "She vlogs, he vlogged, and we like vlogging.", "vlo"),
        ("log in", "She logs in, he logged in, and we Log In.", "a log"),
        ("zorbus", "a zorbus, two zorbuses, three zorbi", "zorb"),
        ("leaf", "a leaf, the leaves, LEAF", "He leaves."),
        ("new", "new, newer, New", "the news"),
        ("zorbs", "zorb, zorbs, Zorb", "zor"),
        ("glasses", "glasses, Glasses, GLASSES", "a glass"),
        ("IT", "IT, IT, and IT", "It is it."),
        ("May", "May, MAY, May's", "It may rain."),
        ("brown", "brown, Brown, BROWN", "Mr. Brown"),
        ("thank you", "Thank you, thank you, THANK YOU", "Thank him."),
        ("sea-zorb", "sea zorb, Sea-Zorbs, sea-zorb", "sea, zorb"),
    ],
)
def test_a_term_is_found_in_its_inflections_and_in_no_other_word(model, english, yes, no):
    own = taught([(english, "某詞"), ("glorp", "黏黏怪")], model)
    assert smt.translate(yes, "greedy", model=own).text.count("某詞") == 3
    assert "某詞" not in smt.translate(no, "greedy", model=own).text


def test_a_terms_words_keep_their_own_meanings(model, on_top):
    for word in ("red", "bank", "power", "tea"):
        assert on_top.words.lookup(word) == model.words.lookup(word)


@pytest.mark.parametrize("method", ["greedy", "additive", "words", "phrases", "beam"])
def test_terms_hold_alone_and_among_sentences(tiny_pairs, method):
    sentences = [*tiny_pairs, ("The axolotl sees the red panda.", "六角恐龍看見小貓熊。")]
    for pairs in (TERMS, TERMS + sentences):
        alone = Model.from_bytes(taught(pairs).to_bytes(), "saved")
        text = smt.translate("Axolotls see red pandas.", method, model=alone).text
        assert "六角恐龍" in text and "小貓熊" in text
    assert "看見" in text


def test_each_translation_in_a_row_is_offered():
    own = taught([("bug", "錯誤；臭蟲"), ("Bug", "小蟲"), ("ant", "螞蟻")])
    (choices,) = smt.translate("bugs", "words", model=own).sentences[0].choices
    assert [(o.target, o.origin) for o in choices] == [
        ("錯誤", Origin.TAUGHT),
        ("臭蟲", Origin.TAUGHT),
    ]


def test_short_sentences_and_headings_are_no_terms(tiny_pairs):
    short = [
        Pair("Run!", "快跑！"),
        Pair("Go.", "走"),
        Pair("Hi", "嗨。"),
        Pair("I swim", "我游泳"),
    ]
    assert terms_in(tiny_pairs + short) == {}
    corpus = tiny_pairs * 200 + [Pair("Contents", "目錄")]
    assert terms_in(corpus) == {}
    assert list(terms_in([*corpus, Pair("axolotl", "六角恐龍")])) == [len(corpus)]
    commands = [Pair("tell me if it is going to rain", "會下雨嗎"), Pair("are you there", "在嗎")]
    assert terms_in([*commands, Pair("play music", "播放音樂")]) == {}


def test_a_file_that_is_weighted_down_teaches_no_terms():
    assert "terms" not in train([PairSource("names", TERMS, weight=0.5)]).sections


def test_rows_whose_words_recur_are_also_aligned():
    own = taught(
        [("otters swim", "水獺游泳"), ("pandas swim", "熊貓游泳"), ("pandas sleep", "熊貓睡覺")]
    )
    assert smt.translate("otters sleep", "greedy", model=own).text == "水獺睡覺"
