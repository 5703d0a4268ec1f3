"""The Learn page's drawings hold the trainer's numbers, and typed text stays text."""

import pytest

from smt.corpus.pairs import Pair
from smt.display.em import ITERATIONS, Lesson, extraction_html, iteration_html
from smt.display.lookup import next_words_html, translations_html
from smt.training.classroom import Kind, SentencePair, read_typed
from smt.training.train import PairSource, train

PAIRS = read_typed("big otter = 大 水獺\nbig panda = 大 熊貓\nsmall panda = 小 熊貓")


def test_an_iteration_works_its_example_through(tiny_model):
    lesson = Lesson(PAIRS, False, Kind.MODEL_1, 1)
    text = iteration_html(tiny_model.glossary, lesson, "big").striptags()
    assert "大 comes from “big” with chance 0.25 ÷ (0.25 + 0.25) = 0.50" in text
    assert "t(大 | big) = 1.00 ÷ 2.00 = 0.50 (was 0.25)" in text
    assert "NULL" not in text


@pytest.mark.parametrize("use_null", [True, False])
@pytest.mark.parametrize("kind", Kind)
def test_every_model_is_drawn_and_words_stay_text(tiny_model, kind, use_null):
    lesson = Lesson((SentencePair(("a<u>",), ("魚<u>",)), *PAIRS), use_null, kind, ITERATIONS)
    iteration = iteration_html(tiny_model.glossary, lesson, "a<u>")
    extraction = extraction_html(tiny_model.glossary, lesson, 0)
    assert iteration.count('class="heat"') == 6 + (kind is not Kind.MODEL_1)
    assert "Extract 1 phrase pair " in extraction.striptags()
    assert "<u>" not in iteration + extraction


def test_a_lookup_names_what_was_counted():
    pairs = [Pair("Ann has cats.", "Ann有貓。"), Pair("red panda", "小貓熊")]
    own = train([PairSource("own", pairs)])
    text = next_words_html(own, "xyzzy").striptags()
    assert "1× after a Latin word" in text and "xyzzy" not in text
    assert "Taught term: “red pandas”" in translations_html(own, "red pandas").striptags()
    assert "no entry for “&lt;u&gt;”" in translations_html(own, "<u>")
