"""Choosing the weights: maximise expected BLEU on held-out pairs (Smith and Eisner 2006).

Each round translates the pairs and adds the drafts that the search weighed to a pool. Weights
turn each sentence's pool into a distribution, P(draft) proportional to exp(score), so the n-gram
matches expected under it, and the BLEU made from them, are smooth in the weights and can be
climbed by gradient. New weights lead the search to new drafts, hence the rounds.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from smt.arrays import Floats, offsets
from smt.corpus.pairs import Pair
from smt.decoding.decode import decode, default_weights
from smt.decoding.settings import Settings
from smt.decoding.trace import Candidate, SentenceTrace
from smt.model.model import Model
from smt.text.characters import characters
from smt.text.chinese import normalize

ROUNDS = 3
DRAFTS_A_ROUND = 60
STEPS, STEP_SIZE = 100, 0.04
RESTRAINT = 0.001  # the pool says little about weights far from those that made it
SHARPNESS = 1.0
_ORDERS = 4


def tune(
    model: Model, method: str, pairs: Sequence[Pair], report: Callable[[float], None]
) -> dict[str, float]:
    """The weights of the round that translated `pairs` best."""
    weights = default_weights(model, method)
    pools = [_Pool(pair.chinese) for pair in pairs]
    rounds = []
    for number in range(ROUNDS):
        report(number / ROUNDS)
        settings = Settings(method, weights=tuple(weights.items()), seed=number)
        last = number == ROUNDS - 1
        chosen = np.zeros(2 * _ORDERS + 1)
        for pair, pool in zip(pairs, pools, strict=True):
            trace = decode(model, pair.english, settings, record=not last)
            chosen += pool.matches(trace.text)
            if len(trace.sentences) == 1:
                pool.add(trace.sentences[0])
        rounds.append((_log_bleu(chosen)[0], weights))
        if not last and any(pool.drafts for pool in pools):
            climbed = _climb(np.array(list(weights.values())), [p for p in pools if p.drafts])
            weights = dict(zip(weights, climbed.round(3).tolist(), strict=True))
    return rounds[-1][1]


class _Pool:
    """One sentence's drafts: each one's term values and its matches with the reference."""

    def __init__(self, reference: str) -> None:
        units = characters(normalize(reference))
        self._length, self._ngrams = len(units), Counter(_ngrams(units))
        self._matches: dict[str, list[int]] = {}
        self.drafts: dict[tuple[float, ...], list[int]] = {}

    def add(self, trace: SentenceTrace) -> None:
        offers: list[Candidate] = [offer for step in trace.steps for offer in step.offers]
        best = {
            offer.text: offer
            for offer in sorted(offers, key=lambda offer: offer.score)[-3 * DRAFTS_A_ROUND :]
        }
        for draft in (
            *sorted(best.values(), key=lambda offer: offer.score)[-DRAFTS_A_ROUND:],
            trace.final,
        ):
            self.drafts[tuple(round(v, 4) for v in draft.values)] = self.matches(draft.text)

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


def _log_bleu(counts: Floats) -> tuple[float, Floats]:
    """log BLEU from the summed counts of `_Pool.matches`, and its slope in each count."""
    matched, totals, wanted = counts[:_ORDERS] + 0.1, counts[_ORDERS:-1] + 0.1, counts[-1]
    slope = np.concatenate((1 / matched, -1 / totals, [0])) / _ORDERS
    if totals[0] < wanted:
        slope[_ORDERS] += wanted / totals[0] ** 2
    return float(np.log(matched / totals).mean() + min(0, 1 - wanted / totals[0])), slope


def _climb(start: Floats, pools: Sequence[_Pool]) -> Floats:
    """Adam (Kingma and Ba 2015) on expected log BLEU."""
    values = np.array([values for pool in pools for values in pool.drafts], np.float32)
    counts = np.array([counts for pool in pools for counts in pool.drafts.values()], np.float32)
    sizes = np.array([len(pool.drafts) for pool in pools])
    firsts = offsets(sizes)[:-1]
    weights, mean, spread = start.copy(), np.zeros(len(start)), np.zeros(len(start))
    for step in range(1, STEPS + 1):
        scores = values @ (SHARPNESS * weights).astype(np.float32)
        chances = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        chances /= np.repeat(np.add.reduceat(chances, firsts), sizes)
        worth = counts @ _log_bleu(chances @ counts)[1].astype(np.float32)
        worth -= np.repeat(np.add.reduceat(chances * worth, firsts), sizes)
        slope = (chances * worth) @ values - 2 * RESTRAINT * (weights - start)
        slope -= weights * (slope @ weights) / (weights @ weights)
        mean, spread = 0.8 * mean + 0.2 * slope, 0.99 * spread + 0.01 * slope**2
        pace = STEP_SIZE * (1 - step / (STEPS + 1))
        weights += pace * mean / (np.sqrt(spread / (1 - 0.99**step)) + 1e-9)
        weights *= np.linalg.norm(start) / np.linalg.norm(weights)
    return weights
