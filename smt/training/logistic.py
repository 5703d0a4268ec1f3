"""Logistic regression over hashed clues, by AdaGrad (Duchi, Hazan and Singer 2011).

    P(yes | clues) = 1 / (1 + exp(-sum of the clues' weights))

After each batch of examples every weight steps against its share of the error. A weight that has
already moved a lot takes smaller steps, so common and rare clues learn at their own pace.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats, Ints
from smt.model.clues import WEIGHT_UNIT
from smt.model.hashing import Codes, slots

RATE = 0.1


class Examples(NamedTuple):
    clues: Codes  # [example, clue]
    answers: Flags
    odds: Floats | float = 0.0  # the log odds before any clue


def fit(batches: Iterable[Examples], size: int) -> Ints:
    """`size` weights, rounded so that the many that barely moved take no room in the file."""
    weights, moved = np.zeros(size, np.float32), np.ones(size, np.float32)
    for clues, answers, prior in batches:
        at = slots(clues, weights).astype(np.intp)
        odds = (prior + weights.take(at).sum(axis=1)).clip(-20, 20)
        errors = np.repeat(1 / (1 + np.exp(-odds)) - answers, at.shape[1])
        at = at.ravel()
        np.add.at(moved, at, errors * errors)
        np.subtract.at(weights, at, RATE * errors / np.sqrt(moved.take(at)))
    return np.round(weights / WEIGHT_UNIT).clip(-127, 127).astype(np.int8)
