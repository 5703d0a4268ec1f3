"""IBM Model 2 (Brown et al. 1993): Model 1, and where in the sentence a word's cause tends to be.

    P(target, links | source) = product over j of a(a_j | j, l, m) * t(target_j | source_a_j)

`l` and `m` are the lengths of the source and the target, and each such shape has its own table a.
"""

import numpy as np

from smt.arrays import Floats, Ints
from smt.training.ibm1 import Expectation

Shape = tuple[int, int]  # the number of target words, and of source words


class Model2:
    def __init__(self) -> None:
        self.places: dict[Shape, Floats] = {}  # a as [j, i], with NULL last; even if not yet learnt
        self._counts: dict[Shape, Floats] = {}

    def expect(self, emissions: Floats, null: Floats | None, words: Ints) -> Expectation:
        """As `ibm1.expect`. Unlike Model 3, this has no use for the source's `words`."""
        targets, _, sources = emissions.shape
        causes = emissions if null is None else np.dstack((emissions, null))
        even = np.full((targets, causes.shape[2]), 1 / causes.shape[2])
        joint = causes * self.places.setdefault((targets, sources), even)[:, None]
        totals = joint.sum(axis=2, keepdims=True)
        links = joint / totals
        self._counts[targets, sources] = self._counts.get((targets, sources), 0) + links.sum(axis=1)
        return Expectation(links[..., :sources], float(np.log(totals).sum()))

    def maximise(self) -> None:
        self.places = {
            shape: counts / counts.sum(axis=1, keepdims=True)
            for shape, counts in self._counts.items()
        }
        self._counts = {}
