"""Scoring a given translation, and what may be claimed from it."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import smt
from smt.decoding.challenge import Verdict, challenge
from smt.evaluation.sentences import everyday
from smt.methods import OPTION_METHODS, SWITCHABLE_MOVES, request_for
from smt.settings import Settings
from smt.text.english import sentences

WORDS = st.sampled_from(["I", "she", "the", "a", "to", "is", "of", "like", "book", "not", "very"])
SENTENCE = "She likes cats and dogs."


def scorer_of(model, english, method="phrases"):
    return request_for(model, Settings(method)).scorer(sentences(english)[0])


def every_derivation(options, rest, uncovered, draft=()):
    if not rest and not uncovered:
        yield draft
    for option in options:
        if rest.startswith(option.target) and option.coverage & uncovered == option.coverage:
            after = rest[len(option.target) :], uncovered - option.coverage
            yield from every_derivation(options, *after, (*draft, option))


@given(st.lists(WORDS, min_size=1, max_size=5), st.sampled_from(OPTION_METHODS), st.data())
def test_the_score_equals_brute_force(small_model, words, method, data):
    english = " ".join(words)
    scorer = scorer_of(small_model, english, method)
    table, size = scorer.options, len(scorer.source.tokens)
    options = list(table.every())
    if "inserted" in scorer.names:
        options += [
            new for old in options for new in table.inserting([*small_model.insertions], old)
        ]
    options += filter(None, map(table.empty, range(size)))
    chinese = "".join(
        data.draw(st.sampled_from([o.target for o in options if o[:2] == (word, word + 1)]))
        for word in data.draw(st.permutations(range(size)))
    )
    # A phrase's own comma is not written at the start, or beside another mark.
    if chinese.isalpha() and not any(letter.isascii() for letter in chinese):
        best = max(scorer.scored(d).score for d in every_derivation(options, chinese, 2**size - 1))
        found = smt.score(english, chinese, method, model=small_model, usage=0)
        assert found.is_exact and found.score == pytest.approx(best)


@pytest.mark.parametrize("method", ["phrases", "beam"])
def test_no_output_scores_below_its_own_search(small_model, method):
    for one in everyday()[::12]:
        english = "Yes. " + one.english.replace(" the ", " a ")
        trace = smt.translate(english, method, model=small_model, record=False)
        assert smt.score(english, trace.text, model=small_model).score >= trace.score - 1e-9


def test_search_errors_are_told_from_model_errors():
    best = smt.translate(SENTENCE)
    assert smt.score(SENTENCE, best.text).verdict == "tie"
    assert smt.score(SENTENCE, "貓和狗喜歡她。").verdict == "model preference"
    english = "I met him at the station yesterday."
    hobbled = smt.score(english, smt.translate(english).text, without=SWITCHABLE_MOVES)
    assert hobbled.verdict == "search error"
    assert hobbled.score == pytest.approx(sum(term.score for term in hobbled.attempt.terms))
    assert {"forward", "character_usage", "joins"} <= hobbled.features.keys()


@pytest.mark.parametrize(
    "typed", ["她喜歡貓和狗", "她喜欢猫和狗!", "她喜歡，貓和狗…", "她 喜歡 貓 和 狗 ."]
)
def test_script_spaces_and_punctuation_put_nothing_out_of_reach(typed):
    found = smt.score(SENTENCE, typed)
    assert found.text.strip("。！") == "她喜歡貓和狗" and found.is_exact


def test_what_is_out_of_reach_comes_with_the_nearest_that_is_not():
    found = smt.score(SENTENCE, "她喜歡香蕉和狗。")
    assert (found.verdict, found.score, found.features) == ("out of reach", -math.inf, {})
    assert (found.missing, found.untranslated) == (("香蕉",), ("cats",))
    assert found.nearest.text == "她喜歡貓和狗。"
    assert smt.score(SENTENCE, found.nearest.text).score >= found.nearest.score - 1e-9


def test_a_spent_budget_claims_only_a_lower_bound(small_model):
    english = "the book of the friend of the teacher is to the left of a book"
    (sentence,) = smt.translate(english, model=small_model).sentences
    rival = sentence.rivals[-1]
    cut = challenge(scorer_of(small_model, english), sentence.final, rival.text, rival.draft, 1)
    assert not cut.is_exact and cut.verdict in (Verdict.UNDECIDED, Verdict.SEARCH_ERROR)
    assert rival.score - 1e-9 <= cut.score and "≥" in repr(cut)


def test_a_hostile_pair_ends_undecided():
    assert smt.score("of " * 100, "的" * 440).verdict == "undecided"


def test_sentences_that_a_translator_joined_are_still_scored():
    found = smt.score("She likes cats. I like dogs.", "她喜歡貓，我喜歡狗。")
    assert found.text == "她喜歡貓。我喜歡狗。"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tea", ""), "1 to"),
        (("tea", None), "must be a string"),
        (("", "茶"), "no English"),
        (("tea", "茶", "tree"), "cannot score"),
        (("Tea. Tea. Tea.", "茶茶茶"), "3 sentences"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(smt.InputError, match=cause):
        smt.score(*arguments)


def test_half_a_character_is_out_of_reach_and_no_crash(tiny_model):
    assert smt.score("The otter eats fish.", "水獺\ud800", model=tiny_model).attempt is None
