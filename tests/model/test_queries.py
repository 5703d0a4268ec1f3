import math
from random import Random

import numpy as np
import pytest

import smt
from smt.corpus.pairs import Pair
from smt.model.ngrams import END, NO_CONTEXT, START, UNKNOWN, NgramModel
from smt.model.queries import (
    log_probability,
    next_words,
    perplexity,
    predict,
    predict_each,
    sample,
    taught,
    translations,
)
from smt.text.characters import FOREIGN_WORD, NUMBER
from smt.training import kneser_ney
from smt.training.sentences import Sentences
from smt.training.train import PairSource, train


def test_a_word_is_found_by_its_lemma_and_by_its_form(tiny_model):
    found = {table: (key, rows[0]) for table, key, rows in translations(tiny_model, " Eats ")}
    assert (found["words"][0], found["phrases"][0]) == ("eat", "eats")
    assert found["words"][1] == ("吃", pytest.approx(1), pytest.approx(1), 2, 2)
    assert translations(tiny_model, "lynx") == translations(tiny_model, "") == []


@pytest.fixture(scope="module", params=["alone", "on top"])
def either(request, tiny_model):
    if request.param == "alone":
        return tiny_model
    return train(
        [PairSource("top", [Pair("The otter likes herons.", "水獺喜歡蒼鷺。")])], base=tiny_model
    )


@pytest.mark.parametrize("text", ["", "水獺喜歡", "熊猫", "竹子看見", "猞猁", "3 otters"])
def test_back_off_explains_the_probability_that_the_decoder_uses(either, text):
    usage = either.word_language_model
    context, predictions = next_words(either, text, most=100)
    state = usage.score(NO_CONTEXT, usage.encode(context))[1]
    for found in predictions:
        used = math.exp(usage.score(state, usage.encode([found.word]))[0])
        assert found.probability == pytest.approx(used)
        parts = (path.share * math.prod(path.backoffs) * path.stored for path in found.paths)
        assert sum(parts) == pytest.approx(used)
        assert all(len(path.backoffs) + len(path.context) == len(context) for path in found.paths)
    assert 0.85 < sum(found.probability for found in predictions) < 1.05


def test_the_likeliest_next_word_comes_with_its_count(tiny_model):
    context, (best,) = next_words(tiny_model, "水獺喜歡", most=1)
    assert (context, best.word) == (["水獺", "喜歡"], "熊貓")
    assert best.paths == [(1, (), context, 1, best.probability)]
    assert next_words(tiny_model, " ", most=1)[0] == [START]


@pytest.mark.parametrize(("text", "symbol"), [("xyzzy", FOREIGN_WORD), ("4711", NUMBER)])
def test_a_count_is_credited_to_the_symbol_that_was_counted(text, symbol):
    own = train([PairSource("own", [Pair("Ann has 3 cats.", "Ann有3隻貓。")])])
    context, (best,) = next_words(own, text, most=1)
    assert context == best.paths[0].context == [symbol] and best.paths[0].times == 1


def test_a_taught_term_is_found_in_any_inflection():
    own = train([PairSource("own", [Pair("red panda", "小貓熊")])])
    assert (taught(own, "Red pandas"), taught(own, "a red panda")) == (("小貓熊",), ())


@pytest.mark.parametrize("order", [1, 2, 3, 6])
def test_each_symbol_of_a_sentence_is_explained(either, order):
    predictions = predict_each(either.character_language_model, list("水獺喜歡猞猁和竹子"), order)
    assert [found.word for found in predictions] == [*"水獺喜歡猞猁和竹子", END]
    for seen, found in enumerate(predictions, 1):
        parts = (path.share * math.prod(path.backoffs) * path.stored for path in found.paths)
        assert sum(parts) == pytest.approx(found.probability)
        assert {len(p.backoffs) + len(p.context) for p in found.paths} == {min(seen, order - 1)}


def test_a_sentence_has_the_probability_that_the_decoder_gave_it(either):
    best = smt.translate("The panda sees fish.", model=either).nbest[0]
    predictions = predict_each(either.character_language_model, list(best.text), 6)
    assert log_probability(predictions) == pytest.approx(best.features["character_usage"])


def test_perplexity_equals_a_sum_by_hand():
    text = Sentences.of([["貓", "吃"], ["貓", "睡"]])
    bigrams = NgramModel(kneser_ney.estimate(text, np.ones(2), (0, 0)))
    # Kneser-Ney, with discounts of 0.7 from a count of 1 and 1.1 from a count of 2. Each word
    # follows one symbol and the end follows two; what is discounted is shared among 5 symbols.
    shared = (3 * 0.7 + 1.1) / 5 / 5
    word, end = 0.3 / 5 + shared, 0.9 / 5 + shared
    by_hand = {
        ("貓", "吃"): [0.9 / 2 + 0.55 * word, 0.3 / 2 + 0.7 * word, 0.3 + 0.7 * end],
        ("吃", "貓"): [0.55 * word, 0.7 * word, 0.7 * end],
    }
    for sentence, chances in by_hand.items():
        predictions = predict_each(bigrams, sentence, 2)
        # The model's logarithms are rounded to 1/32.
        assert [found.probability for found in predictions] == pytest.approx(chances, rel=0.032)
        assert perplexity(predictions) == pytest.approx(math.prod(chances) ** (-1 / 3), rel=0.032)


@pytest.mark.parametrize("context", [[], [START], ["水獺", "喜歡"], ["竹子", "看見"], ["猞猁"]])
def test_the_whole_distribution_is_that_of_each_word(tiny_model, context):
    ngrams = tiny_model.word_language_model
    each = [predict(ngrams, context, word).probability for word in ngrams.vocabulary]
    assert ngrams.next_probabilities(context) == pytest.approx(each, rel=1e-5)


def test_samples_follow_the_model(either):
    ngrams, chance = either.word_language_model, Random(0)
    samples = [sample(ngrams, 3, chance, most=4) for _ in range(500)]
    assert all(one[-1] == END or len(one) == 4 for one in samples)
    assert not {START, UNKNOWN} & {word for one in samples for word in one}
    share = sum(one[0] == "水獺" for one in samples) / len(samples)
    assert share == pytest.approx(predict(ngrams, [START], "水獺").probability, abs=0.06)
