"""How far a score can be trusted: paired bootstrap resampling (Koehn 2004).

Draw a new test set of the same size from the one we have, with replacement, and score it. Do that
a thousand times. The middle 95% of the scores is the interval. Two systems are scored on the same
draws, so the luck of easy and hard sentences cancels out of their difference.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.evaluation.metrics import LABELS, Counts, measure

RESAMPLES = 1000
MIN_SENTENCES = 10  # Fewer have too few different resamples for an interval to mean much.


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0


def estimate(counts: Counts) -> dict[str, Estimate]:
    """Each metric of a test set, from its sentences' counts."""
    return _summarise(_resampled(counts))


def difference(first: Counts, second: Counts) -> dict[str, Estimate]:
    """By how much `second` beats `first` on the same sentences."""
    return _summarise(_resampled(second) - _resampled(first))


def _resampled(counts: Counts) -> NDArray[np.float64]:
    """The scores of the set itself, then of each resample. Sets of one size share their draws."""
    size = len(counts)
    draws = np.random.default_rng(0).integers(size, size=(RESAMPLES, size))
    draws += size * np.arange(RESAMPLES)[:, None]
    times_drawn = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
    return measure(np.tensordot(np.vstack([np.ones(size), times_drawn]), counts, axes=1))


def _summarise(scores: NDArray[np.float64]) -> dict[str, Estimate]:
    lows, highs = np.percentile(scores[1:], [2.5, 97.5], axis=0).tolist()
    return dict(
        zip(LABELS, map(Estimate, scores[0].tolist(), lows, highs, strict=True), strict=True)
    )
