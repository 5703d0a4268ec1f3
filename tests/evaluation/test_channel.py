"""The noisy channel's numbers, against sums by hand."""

import math

import pytest

import smt
from smt.display.channel import rivals_html
from smt.evaluation.channel import WEIGHTS, rivals
from smt.evaluation.sentences import everyday
from smt.model.ngrams import END
from smt.model.table import Origin
from smt.text.characters import characters

SENTENCE = "The panda sees fish."


def by_hand(model, text):
    """log P(t), straight from the n-grams."""
    ngrams = model.character_language_model
    return ngrams.score(ngrams.start, ngrams.encode([*characters(text), END]))[0]


def from_the_tables(model, option):
    if option.origin is Origin.UNKNOWN:  # copied as typed
        return 0
    table = model.phrases if option.target else model.words
    (row,) = (row for row in table.lookup(option.source.lower()) if row.chinese == option.target)
    return row.backward if option.target else row.forward


def test_each_factor_is_a_product_of_the_tables_entries(tiny_model):
    found = rivals(tiny_model, SENTENCE)
    assert len({rival.text for rival in found}) == len(found) > 1
    for rival in found:
        channel = sum(from_the_tables(tiny_model, option) for option, _ in rival.phrases)
        assert rival.channel == pytest.approx(channel)
        assert rival.product == pytest.approx(channel + by_hand(tiny_model, rival.text))
    assert [r.product for r in found] == sorted((r.product for r in found), reverse=True)
    assert [r.text for r in found if r.is_tuned_choice] == ["熊貓看見魚。"]


def test_fluent_chinese_with_another_meaning_wins_by_the_language_model_alone(tiny_model):
    found = rivals(tiny_model, SENTENCE, "水獺吃魚。")
    own = found[-1]
    assert own.is_typed and own.is_exact and own.channel == own.product == -math.inf
    assert own.language_model == pytest.approx(by_hand(tiny_model, "水獺吃魚。"))
    *_, row, note = rivals_html(tiny_model.glossary, found, False).split("<tr")
    assert row.count("✓ wins") == 1 and "yours" in row and "No phrases" in note


def test_order_changes_only_the_language_model(tiny_model):
    def typed(text):
        return next(r for r in rivals(tiny_model, "panda sees fish", text) if r.is_typed)

    right, scrambled = typed("熊貓看見魚"), typed("看見魚熊貓")
    assert scrambled.channel == pytest.approx(right.channel)
    assert scrambled.language_model < right.language_model


@pytest.mark.parametrize("sentence", [one.english for one in everyday()[::60]])
def test_a_rival_gets_its_best_alignment_whichever_search_found_it(small_model, sentence):
    for rival in rivals(small_model, sentence):
        best = smt.score(sentence, rival.text, model=small_model, weights=WEIGHTS)
        assert rival.product == pytest.approx(best.score)
