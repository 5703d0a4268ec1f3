"""Which English word goes with which Chinese word, learnt by expectation maximisation (EM).

The E step uses the table t(target|source) to guess every link. The M step counts the guesses and
divides, which gives a better table. IBM Model 1 goes first and hands its table to the HMM.

Each direction lets a target word have only one source, so both are trained, and they count a
link only as far as both believe it (Liang, Taskar and Klein 2006, "Alignment by Agreement").
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.arrays import Flags, Floats, Ints
from smt.training import hmm, ibm1
from smt.training.sentences import Sentences

IBM1_ITERATIONS, HMM_ITERATIONS = 4, 4
LINK_THRESHOLD = 0.25
_BATCH_CELLS = 500_000
_SMALLEST = 1e-9  # keeps a sentence's probability above 0


class Links(NamedTuple):
    """Token `english[n]` is linked to token `chinese[n]`. Both index flat `Sentences.ids`."""

    english: Ints
    chinese: Ints


class Batch(NamedTuple):
    """Sentence pairs that have the same two lengths, so that they stack without padding."""

    english: Ints  # [i, pair]: token numbers
    chinese: Ints  # [j, pair]: token numbers
    cells: Ints  # [j, pair, i]: indexes `couples`
    couples: Ints  # the batch's distinct couples, as indexes of the grid's
    weights: Floats  # [pair]


class Grid:
    """Every meeting of an English and a Chinese word in a pair. A couple is two such words."""

    def __init__(
        self, english: Sentences, chinese: Sentences, weights: Floats | None = None
    ) -> None:
        self.english, self.chinese = english, chinese
        weights = np.ones(len(english)) if weights is None else weights
        size = len(chinese.vocabulary)
        found = []
        for rows in _same_lengths(english, chinese):
            at_english, at_chinese = (
                side.starts[rows] + np.arange(side.lengths[rows[0]])[:, None]
                for side in (english, chinese)
            )
            keys = english.ids[at_english].T * np.int64(size) + chinese.ids[at_chinese][..., None]
            cells, couples = pd.factorize(keys.ravel())
            cells = cells.astype(np.min_scalar_type(len(couples))).reshape(keys.shape)
            found.append(
                Batch(at_english, at_chinese, cells, couples, weights[rows].astype(np.float32))
            )
        numbers, keys = pd.factorize(np.concatenate([batch.couples for batch in found]))
        cuts = np.cumsum([len(batch.couples) for batch in found])
        self.batches = [
            batch._replace(couples=couples)
            for batch, couples in zip(found, np.split(numbers.astype(np.int32), cuts), strict=False)
        ]
        self.couple_english, self.couple_chinese = np.divmod(keys, size)


class Direction:
    """One direction's parameters: t(Chinese|English), or t(English|Chinese) if `reverse`."""

    def __init__(self, grid: Grid, reverse: bool = False, use_null: bool = True) -> None:
        self.reverse, self.use_null = reverse, use_null
        self.sources = grid.couple_chinese if reverse else grid.couple_english
        self.targets = grid.english if reverse else grid.chinese
        uniform = 1 / len(self.targets.vocabulary)
        self.table = np.full(len(self.sources), uniform, np.float32)  # one value a couple
        self.null = np.full(len(self.targets.vocabulary), uniform, np.float32)
        self.jumps = hmm.first_jumps()
        self._reset()

    def expect(self, batch: Batch, use_hmm: bool) -> Floats:
        """The E step: the chance of each link, as [Chinese word, pair, English word]."""
        emissions = self.table[batch.couples][batch.cells]
        tokens = batch.english if self.reverse else batch.chinese
        if self.reverse:
            emissions = np.ascontiguousarray(emissions.T)
        null = self.null[self.targets.ids[tokens]] if self.use_null else None
        if use_hmm:
            expectation, jump_counts = hmm.expect(emissions, null, self.jumps, batch.weights)
            self._jump_counts += jump_counts
        else:
            expectation = ibm1.expect(emissions, null)
        self.log_likelihood += expectation.log_likelihood
        self._unlinked[tokens] = (1 - expectation.links.sum(axis=2)) * batch.weights
        return expectation.links.T if self.reverse else expectation.links

    def maximise(self, counts: Floats) -> None:
        """The M step: divide each couple's expected count by its source word's."""
        counts = counts + _SMALLEST
        table = counts / np.bincount(self.sources, counts)[self.sources]
        self.table = np.maximum(table, _SMALLEST).astype(np.float32)
        null = np.bincount(self.targets.ids, self._unlinked.clip(_SMALLEST))
        self.null = (null / null.sum()).astype(np.float32)
        if self._jump_counts.any():
            self.jumps = self._jump_counts / self._jump_counts.sum() + 1e-4
        self._reset()

    def _reset(self) -> None:
        self.log_likelihood = 0.0  # of the batches seen since the last M step
        self._unlinked = np.zeros(len(self.targets.ids), np.float32)
        self._jump_counts = np.zeros(len(self.jumps))


def expected_counts(grid: Grid, chances: Callable[[Batch], Floats]) -> Floats:
    """For each couple, the sum of its links' chances."""
    counts = np.zeros(len(grid.couple_english))
    for batch in grid.batches:
        weighted = chances(batch) * batch.weights[:, None]
        counts[batch.couples] += np.bincount(batch.cells.ravel(), weighted.ravel())
    return counts


def symmetrise(forward: Floats, backward: Floats) -> Flags:
    """Keep the links whose chance, averaged over the two directions, passes the threshold."""
    return (forward + backward) / 2 > LINK_THRESHOLD


def align(
    english: Sentences, chinese: Sentences, weights: Floats, report: Callable[[float], None]
) -> Links:
    """The links of every pair. `report` is told what share of the work is done."""
    grid = Grid(english, chinese, weights)
    forward, backward = Direction(grid), Direction(grid, reverse=True)
    schedule = [False] * IBM1_ITERATIONS + [True] * HMM_ITERATIONS
    for done, use_hmm in enumerate(schedule):
        report(done / (len(schedule) + 1))

        def agreed(batch: Batch, use_hmm: bool = use_hmm) -> Floats:
            return forward.expect(batch, use_hmm) * backward.expect(batch, use_hmm)

        counts = expected_counts(grid, agreed)
        forward.maximise(counts)
        backward.maximise(counts)

    found = []
    for batch in grid.batches:
        kept = symmetrise(forward.expect(batch, True), backward.expect(batch, True))
        j, pair, i = np.nonzero(kept)
        found.append((batch.english[i, pair], batch.chinese[j, pair]))
    return Links(*map(np.concatenate, zip(*found, strict=True)))


def _same_lengths(english: Sentences, chinese: Sentences) -> Iterator[Ints]:
    shapes = pd.DataFrame({"english": english.lengths, "chinese": chinese.lengths})
    for rows in shapes.groupby(["english", "chinese"]).indices.values():
        cells = len(rows) * english.lengths[rows[0]] * chinese.lengths[rows[0]]
        yield from np.array_split(rows, min(len(rows), 1 + cells // _BATCH_CELLS))
