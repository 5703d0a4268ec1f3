"""The HMM alignment model (Vogel, Ney and Tillmann 1996): neighbours come from neighbours.

    P(target, a | source) = product over j of jump(a_j - a_(j-1)) * t(target_j | source_a_j)

    E step:  the forward-backward algorithm, which sums over every alignment
    M step:  jump(d) = count(d) / count(all jumps), and t as in Model 1

With a fixed chance a target word comes from NULL instead, and the place in the source stays
where it was (Och and Ney 2003). The M step for jumps is the customary approximation: it forgets
that a short sentence rules some jumps out. So the likelihood can dip.
"""

import numpy as np

from smt.arrays import Floats
from smt.training.aligner import Evidence, Expectation, Grid
from smt.training.ibm1 import Model1

LONGEST_JUMP = 12  # longer jumps count as this long
NULL_CHANCE = 0.2


def first_jumps() -> Floats:
    """Weights of the jumps from -LONGEST_JUMP up, before training: one step ahead is likeliest."""
    return 0.7 ** np.abs(np.arange(-LONGEST_JUMP, LONGEST_JUMP + 1) - 1.0)


class HMM(Model1):
    def __init__(self, grid: Grid, reverse: bool = False, use_null: bool = True) -> None:
        super().__init__(grid, reverse, use_null)
        self.jumps = first_jumps()
        self._jump_counts = np.zeros(len(self.jumps))

    def e_step(self, evidence: Evidence) -> Expectation:
        emissions = evidence.translation
        targets, pairs, sources = emissions.shape
        # Place 0 is before the sentence. It emits nothing, so only NULL can stay there.
        places = np.arange(sources + 1)
        jump_of = np.clip(places[1:] - places[:, None], -LONGEST_JUMP, LONGEST_JUMP) + LONGEST_JUMP
        moves = self.jumps[jump_of].astype(np.float32)
        stays: Floats
        if evidence.null is None:
            moving, stays = 1.0, np.zeros((targets, pairs), np.float32)
        else:
            moving, stays = 1 - NULL_CHANCE, NULL_CHANCE * evidence.null
        moves *= moving / moves.sum(axis=1, keepdims=True)
        # Spelt out for every place at once, since NumPy is slow to broadcast along short rows.
        stays = stays[..., None].repeat(sources + 1, axis=2)

        forward = np.zeros((targets + 1, pairs, sources + 1), np.float32)
        forward[0, :, 0] = 1
        posteriors = np.empty_like(emissions)
        scales = np.empty((targets, pairs, 1), np.float32)  # against underflow
        for j in range(targets):
            before, here = forward[j], forward[j + 1]
            here[:, 1:] = np.multiply(before @ moves, emissions[j], out=posteriors[j])
            here += before * stays[j]
            here /= here.sum(axis=1, keepdims=True, out=scales[j])

        backward = np.ones((pairs, sources + 1), np.float32)
        onwards = np.empty_like(emissions)  # the chance of the words after j, from each place
        for j in reversed(range(targets)):
            backward /= scales[j]
            onwards[j] = backward[:, 1:]
            backward *= stays[j]
            backward += (emissions[j] * onwards[j]) @ moves.T
        posteriors *= onwards

        arrivals = emissions * onwards * evidence.weights[:, None].repeat(sources, axis=1)
        taken = forward[:-1].reshape(-1, sources + 1).T @ arrivals.reshape(-1, sources) * moves
        self._jump_counts += np.bincount(jump_of.ravel(), taken.ravel(), len(self.jumps))
        return Expectation(posteriors, float(np.log(scales).sum()))

    def m_step(self, counts: Floats) -> None:
        super().m_step(counts)
        if self._jump_counts.any():
            self.jumps = self._jump_counts / self._jump_counts.sum() + 1e-4
        self._jump_counts = np.zeros(len(self.jumps))
