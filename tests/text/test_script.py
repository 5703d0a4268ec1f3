import pytest

from smt.corpus.dictionary import Definition
from smt.corpus.pairs import Pair
from smt.text.chinese import Script, normalize, script_of
from smt.training.train import PairSource, UsageSource, train
from smt.training.wording import Wording

# Model-written.
TRADITIONAL = ["水獺會游泳", "這裡很熱", "他們買了麵"] * 10
SIMPLIFIED = ["水獭会游泳", "这里很热", "他们买了面"] * 10
UNTELLING = ["不准抽菸", "不准停", "他姓范", "他姓于", "皇后很美", "走了三里", "我了解", "岩石"]


def test_a_file_has_one_script_unless_it_really_is_mixed():
    assert script_of([*TRADITIONAL, *UNTELLING, SIMPLIFIED[0]]) is Script.TRADITIONAL
    assert script_of([*SIMPLIFIED, "你好", TRADITIONAL[0]]) is Script.SIMPLIFIED
    assert script_of(TRADITIONAL + SIMPLIFIED[:5]) is Script.MIXED
    assert script_of(["你好"]) is script_of([]) is Script.MIXED


@pytest.mark.parametrize("script", [Script.TRADITIONAL, Script.MIXED])
@pytest.mark.parametrize(
    "line", [*UNTELLING, "臺北的一台車", "里民大會", "茶几很小", "他姓涂，很窮"]
)
def test_a_traditional_line_is_never_damaged(line, script):
    assert normalize(line, script) == line


def test_the_file_settles_a_line_that_could_be_either():
    assert normalize("他很准", Script.SIMPLIFIED) == "他很準"
    assert normalize("一只皮箱", Script.TRADITIONAL) == "一只皮箱"


def test_a_stray_line_is_read_in_its_own_script():
    assert normalize("这里的面条很贵", Script.TRADITIONAL) == "這裡的麵條很貴"
    assert normalize("他姓范，很聰明", Script.SIMPLIFIED) == "他姓范，很聰明"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("信被发送了", "信被發送了"),
        ("学习了如何", "學習了如何"),
        ("这证明了他对", "這證明了他對"),
        ("这只猫想吃面", "這隻貓想吃麵"),
        ("台风到了台湾", "颱風到了台灣"),
        ("你叫什么名字", "你叫什麼名字"),
        ("你在哪里", "你在哪裡"),
        ("三天以后", "三天以後"),
        ("盒子里有茶", "盒子裡有茶"),
    ],
)
def test_simplified_is_converted_word_by_word(line, expected):
    assert normalize(line) == expected


def trained(*pairs, **options):
    return train([PairSource("own", [Pair(*pair) for pair in pairs])], **options)


def test_training_decides_the_script_for_each_file():
    sources = [
        PairSource("traditional", [Pair("suitcase", "一只皮箱"), Pair("otter", "水獺")]),
        PairSource("simplified", [Pair("accurate", "很准"), Pair("panda", "熊猫")]),
    ]
    usage = [UsageSource("traditional", ["這裡", "一只"]), UsageSource("simplified", ["这", "丑"])]
    words = train(sources, usage).word_language_model.vocabulary
    assert {"一只皮箱", "很準", "一只", "醜"} <= set(words)
    assert not {"一隻皮箱", "很准", "一隻", "丑"} & set(words)


@pytest.mark.parametrize(
    ("written", "plain_tai", "expected"),
    [("台北", False, "台"), ("臺北", False, "臺"), ("臺北", True, "台")],
)
def test_a_model_and_its_dictionary_write_one_tai(written, plain_tai, expected):
    definitions = [Definition("臺南", "Tai2 nan2", ("Tainan",))]
    wording = Wording(has_plain_tai=plain_tai)
    model = trained(("Taipei", written), definitions=definitions, wording=wording)
    assert model.words.lookup("taipei")[0].chinese == f"{expected}北"
    assert model.dictionary.lookup("tainan")[0].chinese == f"{expected}南"
