"""Questions about millions of spans at once, answered by running totals. A span is start to end."""

import numpy as np

from smt.arrays import Flags, Floats, Hashes, Ints, offsets
from smt.training.sentences import Sentences

_BASE = 0x9E3779B97F4A7C15


def sums(values: Floats | Ints | Flags, starts: Ints, ends: Ints) -> Floats:
    """The sum over each span, given a value for each token."""
    totals = np.concatenate(([0], np.cumsum(values)))
    return totals[ends] - totals[starts]


def hashes(text: Sentences, starts: Ints, ends: Ints) -> Hashes:
    """A polynomial hash of each span, so that equal phrases are counted without being spelt."""
    codes = np.random.default_rng(0).integers(1, 2**64, len(text.vocabulary), np.uint64)
    powers, inverses = (
        np.cumprod(np.full(len(text.ids), factor, np.uint64))
        for factor in (_BASE, pow(_BASE, -1, 2**64))
    )
    totals = np.concatenate((np.zeros(1, np.uint64), np.cumsum(codes[text.ids] * powers)))
    return ((totals[ends] - totals[starts]) * inverses[starts]).astype(np.uint64, copy=False)


def spell(text: Sentences, starts: Ints, ends: Ints, gap: str) -> list[str]:
    """Each span's words, with `gap` between them."""
    words = [word + gap for word in text.vocabulary]
    whole = "".join(np.array(words, object)[text.ids])
    at = offsets(np.array(list(map(len, words)))[text.ids])
    return [
        whole[start:end]
        for start, end in zip(at[starts].tolist(), (at[ends] - len(gap)).tolist(), strict=True)
    ]
