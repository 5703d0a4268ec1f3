"""The Learn page's drawings hold the trainer's numbers, and typed text stays text."""

import math
import re

import pytest

import smt
from smt.corpus.pairs import Pair
from smt.display.bleu import bleu_html
from smt.display.em import ITERATIONS, Lesson, extraction_html, iteration_html, links_html
from smt.display.language_model import Reader, sentence_html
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
    assert "<u>" not in iteration + extraction + links_html(tiny_model.glossary, lesson, "a<u>")


def test_a_lookup_names_what_was_counted():
    pairs = [Pair("Ann has cats.", "Ann有貓。"), Pair("red panda", "小貓熊")]
    own = train([PairSource("own", pairs)])
    text = next_words_html(own, "xyzzy").striptags()
    assert "1× after a Latin word" in text and "xyzzy" not in text
    assert "Taught term: “red pandas”" in translations_html(own, "red pandas").striptags()
    assert "no entry for “&lt;u&gt;”" in translations_html(own, "<u>")


def test_em_opens_on_lines_and_one_words_translations(tiny_model):
    html = links_html(tiny_model.glossary, Lesson(PAIRS, False, Kind.MODEL_1, 1), "big")
    assert html.count("<title>0.50</title>") == 12
    assert re.findall(r"<span>(0\.\d\d)</span>", html) == ["0.50", "0.25", "0.25"]


def test_bleu_is_worked_as_by_hand(tiny_model):
    html = bleu_html(tiny_model.glossary, "水獺吃吃魚", "水獺喜歡吃魚。", detail=True)
    text = html.striptags()
    assert "(4/5 × 2/4 × 0.5/3 × 0.25/2)1/4 = 0.302" in text
    assert "exp(1 − 7/5) = 0.670" in text and "BLEU20.3" in text
    assert html.count('"ngram match"') == html.count('"chip match"') == 6


def test_the_perplexity_on_show_is_that_of_the_decoders_score(tiny_model):
    best = smt.translate("The panda sees fish.", model=tiny_model).nbest[0]
    by_hand = math.exp(-best.features["character_usage"] / (len(best.text) + 1))
    html = sentence_html(
        tiny_model.glossary, Reader(tiny_model, "character", 6), best.text, 1, True
    )
    assert f"Perplexity {by_hand:.1f} " in html.striptags()
