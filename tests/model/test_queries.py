import math

import pytest

from smt.corpus.pairs import Pair
from smt.model.ngrams import NO_CONTEXT, START
from smt.model.queries import next_words, taught, translations
from smt.text.characters import FOREIGN_WORD, NUMBER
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
