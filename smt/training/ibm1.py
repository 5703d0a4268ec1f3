"""IBM Model 1 (Brown et al. 1993): any source word is as likely as any other to be the cause.

    P(target, a | source) = product over j of t(target_j | source_a_j) / (l + 1)

    E step:  P(a_j = i) = t(target_j | source_i) / sum over k of t(target_j | source_k)
    M step:  t(f | e)   = count(f, e) / sum over g of count(g, e)

`l` is the length of the source, the 1 is for NULL, and a count is a sum of the E step's chances.
Every later model has the table t too, and learns it by this M step.
"""

import numpy as np

from smt.arrays import Floats
from smt.training.aligner import Aligner, Evidence, Expectation

_SMALLEST = 1e-9  # keeps a sentence's probability above 0


class Model1(Aligner):
    def e_step(self, evidence: Evidence) -> Expectation:
        totals, causes = evidence.translation.sum(axis=2), evidence.translation.shape[2]
        if evidence.null is not None:
            totals, causes = totals + evidence.null, causes + 1
        posteriors = evidence.translation / totals[..., None]
        return Expectation(posteriors, float(np.log(totals / causes).sum()))

    def m_step(self, counts: Floats) -> None:
        counts = counts + _SMALLEST
        table = counts / np.bincount(self.source_of, counts)[self.source_of]
        self.table = np.maximum(table, _SMALLEST).astype(np.float32)
        from_null = np.bincount(self.target.ids, self.null_counts.clip(_SMALLEST))
        self.null = (from_null / from_null.sum()).astype(np.float32)
