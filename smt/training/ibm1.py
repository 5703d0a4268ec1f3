"""IBM Model 1 (Brown et al. 1993): any source word is as likely as any other to be the cause.

P(target word j came from source word i) = t(j|i) / (t(j|NULL) + sum over k of t(j|k))
"""

from typing import NamedTuple

import numpy as np

from smt.arrays import Floats


class Expectation(NamedTuple):
    """What the E step believes about a batch of sentence pairs with the same two lengths."""

    links: Floats  # [target word, pair, source word]: the chance that the two are linked
    log_likelihood: float


def expect(emissions: Floats, null: Floats | None) -> Expectation:
    """`emissions[j, pair, i]` is t(j|i), and `null[j, pair]` is t(j|NULL) if NULL is allowed."""
    causes = emissions.shape[2] + (null is not None)
    totals = emissions.sum(axis=2) + (0 if null is None else null)
    return Expectation(emissions / totals[..., None], float(np.log(totals / causes).sum()))
