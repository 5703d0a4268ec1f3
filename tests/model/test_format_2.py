"""Model files saved by version 0.3.0 still open whole, and mean what they meant to it.

The files were trained on a few model-written sentences and trees, so their Chinese may be poor.
They are never made again: a change that fails here needs a new format, and a way to read this one.
"""

from pathlib import Path

import pytest

import smt

ALONE = "format-2.smt"  # It has a word to insert.
TERMS = "format-2-terms.smt"
SYNTAX = "format-2-syntax.smt"
ON_TOP = "format-2-on-top.smt"  # It knows the heron. SYNTAX is beneath it, and knows bamboo.


def opened(file):
    """As an upload is, with every part checked."""
    return smt.Model.from_bytes(Path(__file__).with_name(file).read_bytes(), file, 10**7)


def translate(file, source, method):
    return smt.translate(source, method, model=opened(file), experiments="reject").as_dict()


@pytest.mark.parametrize(
    ("file", "method", "source", "text", "first", "final"),
    [
        (ALONE, "additive", "The otter is hungry.", "水獺餓。", 5.0159, 5.0821),
        (ALONE, "words", "The otter is hungry.", "水獺餓。", -0.8275, 1.3675),
        (ALONE, "phrases", "The otter is hungry.", "水獺很很餓。", 12.7051, 30.1708),
        (ALONE, "beam", "The otter is hungry.", "水獺很很餓。", 12.7051, 30.1708),
        (TERMS, "words", "Red pandas eat sea urchins.", "小熊貓吃海膽。", 1.785, 1.785),
        (TERMS, "phrases", "Red pandas eat sea urchins.", "小熊貓吃海膽。", 1.2597, 1.2597),
        (SYNTAX, "phrases", "The panda eats fish.", "熊貓吃魚。", 17.6121, 27.3156),
        (SYNTAX, "tree", "The panda eats fish.", "熊貓吃魚。", 6.0192, 6.0192),
        (SYNTAX, "rules", "The panda eats fish.", "熊貓吃魚。", 0.0, 0.0),
        (SYNTAX, "charniak", "熊貓喜歡魚。", "The panda likes fish.", -6.9688, -6.9688),
        (SYNTAX, "charniak-trigram", "熊貓喜歡魚。", "The panda likes fish.", -7.625, -7.625),
        (SYNTAX, "word-for-word", "熊貓喜歡魚。", "The panda likes fish.", 0.0, 0.0),
        (ON_TOP, "phrases", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 18.1081, 27.4687),
        (ON_TOP, "beam", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 18.1081, 27.4687),
        (ON_TOP, "charniak", "熊貓喜歡魚。", "The panda likes fish.", -6.9688, -6.9688),
    ],
)
def test_each_method_gives_the_same_text_and_scores(file, method, source, text, first, final):
    trace = translate(file, source, method)
    (sentence,) = trace["sentences"]
    assert trace["text"] == text
    assert [sentence[stage]["score"] for stage in ("first", "final")] == pytest.approx(
        [first, final], abs=1e-3
    )


@pytest.mark.parametrize(
    ("file", "source", "values"),
    [
        (ALONE, "The otter is hungry.", [-3.6656, -1.0266, 10.4688, 14.8, -14.5906]),
        (TERMS, "Red pandas eat sea urchins.", [-0.0719, -0.0141, 3.5938, -2.55, -23.2453]),
        (SYNTAX, "The panda eats fish.", [-4.0969, -0.1828, 12.9688, 5.6, -8.9719]),
        (ON_TOP, "The heron likes bamboo.", [-1.1413, -0.3094, 8.125, 6.15, -14.211]),
    ],
)
def test_each_table_adds_the_same_to_the_score(file, source, values):
    features = translate(file, source, "phrases")["sentences"][0]["final"]["terms"]
    names = ("forward", "backward", "fit", "wording", "character_usage")
    assert [features[name] for name in names] == pytest.approx(values, abs=1e-3)


def test_insertions_terms_and_readings_are_the_same():
    model = opened(ALONE)
    assert model.insertions["很"].forward == pytest.approx(-0.9808, abs=1e-3)
    assert opened(TERMS).terms.all == (("red panda", "小熊貓"), ("sea urchin", "海膽"))
    ((otter,),) = model.glossary.annotate(["水獺"])
    assert (otter.pinyin, otter.gloss) == ("shuǐ tǎ", "otter")
