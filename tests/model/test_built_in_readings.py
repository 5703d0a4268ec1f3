"""The built-in model's readings and glosses. The phrases are model-written."""

import pytest

import smt
from smt.corpus.pairs import Pair
from smt.model.strings import unpack
from smt.training.train import PairSource, train


@pytest.mark.parametrize(
    ("chinese", "word", "pinyin", "glosses"),
    [
        ("她會說三種語言", "種", "zhǒng", {"kind"}),
        ("他種了一棵樹", "種", "zhòng", {"plant"}),
        ("我好累", "累", "lèi", {"tired"}),
        ("你長高了", "長", "zhǎng", {"grow"}),
        ("這條河很長", "長", "cháng", {"long"}),
        ("我請了一天假", "假", "jià", {"time off"}),
        ("這是假的", "假", "jiǎ", {"false, fake"}),
        ("七隻鴨子", "隻", "zhī", {"(measure word)"}),
        ("一把傘", "把", "bǎ", {"(measure word)"}),
        ("請把門打開", "把", "bǎ", {"(object marker)"}),
        ("我得走了", "得", "děi", {"must"}),
        ("昨晚", "昨晚", "zuó wǎn", {"last night"}),
        ("上週", "上週", "shàng zhōu", {"last week"}),
        ("別熬夜", "熬夜", "áo yè", {"stay up late"}),
        ("一碗麵", "麵", "miàn", {"noodles"}),
        ("人工智慧", "人工智慧", "rén gōng zhì huì", {"artificial intelligence"}),
        ("垃圾", "垃圾", "lè sè", {"trash", "garbage"}),
        ("星期", "星期", "xīng qí", {"week"}),
    ],
)
def test_a_word_is_read_in_its_context(chinese, word, pinyin, glosses):
    (found,) = (found for found in smt.annotate(chinese) if found.text == word)
    assert found.pinyin == pinyin
    assert found.gloss in glosses


def test_a_mistranslation_does_not_look_right():
    assert "water" not in smt.annotate("眼鏡", "water")[0].gloss


def test_a_term_taught_on_top_is_glossed_as_taught(model):
    terms = {"六角恐龍": "axolotl", "聊天機器人": "chatbot", "果昔": "smoothie"}
    taught = train([PairSource("sheet", [Pair(en, zh) for zh, en in terms.items()])], base=model)
    words = smt.annotate("六角恐龍和聊天機器人喝芒果果昔", model=taught)
    assert terms.items() <= {(word.text, word.gloss) for word in words}


@pytest.mark.parametrize("table", ["words", "phrases", "dictionary"])
def test_it_writes_only_the_everyday_tai(model, table):
    written = "".join(unpack(model.sections[table]["chinese"]))
    assert "台" in written
    assert "臺" not in written
