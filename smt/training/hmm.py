"""The HMM alignment model (Vogel, Ney and Tillmann 1996): neighbours come from neighbours.

    P(target, links | source) = product over j of jump(a_j - a_(j-1)) * t(target_j | source_a_j)

With a fixed chance a target word comes from NULL instead, and the place in the source stays
where it was (Och and Ney 2003). The forward-backward algorithm sums over all the ways to link.
"""

import numpy as np

from smt.arrays import Floats
from smt.training.ibm1 import Expectation

LONGEST_JUMP = 12  # longer jumps count as this long
NULL_CHANCE = 0.2


def first_jumps() -> Floats:
    """Weights of the jumps from -LONGEST_JUMP up, before training: one step ahead is likeliest."""
    return 0.7 ** np.abs(np.arange(-LONGEST_JUMP, LONGEST_JUMP + 1) - 1.0)


def expect(
    emissions: Floats, null: Floats | None, jumps: Floats, weights: Floats | float = 1.0
) -> tuple[Expectation, Floats]:
    """As `ibm1.expect`, and also the expected number of each jump, with each pair at its weight."""
    targets, pairs, sources = emissions.shape
    # Place 0 is before the sentence. It emits nothing, so only NULL can stay there.
    places = np.arange(sources + 1)
    jump_of = np.clip(places[1:] - places[:, None], -LONGEST_JUMP, LONGEST_JUMP) + LONGEST_JUMP
    moves = jumps[jump_of].astype(emissions.dtype)
    moves *= (1 if null is None else 1 - NULL_CHANCE) / moves.sum(axis=1, keepdims=True)
    stays = np.zeros((targets, pairs), emissions.dtype) if null is None else NULL_CHANCE * null

    forward = np.zeros((targets + 1, pairs, sources + 1), emissions.dtype)
    forward[0, :, 0] = 1
    linked = np.empty_like(emissions)
    scales = np.empty((targets, pairs, 1), emissions.dtype)  # against underflow
    for j in range(targets):
        linked[j] = forward[j] @ moves * emissions[j]
        here = forward[j] * stays[j, :, None]
        here[:, 1:] += linked[j]
        scales[j] = here.sum(axis=1, keepdims=True)
        forward[j + 1] = here / scales[j]

    backward = np.ones((pairs, sources + 1), emissions.dtype)
    arrivals = np.empty_like(emissions)
    for j in reversed(range(targets)):
        backward /= scales[j]
        linked[j] *= backward[:, 1:]
        arrivals[j] = emissions[j] * backward[:, 1:]
        backward = arrivals[j] @ moves.T + backward * stays[j, :, None]

    arrivals *= np.reshape(weights, (-1, 1))
    taken = forward[:-1].reshape(-1, sources + 1).T @ arrivals.reshape(-1, sources) * moves
    jump_counts = np.bincount(jump_of.ravel(), taken.ravel(), len(jumps)).astype(float)
    return Expectation(linked, float(np.log(scales).sum())), jump_counts
