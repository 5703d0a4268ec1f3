"""Choosing the weights: maximise expected BLEU on held-out pairs (Smith and Eisner 2006).

Each round translates the pairs and adds their n-best lists to a pool. Weights
turn each sentence's pool into a distribution, P(draft) proportional to exp(score), so the n-gram
matches expected under it, and the BLEU made from them, are smooth in the weights and can be
climbed by gradient. New weights lead the search to new drafts, hence the rounds.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from smt.arrays import Floats, offsets
from smt.corpus.pairs import Pair
from smt.decoding.features import FEATURES
from smt.methods import default_weights, request_for, translate
from smt.model.model import Model
from smt.result import SentenceTrace
from smt.settings import MAX_CHARACTERS, REJECT, Settings
from smt.text.characters import characters
from smt.text.chinese import normalize

ROUNDS = 3
DRAFTS_A_ROUND = 60
USAGE = 0.3  # high enough for the pools to show what an inserted word is worth
STEPS, STEP_SIZE = 100, 0.04
RESTRAINT = (
    1.5  # a pool says little about weights far from those that made it, and a small one less
)
GUARDS = {name for name, feature in FEATURES.items() if feature.is_guard}
_ORDERS = 4


def tune(
    model: Model, method: str, pairs: Sequence[Pair], report: Callable[[float], None]
) -> dict[str, float]:
    """New weights for `method`. `report` is told what share of the work is done."""
    *_, last = tune_by_rounds(model, method, pairs, default_weights(model, method), report)
    return last


def tune_by_rounds(
    model: Model,
    method: str,
    pairs: Sequence[Pair],
    start: Mapping[str, float],
    report: Callable[[float], None],
    rounds: int = ROUNDS,
) -> Iterator[dict[str, float]]:
    """The weights after each round."""
    weights = {name: weight for name, weight in start.items() if name not in GUARDS}
    pairs = [pair for pair in pairs if len(pair.english) <= MAX_CHARACTERS]
    pools = [_Pool(pair.chinese) for pair in pairs]
    for number in range(rounds):
        changes = tuple(weights.items())
        settings = Settings(method, usage=USAGE, seed=number, weights=changes, experiments=REJECT)
        request = request_for(model, settings, record=False, nbest=DRAFTS_A_ROUND)
        for done, (pair, pool) in enumerate(zip(pairs, pools, strict=True)):
            if done % 100 == 0:
                report((number + done / len(pairs)) / rounds)
            trace = translate(request, pair.english)
            if len(trace.sentences) == 1:  # A reference cannot be shared out among sentences.
                pool.add(trace.sentences[0], list(weights))
        if filled := [pool for pool in pools if pool.drafts]:
            climbed = _climb(np.array(list(weights.values())), filled)
            weights = dict(zip(weights, climbed.round(2).tolist(), strict=True))
        yield weights


class _Pool:
    """One sentence's drafts: each one's feature values and its matches with the reference."""

    def __init__(self, reference: str) -> None:
        units = characters(normalize(reference))
        self._length, self._ngrams = len(units), Counter(_ngrams(units))
        self._matches: dict[str, list[int]] = {}
        self.drafts: dict[tuple[float, ...], list[int]] = {}

    def add(self, trace: SentenceTrace, names: Sequence[str]) -> None:
        for draft in (*trace.rivals, trace.final):
            features = draft.features
            if not any(features.get(guard) for guard in GUARDS):
                values = (round(features[name], 4) for name in names)
                self.drafts[tuple(values)] = self.matches(draft.text)

    def matches(self, text: str) -> list[int]:
        """Matching n-grams of each length, all n-grams of each length, the reference's length."""
        if text not in self._matches:
            units, matched = characters(text), [0] * _ORDERS
            for ngram, count in Counter(filter(self._ngrams.__contains__, _ngrams(units))).items():
                matched[len(ngram) - 1] += min(count, self._ngrams[ngram])
            totals = [max(0, len(units) - n) for n in range(_ORDERS)]
            self._matches[text] = [*matched, *totals, self._length]
        return self._matches[text]


def _ngrams(units: list[str]) -> list[tuple[str, ...]]:
    shifted = [units[n:] for n in range(_ORDERS)]
    return [g for n in range(1, _ORDERS + 1) for g in zip(*shifted[:n], strict=False)]


def _bleu_slope(counts: Floats) -> Floats:
    """How log BLEU changes with each of the summed counts of `_Pool.matches`."""
    matched, totals, wanted = counts[:_ORDERS] + 0.1, counts[_ORDERS:-1] + 0.1, counts[-1]
    slope = np.concatenate((1 / matched, -1 / totals, [0])) / _ORDERS
    if totals[0] < wanted:  # the brevity penalty
        slope[_ORDERS] += wanted / totals[0] ** 2
    return slope


def _climb(start: Floats, pools: Sequence[_Pool]) -> Floats:
    """Adam (Kingma and Ba 2015) on expected log BLEU."""
    values = np.array([values for pool in pools for values in pool.drafts], np.float32)
    counts = np.array([counts for pool in pools for counts in pool.drafts.values()], np.float32)
    sizes = np.array([len(pool.drafts) for pool in pools])
    firsts = offsets(sizes)[:-1]
    weights, mean, spread = start.copy(), np.zeros(len(start)), np.zeros(len(start))
    for step in range(1, STEPS + 1):
        scores = values @ weights.astype(np.float32)
        chances = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        chances /= np.repeat(np.add.reduceat(chances, firsts), sizes)
        worth = counts @ _bleu_slope(chances @ counts).astype(np.float32)
        worth -= np.repeat(np.add.reduceat(chances * worth, firsts), sizes)
        slope = (chances * worth) @ values - 2 * RESTRAINT / len(pools) * (weights - start)
        # Only the weights' direction matters to the search, so their length is held fixed.
        slope -= weights * (slope @ weights) / (weights @ weights)
        mean, spread = 0.8 * mean + 0.2 * slope, 0.99 * spread + 0.01 * slope**2
        pace = STEP_SIZE * (1 - step / (STEPS + 1))
        weights += pace * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-9)
        weights *= np.linalg.norm(start) / np.linalg.norm(weights)
    return weights
