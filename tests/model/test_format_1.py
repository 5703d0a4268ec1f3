"""Model files saved by version 0.2.0 still open whole, and mean what they meant to it.

The files were trained on model-written sentences and trees. Every value is that version's own.
"""

from pathlib import Path

import pytest

import smt

ALONE = "format-1.smt"
SYNTAX = "format-1-syntax.smt"
ON_TOP = "format-1-on-top.smt"  # It knows the heron. SYNTAX is beneath it, and knows bamboo.


def translate(file, source, method):
    return smt.translate(
        source, method, model=Path(__file__).with_name(file), experiments="reject"
    ).as_dict()


@pytest.mark.parametrize(
    ("file", "method", "source", "text", "first", "final"),
    [
        (ALONE, "greedy", "The panda eats fish.", "The熊貓吃魚。", 0.0, 0.0),
        (ALONE, "additive", "The panda eats fish.", "熊貓吃魚。", 5.0417, 5.0974),
        (ALONE, "words", "The panda eats fish.", "熊貓吃魚。", -3.3422, 0.6644),
        (ALONE, "phrases", "The panda eats fish.", "熊貓吃魚。", 2.4472, 11.4573),
        (ALONE, "beam", "The panda eats fish.", "熊貓吃魚。", 2.4472, 11.4573),
        (ON_TOP, "greedy", "The heron likes bamboo.", "The蒼鷺喜歡竹子。", 0.0, 0.0),
        (ON_TOP, "additive", "The heron likes bamboo.", "The蒼鷺喜歡竹子。", 5.0336, 5.0336),
        (ON_TOP, "words", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 3.2086, 5.1551),
        (ON_TOP, "phrases", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 20.8535, 28.8051),
        (ON_TOP, "beam", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 20.8535, 28.8051),
        (ON_TOP, "tree", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 2.5953, 2.5953),
        (ON_TOP, "rules", "The heron likes bamboo.", "蒼鷺喜歡竹子。", 0.0, 0.0),
        (ON_TOP, "charniak", "熊貓喜歡魚。", "The panda likes fish.", -6.9688, -6.9688),
        (ON_TOP, "charniak-trigram", "熊貓喜歡魚。", "The panda likes fish.", -7.625, -7.625),
        (ON_TOP, "word-for-word", "熊貓喜歡魚。", "The panda likes fish.", 0.0, 0.0),
        (SYNTAX, "greedy", "The panda eats fish.", "The熊貓吃魚。", 0.0, 0.0),
        (SYNTAX, "additive", "The panda eats fish.", "熊貓吃魚。", 5.0429, 5.1377),
        (SYNTAX, "words", "The panda eats fish.", "熊貓吃魚。", 0.765, 3.6825),
        (SYNTAX, "phrases", "The panda eats fish.", "熊貓吃魚。", 19.6871, 28.9999),
        (SYNTAX, "beam", "The panda eats fish.", "熊貓吃魚。", 19.6871, 28.9999),
        (SYNTAX, "tree", "The panda eats fish.", "熊貓吃魚。", 6.0192, 6.0192),
        (SYNTAX, "rules", "The panda eats fish.", "熊貓吃魚。", 0.0, 0.0),
        (SYNTAX, "charniak", "熊貓吃魚。", "The panda eats fish.", -5.25, -5.25),
        (SYNTAX, "charniak-trigram", "熊貓吃魚。", "The panda eats fish.", -5.8125, -5.8125),
        (SYNTAX, "word-for-word", "熊貓吃魚。", "The panda eats fish.", 0.0, 0.0),
    ],
)
def test_each_method_gives_the_same_text_and_scores(file, method, source, text, first, final):
    trace = translate(file, source, method)
    (sentence,) = trace["sentences"]
    assert trace["text"] == text
    scores = [sentence["first"]["score"], sentence["final"]["score"]]
    assert scores == pytest.approx([first, final], abs=1e-3)


@pytest.mark.parametrize(
    ("file", "source", "values"),
    [
        (ALONE, "The panda eats fish.", [-2.4437, -0.6609, 1.6406, 1.85, -8.4281]),
        (ON_TOP, "The heron likes bamboo.", [-0.8875, -0.4078, 9.6875, 5.75, -14.2568]),
        (SYNTAX, "The panda eats fish.", [-4.0969, -0.1828, 14.4531, 5.8, -8.9719]),
    ],
)
def test_each_table_adds_the_same_to_the_score(file, source, values):
    terms = translate(file, source, "phrases")["sentences"][0]["final"]["terms"]
    names = ("forward", "backward", "fit", "wording", "character_usage")
    assert [terms[name] for name in names] == pytest.approx(values, abs=1e-3)
