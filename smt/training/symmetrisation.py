"""The textbook's ways to make one alignment of the two directions' (Koehn, Och and Marcu 2003).

Each direction first commits itself: a target word takes its likeliest source. The intersection of
the two is sure but sparse, and their union is full but noisy. Grow-diag lies between.
The trainer averages the two directions' chances instead: see `smt.training.alignment`.
"""

from collections.abc import Callable

import numpy as np

from smt.arrays import Flags, Floats


def likeliest_sources(posteriors: Floats) -> Flags:
    """One point in each row of [target word, source word]. Of equals, the first."""
    best = posteriors.round(9).argmax(axis=1)  # so that rounding errors do not break a tie
    return best[:, None] == np.arange(posteriors.shape[1])


def grow_diag(forward: Flags, backward: Flags) -> Flags:
    """From the intersection, add each point of the union that touches a kept one, even by a
    corner, if one of its two words is not yet aligned."""
    kept, has_grown = forward & backward, True
    while has_grown:
        has_grown = False
        for row, column in np.argwhere((forward | backward) & ~kept):
            touches = kept[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2].any()
            if touches and not (kept[row].any() and kept[:, column].any()):
                kept[row, column] = has_grown = True
    return kept


HEURISTICS: dict[str, Callable[[Flags, Flags], Flags]] = {
    "intersection": np.logical_and,
    "union": np.logical_or,
    "grow-diag": grow_diag,
}
