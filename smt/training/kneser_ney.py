"""Interpolated, modified Kneser-Ney smoothing (Chen and Goodman 1998).

    P(w | h) = (c(h w) - D) / c(h) + backoff(h) * P(w | h without its first symbol)

A discount D is taken from every count, and `backoff(h)` hands what was taken to the shorter
context. Below the top order, c counts the different symbols seen before an n-gram instead of its
occurrences: "Francisco" is common, but only ever after "San".

Sentences have weights, so counts may be fractions. D is interpolated between its values for the
counts 0, 1, 2 and 3, and a symbol seen before an n-gram counts for at most 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Floats, Ints, ranges
from smt.model.ngrams import END, START, UNKNOWN
from smt.model.strings import pack
from smt.text.characters import ngram_symbol
from smt.training.sentences import Sentences

_START, _END, _SPECIAL = 1, 2, [UNKNOWN, START, END]
_PLAIN_DISCOUNTS = (0.0, 0.7, 1.1, 1.4)  # for a text too small to estimate them


class _Ngrams(NamedTuple):
    """The distinct n-grams of one length. `contexts` and `suffixes` index those one shorter."""

    contexts: Ints
    suffixes: Ints
    symbols: Ints
    counts: Floats
    open_sentence: np.ndarray


def estimate(
    text: Sentences, weights: Floats, least_counts: Sequence[float], keep_counts: bool = False
) -> Arrays:
    """The arrays of an `NgramModel` whose order is the length of `least_counts`.

    An n-gram rarer than the least count for its length is left to the shorter context. The least
    counts start at 0 and never fall, so a kept n-gram's parts are kept too.
    """
    text = text.renamed(ngram_symbol)
    vocabulary = _SPECIAL + text.vocabulary
    levels = _count(text, weights, len(least_counts))
    kept = [level.counts >= least for level, least in zip(levels, least_counts, strict=True)]

    shorter: Floats = np.array([1 / (len(vocabulary) - 1)])
    probabilities: list[Floats] = [np.ones(1)]
    backoffs, children = [], []
    for order, (level, keep) in enumerate(zip(levels, kept, strict=True)):
        counts = _adjusted_counts(level, levels[order + 1] if order + 1 < len(levels) else None)
        if order == 0:
            counts[_START] = 0  # Nothing predicts the start of a sentence.
        totals = np.bincount(level.contexts, counts, len(shorter))
        own = keep * (counts - _discounts(counts)) / totals[level.contexts]
        backoff = 1 - np.bincount(level.contexts, own, len(shorter))
        kept_contexts = kept[order - 1] if order else slice(None)
        backoffs.append(backoff[kept_contexts])
        children.append(np.bincount(level.contexts[keep], minlength=len(shorter))[kept_contexts])
        shorter = own + backoff[level.contexts] * shorter[level.suffixes]
        probabilities.append(shorter[keep])

    def of_kept(root: float, columns: list[np.ndarray]) -> np.ndarray:
        return np.concatenate([[root], *(c[keep] for c, keep in zip(columns, kept, strict=True))])

    leaves = np.zeros(kept[-1].sum())
    symbol_type = np.min_scalar_type(len(vocabulary))
    arrays = {
        "vocabulary": pack(vocabulary),
        "symbols": of_kept(0, [level.symbols for level in levels]).astype(symbol_type),
        "children": np.concatenate([*children, leaves]).astype(symbol_type),
        "log_probabilities": compact_logs(np.log(np.concatenate(probabilities))),
        "backoffs": compact_logs(np.log(np.concatenate([*backoffs, leaves + 1]))),
    }
    if keep_counts:
        counts = of_kept(float(levels[0].counts.sum()), [level.counts for level in levels])
        arrays["counts"] = counts.astype(np.float32)
    return arrays


def compact_logs(logs: Floats) -> Floats:
    """Round to 1/32, within 1.6% of the probability. Few distinct values compress well."""
    return (np.round(logs * 32) / 32).astype(np.float16)


def _count(text: Sentences, weights: Floats, order: int) -> list[_Ngrams]:
    size = len(_SPECIAL) + len(text.vocabulary)
    starts = text.starts + 2 * np.arange(len(text) + 1)
    symbols = np.full(starts[-1], _END, np.int32)
    symbols[starts[:-1]] = _START
    symbols[ranges(starts[:-1] + 1, text.lengths)] = text.ids + len(_SPECIAL)
    token_weights = np.repeat(weights, text.lengths + 2)

    none, every = np.zeros(size, np.int64), np.arange(size)
    counts = np.bincount(symbols, token_weights, size).astype(float)
    levels = [_Ngrams(none, none, every, counts, every == _START)]
    ending_at = symbols.astype(np.int64)  # the n-gram that ends at each token, or -1
    for _ in range(order - 1):
        ends = 1 + np.flatnonzero((ending_at[:-1] >= 0) & (symbols[1:] != _START))
        keys, ngrams = np.unique(ending_at[ends - 1] * size + symbols[ends], return_inverse=True)
        suffixes = np.empty(len(keys), np.int64)
        suffixes[ngrams] = ending_at[ends]
        contexts = keys // size
        counts = np.bincount(ngrams, token_weights[ends]).astype(float)
        opening = levels[-1].open_sentence[contexts]
        levels.append(_Ngrams(contexts, suffixes, keys % size, counts, opening))
        ending_at = np.full(len(symbols), -1)
        ending_at[ends] = ngrams
    return levels


def _adjusted_counts(level: _Ngrams, longer: _Ngrams | None) -> Floats:
    if longer is None:
        return level.counts.copy()
    before = np.bincount(longer.suffixes, np.minimum(longer.counts, 1), len(level.counts))
    return np.where(level.open_sentence, level.counts, before)


def _discounts(counts: Floats) -> Floats:
    once, twice, thrice, four = (np.count_nonzero(counts == n) for n in (1, 2, 3, 4))
    discounts: Sequence[float] = _PLAIN_DISCOUNTS
    if four >= 20 and once > twice > thrice > four:
        y = once / (once + 2 * twice)
        found = (1 - 2 * y * twice / once, 2 - 3 * y * thrice / twice, 3 - 4 * y * four / thrice)
        discounts = (0.0, *found) if min(found) > 0 else discounts
    return np.interp(counts, (0, 1, 2, 3), discounts)
