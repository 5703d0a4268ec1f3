import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.model.ngrams import NO_CONTEXT, START, NgramModel
from smt.training import kneser_ney
from smt.training.sentences import Sentences

LINES = st.text("甲乙丙丁", min_size=1, max_size=7)


def usage_of(lines, weights=None, least=(0, 0, 0)):
    weights = np.array(weights or [1.0] * len(lines))
    return NgramModel(kneser_ney.estimate(Sentences.of(lines), weights, least, keep_counts=True))


def chance(usage, context, word):
    state = usage.score(NO_CONTEXT, usage.encode(context))[1]
    return math.exp(usage.score(state, usage.encode([word]))[0])


@given(
    st.lists(st.tuples(LINES, st.sampled_from([0.01, 0.4, 1.0, 3.0])), min_size=1, max_size=12),
    st.text("甲乙丙丁戊", max_size=5),
    st.sampled_from([(0, 0), (0, 0, 0, 0), (0, 0.3, 1.5, 1.5)]),
)
def test_every_context_gives_a_distribution(text, context, least):
    usage = usage_of([line for line, _ in text], [weight for _, weight in text], least)
    total = sum(chance(usage, context, word) for word in usage.vocabulary if word != START)
    assert total == pytest.approx(1, abs=0.05)  # Logarithms are stored to the nearest 1/32.


def test_a_bigram_worked_out_from_the_formula():
    usage = usage_of(["甲乙", "甲乙", "甲丙"], least=(0, 0))
    # Symbols seen before 甲, 乙, 丙 and the end: 1, 1, 1, 2. The discounts are 0.7 and 1.1.
    unigram = (1 - 0.7) / 5 + (3 * 0.7 + 1.1) / 5 / 5
    expected = (2 - 1.1) / 3 + (1.1 + 0.7) / 3 * unigram
    assert chance(usage, "甲", "乙") == pytest.approx(expected, rel=0.02)


def test_a_word_seen_after_one_neighbour_only_is_unlikely_after_a_new_one():
    usage = usage_of(["甲乙"] * 9 + ["丙丁", "戊丁", "己丁"])
    assert chance(usage, "庚", "丁") > chance(usage, "庚", "乙")


@given(LINES, LINES)
def test_scoring_in_parts_is_scoring_the_whole(first, second):
    usage = usage_of(["甲乙丙丁", "乙丙甲", "丁丁甲乙"], least=(0, 0, 0, 0))
    head, state = usage.score(usage.start, usage.encode(first))
    whole = usage.score(usage.start, usage.encode(first + second))[0]
    assert head + usage.score(state, usage.encode(second))[0] == pytest.approx(whole)


def test_followers_come_commonest_first_with_weighted_counts():
    usage = usage_of(["甲乙", "甲丙", "甲丙"], [1.5, 0.5, 0.5])
    assert usage.followers(["甲"], 5) == [("乙", 1.5), ("丙", 1.0)]
    assert usage.followers(["戊"], 5) == []
