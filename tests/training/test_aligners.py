"""The alignment models against published values, and against adding up every alignment."""

from collections import Counter, defaultdict
from itertools import pairwise, product
from math import comb, factorial, log, prod

import numpy as np
import pytest

from smt.errors import InputError
from smt.training import hmm
from smt.training.aligner import Grid
from smt.training.alignment import POSTERIOR_THRESHOLD
from smt.training.classroom import (
    Kind,
    SentencePair,
    agreement,
    history,
    phrase_pairs,
    read_typed,
    sides,
)
from smt.training.ibm1 import Model1
from smt.training.ibm2 import Model2
from smt.training.ibm3 import Model3

NULL = None
# Model-written, with repeated words, unequal lengths, and two pairs of one shape.
PAIRS = read_typed(
    "the otter sleeps = 水獺 在 睡覺\nthe panda sleeps = 熊貓 在 睡覺\n"
    "otter sees otter = 水獺 看見 了 水獺\nthe panda = 熊貓\notter = 一隻 水獺"
)


def typed(*lines):
    return tuple(SentencePair(*(tuple(side.split()) for side in line.split("/"))) for line in lines)


def t(pairs, iteration, target, source):
    sources, targets = sides(pairs)
    return iteration.table[targets.vocabulary.index(target), sources.vocabulary.index(source)]


def test_model_1_gives_koehns_published_values():
    pairs = typed("das Haus/the house", "das Buch/the book", "ein Buch/a book")
    steps = history(*sides(pairs), Kind.MODEL_1, 3, use_null=False)
    for words, values in {
        ("the", "das"): [0.5, 0.6364, 0.7479],
        ("house", "Haus"): [0.5, 0.5714, 0.6534],
        ("book", "das"): [0.25, 0.1818, 0.1208],
    }.items():
        assert [t(pairs, step, *words) for step in steps] == pytest.approx(values, abs=5e-5)


def test_model_1_counts_a_repeated_word_twice():
    pairs = typed("dog/狗 狗 叫", "cat/貓 叫")
    (step,) = history(*sides(pairs), Kind.MODEL_1, 1, use_null=False)
    assert t(pairs, step, "狗", "dog") == pytest.approx(2 / 3)
    assert step.table.sum(axis=0) == pytest.approx(1)


class BruteForce:
    """EM straight from the formulas. A parameter is (what is given, what happens)."""

    def __init__(self, pairs, table, use_null):
        self.pairs, self.use_null, self.learnt = pairs, use_null, table

    def factors(self, kind, source, target, links):
        """A constant, and each parameter that this way of linking uses, with its first value."""
        shape, m = (len(source), len(target)), len(target)
        causes = [NULL if i is NULL else source[i] for i in links]
        used = [(("t", cause), word, None) for cause, word in zip(causes, target, strict=True)]
        if kind is Kind.MODEL_2:
            even = 1 / (len(source) + self.use_null)
            return 1, used + [(("a", j, shape), i, even) for j, i in enumerate(links)]
        if kind is Kind.HMM:
            return prod(self.hmm_moves(len(source), links)), used
        k = Counter(links)
        used += [(("d", i, shape), j, 1 / m) for j, i in enumerate(links) if i is not NULL]
        used += [(("n", e), k[i], 1 / np.e / factorial(k[i])) for i, e in enumerate(source)]
        if self.use_null:
            used += [("p", True, 0.1)] * k[NULL] + [("p", False, 0.9)] * (m - 2 * k[NULL])
        return comb(m - k[NULL], k[NULL]) * prod(factorial(k[i]) for i in range(shape[0])), used

    def hmm_moves(self, length, links):
        at, stay = -1, hmm.NULL_CHANCE * self.use_null
        for i in links:
            weights = [self.jumps[to - at + hmm.LONGEST_JUMP] for to in range(length)]
            yield stay if i is NULL else (1 - stay) * weights[i] / sum(weights)
            at = at if i is NULL else i

    def iterate(self, kind):
        counts, every_link, log_likelihood = defaultdict(Counter), [], 0
        for source, target in self.pairs:
            ways = []
            for links in product(
                [*range(len(source))] + [NULL] * self.use_null, repeat=len(target)
            ):
                constant, used = self.factors(kind, source, target, links)
                values = (self.learnt.get((given, what), first) for given, what, first in used)
                ways.append((links, used, constant * prod(values)))
            total = sum(chance for _, _, chance in ways)
            log_likelihood += log(total)
            every_link.append(np.zeros((len(target), len(source) + self.use_null)))
            for links, used, chance in ways:
                for j, i in enumerate(links):
                    every_link[-1][j, -1 if i is NULL else i] += chance / total
                for given, what, _ in used:
                    counts[given][what] += chance / total
        self.learnt = {
            (given, what): count / seen.total()
            for given, seen in counts.items()
            for what, count in seen.items()
        }
        return every_link, log_likelihood


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("use_null", [False, True])
@pytest.mark.parametrize("kind", [Kind.MODEL_2, Kind.HMM, Kind.MODEL_3])
def test_later_models_match_brute_force(kind, use_null, reverse):
    steps = history(*sides(PAIRS), kind, 3, use_null, reverse)
    pairs = tuple(SentencePair(*pair[::-1]) for pair in PAIRS) if reverse else PAIRS
    sources, targets = (side.vocabulary for side in sides(pairs))
    cells = {
        (("t", source), target): (row, column)
        for column, source in enumerate(sources + [NULL] * use_null)
        for row, target in enumerate(targets)
    }
    brute = BruteForce(pairs, {key: steps[0].before[at] for key, at in cells.items()}, use_null)
    brute.jumps = hmm.first_jumps()
    for step in steps:
        links, log_likelihood = brute.iterate(kind)
        assert step.log_likelihood == pytest.approx(log_likelihood, abs=1e-3)
        for ours, theirs in zip(step.posteriors, links, strict=True):
            assert ours == pytest.approx(theirs, abs=1e-4)
        for key, at in cells.items():
            assert step.table[at] == pytest.approx(brute.learnt.get(key, 0), abs=1e-3)
        brute.jumps = step.jumps


@pytest.mark.parametrize("kind", [Kind.MODEL_1, Kind.MODEL_2, Kind.MODEL_3])
def test_the_likelihood_never_falls_and_the_table_is_the_counts_divided(kind):
    steps = history(*sides(PAIRS), kind, 8)
    assert all(b.log_likelihood >= a.log_likelihood - 1e-4 for a, b in pairwise(steps))
    assert steps[0].table == pytest.approx(steps[0].counts / steps[0].totals, abs=1e-5)


@pytest.mark.parametrize("model", [Model1, Model2, hmm.HMM, Model3])
def test_every_model_counts_a_weight_of_two_as_two_copies(model):
    weighted = model(Grid(*sides(PAIRS), np.array([2.0, 1, 1, 1, 1])))
    copied = model(Grid(*sides((*PAIRS, PAIRS[0]))))
    for _ in range(3):
        weighted.iterate()
        copied.iterate()
    assert weighted.table == pytest.approx(copied.table, abs=1e-5)


def test_koehns_alignment_yields_24_phrase_pairs():
    # michael assumes that he will stay in the house
    # michael geht davon aus , dass er im haus bleibt
    kept = np.zeros((10, 9), bool)
    for english, german in enumerate([[0], [1, 2, 3], [5], [6], [9], [9], [7], [7], [8]]):
        kept[german, english] = True
    found = phrase_pairs(kept)
    assert len(set(found)) == len(found) == 24
    assert (range(2, 3), range(4, 6)) in found  # that / , dass


def test_model_3_learns_that_the_means_nothing_and_both_directions_agree(tiny_pairs):
    pairs = read_typed("\n".join(map("=".join, tiny_pairs)))
    last = [history(*sides(pairs), Kind.MODEL_3, 8, reverse=back)[-1] for back in (False, True)]
    assert last[0].fertility[0, 0] > 0.99  # n(0|the)
    assert pairs[1] == (("the", "panda", "eats", "bamboo"), ("熊貓", "吃", "竹子"))
    links = agreement(pairs, 1, *last)
    assert np.argwhere(links.kept).tolist() == [[0, 1], [1, 2], [2, 3]]
    assert (links.kept == (links.mean > POSTERIOR_THRESHOLD)).all()


@pytest.mark.parametrize(
    "line",
    [
        "The otter sleeps.\t水獭睡觉。",
        "the otter sleeps = 水獺 睡覺。",
        "the otter sleeps ＝ 水獺 睡覺",
        "水獺 睡覺 = the otter sleeps",
        "水獺睡覺。The otter sleeps.",
        "the otter sleeps 水獺睡覺",
    ],
)
def test_a_typed_pair_needs_no_spaces_or_equals_sign(line):
    assert read_typed(line) == ((("the", "otter", "sleeps"), ("水獺", "睡覺")),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There are 0"),
        ("a = 一\n\notter", "Line 3 needs"),
        ("otter = loutre", "Line 1 needs"),
        ("水獺 = 水獺", "Line 1 needs"),
        ("a " * 11 + "= 一", "11 words"),
    ],
)
def test_a_bad_typed_corpus_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        read_typed(text)
