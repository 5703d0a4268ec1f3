"""Logistic regression over hashed features, by AdaGrad (Duchi, Hazan and Singer 2011).

    P(yes | features) = 1 / (1 + exp(-sum of the features' weights))

After each batch of examples every weight steps against its share of the error. A weight that has
already moved a lot takes smaller steps, so common and rare features learn at their own pace.

Most of the time goes in fetching weights from memory. So each weight is kept beside the record
of how far it has moved, and a batch is taken in parts that stay in the processor's cache.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats, Ints
from smt.model.classifiers import WEIGHT_UNIT, Codes, slots

RATE = 0.1
LEAST_WEIGHT = 1.5 * WEIGHT_UNIT  # a feature that one example moved a little is mostly noise
_PART = 40_000  # features, summed over examples


class Examples(NamedTuple):
    features: Codes  # [example, feature]
    answers: Flags
    odds: Floats | float = 0.0  # the log odds before any feature


def fit(batches: Iterable[Examples], size: int, rate: float = RATE) -> Ints:
    """`size` weights, rounded so that the many that barely moved take no room in the file."""
    both = np.tile(np.array([0, 1], np.float32), size)
    weights, moved = both, both[1:]  # Slot n of each is at 2n.
    for features, answers, prior in batches:
        priors = np.broadcast_to(np.asarray(prior, np.float32), len(answers))
        width = features.shape[1]
        rows = 1 + _PART // width
        steps = []
        for first in range(0, len(answers), rows):
            part = slice(first, first + rows)
            at = (2 * slots(features[part], weights[::2])).astype(np.intp)
            # No slot is out of range, and "wrap" is the mode that checks fastest.
            odds = (priors[part] + weights.take(at, mode="wrap").sum(axis=1)).clip(-20, 20)
            errors = 1 / (1 + np.exp(-odds)) - answers[part]
            np.add.at(moved, at.ravel(), (errors * errors).repeat(width))
            steps.append((at.ravel(), rate * errors))
        for at, step in steps:
            np.subtract.at(weights, at, step.repeat(width) / np.sqrt(moved.take(at, mode="wrap")))
    return np.concatenate([_rounded(part) for part in np.array_split(weights[::2], 16)])


def _rounded(weights: Floats) -> Ints:
    units = np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
    return units * (np.abs(weights) >= LEAST_WEIGHT)
