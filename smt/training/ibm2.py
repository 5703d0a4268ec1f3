"""IBM Model 2 (Brown et al. 1993): Model 1, and where in the sentence a word's cause tends to be.

    P(target, a | source) = product over j of a(a_j | j, l, m) * t(target_j | source_a_j)

    E step:  P(a_j = i) is proportional to a(i | j, l, m) * t(target_j | source_i)
    M step:  a(i | j, l, m) = count(i, j, l, m) / count(j, l, m), and t as in Model 1

`l` and `m` are the lengths of the source and the target, and each such shape has its own table a.
"""

import numpy as np

from smt.arrays import Floats
from smt.training.aligner import Evidence, Expectation, Grid, Shape
from smt.training.ibm1 import Model1


class Model2(Model1):
    def __init__(self, grid: Grid, reverse: bool = False, use_null: bool = True) -> None:
        super().__init__(grid, reverse, use_null)
        self.places: dict[Shape, Floats] = {}  # a as [j, i], with NULL last; even if not yet learnt
        self._place_counts: dict[Shape, Floats] = {}

    def e_step(self, evidence: Evidence) -> Expectation:
        causes = evidence.translation
        targets, _, sources = causes.shape
        if evidence.null is not None:
            causes = np.dstack((causes, evidence.null))
        shape = targets, sources
        even = np.full((targets, causes.shape[2]), 1 / causes.shape[2])
        joint = causes * self.places.get(shape, even)[:, None]
        totals = joint.sum(axis=2, keepdims=True)
        posteriors = joint / totals
        seen = (posteriors * evidence.weights[:, None]).sum(axis=1)
        self._place_counts[shape] = self._place_counts.get(shape, 0) + seen
        return Expectation(posteriors[..., :sources], float(np.log(totals).sum()))

    def m_step(self, counts: Floats) -> None:
        super().m_step(counts)
        self.places = {
            shape: seen / seen.sum(axis=1, keepdims=True)
            for shape, seen in self._place_counts.items()
        }
        self._place_counts = {}
