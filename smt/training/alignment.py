"""The trainer's word alignment: IBM Model 1, then the HMM, in both directions at once.

Each direction lets a target word have only one source. So both are trained, and they count an
alignment point only as far as both believe it (Liang, Taskar and Klein 2006, "Alignment by
Agreement"). At the end their beliefs are symmetrised into one alignment.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats, Ints
from smt.training.aligner import Aligner, Grid
from smt.training.hmm import HMM
from smt.training.ibm1 import Model1
from smt.training.sentences import Sentences

IBM1_ITERATIONS, HMM_ITERATIONS = 4, 4
POSTERIOR_THRESHOLD = 0.25


class Alignment(NamedTuple):
    """Token `english[n]` is aligned to token `chinese[n]`. Both index flat `Sentences.ids`."""

    english: Ints
    chinese: Ints

    def only(self, which: Flags) -> Alignment:
        return Alignment(self.english[which], self.chinese[which])

    def fertility(self, english: Sentences) -> Ints:
        """For each English token, the number of Chinese tokens that it is aligned to."""
        return np.bincount(self.english, minlength=len(english.ids))


def align(
    english: Sentences, chinese: Sentences, weights: Floats, report: Callable[[float], None]
) -> Alignment:
    """The alignment of every pair. `report` is told what share of the work is done."""
    grid = Grid(english, chinese, weights)
    forward, backward = Model1(grid), Model1(grid, reverse=True)
    iterations = IBM1_ITERATIONS + HMM_ITERATIONS
    for done in range(iterations):
        report(done / (iterations + 1))
        if done == IBM1_ITERATIONS:
            forward, backward = HMM.after(forward), HMM.after(backward)
        _iterate_in_agreement(forward, backward)

    found = []
    for batch in grid.batches:
        j, pair, i = np.nonzero(symmetrise(forward.posteriors(batch), backward.posteriors(batch)))
        found.append((batch.english[i, pair], batch.chinese[j, pair]))
    return Alignment(*map(np.concatenate, zip(*found, strict=True)))


def symmetrise(forward: Floats, backward: Floats) -> Flags:
    """Keep the points whose chance, averaged over the two directions, passes the threshold."""
    return (forward + backward) / 2 > POSTERIOR_THRESHOLD


def _iterate_in_agreement(forward: Aligner, backward: Aligner) -> None:
    counts = forward.grid.expected_counts(
        lambda batch: forward.posteriors(batch) * backward.posteriors(batch)
    )
    forward.m_step(counts)
    backward.m_step(counts)
