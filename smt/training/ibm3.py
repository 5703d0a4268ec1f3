"""IBM Model 3 (Brown et al. 1993): each source word first chooses how many words to become.

    P(target, a | source) = C(m - k_0, k_0) * p^k_0 * (1 - p)^(m - 2 k_0)
                          * product over i of k_i! * n(k_i | source_i)
                          * product over j of t(target_j | source_a_j) * d(j | a_j, l, m)

    E step:  the sum over every alignment, as below
    M step:  n and d are expected counts, divided; p = words from NULL / the others; t as in Model 1

`k_i` is the fertility of source word i, `k_0` counts the words from NULL, which have no d, and
`l` and `m` are the lengths of the source and the target.

Real systems sample the (l + 1)^m alignments. Here the sum is exact: the product has one factor
for each source word, which depends only on the set of target words that it takes, so
forward-backward can run over sets. That costs l * 3^m, which suits a classroom and no more.
"""

from functools import cache
from math import comb, factorial

import numpy as np

from smt.arrays import Flags, Floats, Ints
from smt.training.aligner import Evidence, Expectation, Grid, Shape
from smt.training.ibm1 import Model1

MOST_WORDS = 10
_FACTORIALS = np.array([factorial(count) for count in range(MOST_WORDS + 1)], float)
_SMALLEST = 1e-12


class Model3(Model1):
    def __init__(self, grid: Grid, reverse: bool = False, use_null: bool = True) -> None:
        super().__init__(grid, reverse, use_null)
        # n as [word, k]. Poisson with a mean of 1 favours no alignment, like Model 1.
        self.fertility = np.tile(_shares(1 / _FACTORIALS), (len(self.source.vocabulary), 1))
        self.distortion: dict[Shape, Floats] = {}  # d as [i, j]; even if not yet learnt
        self.spurious = 0.1  # p: the chance that NULL adds a word after each real one
        self._reset()

    def e_step(self, evidence: Evidence) -> Expectation:
        translation, null, source_words, weights = evidence
        targets, _, sources = translation.shape
        shape = targets, sources
        members = _members(targets)
        sizes = members.sum(axis=1)
        distortion = self.distortion.get(shape, np.full((sources, targets), 1 / targets))
        posteriors, log_likelihood = np.empty(translation.shape), 0.0
        for pair, (words, weight) in enumerate(zip(source_words.T, weights, strict=True)):
            placed = translation[:, pair].T * distortion
            factors = np.where(members, placed[:, None], 1).prod(axis=2)  # [i, set]
            factors *= (_FACTORIALS * self.fertility[words])[:, sizes]
            if null is not None:
                from_null = np.where(members, null[:, pair].astype(float), 1).prod(axis=1)
                factors = np.vstack((factors, from_null * self._null_factors(targets)[sizes]))
            chances, total = _share_out(factors, targets)
            posteriors[:, pair] = (chances[:sources] @ members).T
            log_likelihood += np.log(total)
            np.add.at(self._fertility_counts, (words[:, None], sizes), weight * chances[:sources])
        seen = (posteriors * weights[:, None]).sum(axis=1).T
        self._place_counts[shape] = self._place_counts.get(shape, 0) + seen
        self._aligned_words += seen.sum()
        self._all_words += targets * float(weights.sum())
        return Expectation(posteriors, float(log_likelihood))

    def m_step(self, counts: Floats) -> None:
        super().m_step(counts)
        self.fertility = _shares(self._fertility_counts)
        self.distortion = {shape: _shares(seen) for shape, seen in self._place_counts.items()}
        self.spurious = float(np.clip(self._all_words / self._aligned_words - 1, 0, 1))
        self._reset()

    def _null_factors(self, targets: int) -> Floats:
        """The formula's first line, for each k_0."""
        p = self.spurious
        return np.array(
            [
                comb(targets - k, k) * p**k * (1 - p) ** max(0, targets - 2 * k)
                for k in range(targets + 1)
            ]
        )

    def _reset(self) -> None:
        self._fertility_counts = np.zeros_like(self.fertility)
        self._place_counts: dict[Shape, Floats] = {}
        self._aligned_words = self._all_words = 0.0


def _share_out(factors: Floats, targets: int) -> tuple[Floats, float]:
    """The chance that each cause takes each set of target words, and the sum over all ways."""
    taken, rest = _disjoint_sets(targets)

    def running(rows: Floats) -> list[Floats]:
        """For each set, the ways in which the first 0, 1, 2... causes take exactly that set."""
        sums: list[Floats] = [np.eye(1, 1 << targets)[0]]
        for row in rows:
            sums.append(np.bincount(taken | rest, row[taken] * sums[-1][rest]))
        return sums

    before, after = running(factors), running(factors[:0:-1])[::-1]
    # Reversing an array that is indexed by sets looks up each set's complement.
    others = [
        np.bincount(taken | rest, first[taken] * last[rest])[::-1]
        for first, last in zip(before, after, strict=False)
    ]
    total = float(before[-1][-1])
    return factors * np.array(others) / total, total


@cache
def _members(targets: int) -> Flags:
    """[set, j]: whether the set holds target word j. A set's number spells it in binary."""
    return (np.arange(1 << targets)[:, None] >> np.arange(targets)) & 1 == 1


@cache
def _disjoint_sets(targets: int) -> tuple[Ints, ...]:
    sets = np.arange(1 << targets)
    return np.nonzero(sets[:, None] & sets == 0)


def _shares(counts: Floats) -> Floats:
    counts = counts + _SMALLEST
    return counts / counts.sum(axis=-1, keepdims=True)
