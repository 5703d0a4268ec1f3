import math

import pytest

from smt.model.ngrams import NO_CONTEXT, START
from smt.model.queries import next_words, translations


def test_a_word_is_found_by_its_lemma_and_by_its_form(tiny_model):
    found = {table: (key, rows[0]) for table, key, rows in translations(tiny_model, " Eats ")}
    assert (found["words"][0], found["phrases"][0]) == ("eat", "eats")
    assert found["words"][1] == ("吃", pytest.approx(1), pytest.approx(1), 2, 2)
    assert translations(tiny_model, "lynx") == translations(tiny_model, "") == []


@pytest.mark.parametrize("text", ["", "水獺喜歡", "熊猫", "竹子看見", "猞猁", "3 otters"])
def test_back_off_explains_the_probability_that_the_decoder_uses(tiny_model, text):
    usage = tiny_model.word_usage
    context, predictions = next_words(tiny_model, text, most=100)
    state = usage.score(NO_CONTEXT, usage.encode(context))[1]
    for found in predictions:
        used = math.exp(usage.score(state, usage.encode([found.word]))[0])
        assert found.probability == pytest.approx(used)
        assert found.stored * math.prod(found.backoffs) == pytest.approx(used)
        assert len(found.backoffs) + found.context_length == len(context)
    assert 0.9 < sum(found.probability for found in predictions) < 1.03


def test_the_likeliest_next_word_comes_with_its_count(tiny_model):
    context, (best,) = next_words(tiny_model, "水獺喜歡", most=1)
    assert (context, best.word, best.times, best.backoffs) == (["水獺", "喜歡"], "熊貓", 1, ())
    assert next_words(tiny_model, " ", most=1)[0] == [START]
