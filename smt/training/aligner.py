"""What the alignment models share: the corpus laid out for NumPy, and one interface.

Each model explains every target word j by one source word a_j, or by NULL. It learns by
expectation maximisation (EM). The E step works out the chance of every alignment point under the
present parameters. The M step counts those chances and divides, which gives better parameters.

    model = Model1(Grid(english, chinese))
    for _ in range(4):
        model.iterate()
    model = HMM.after(model)
    model.iterate()

The models are in `ibm1`, `ibm2`, `hmm` and `ibm3`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from smt.arrays import Floats, Ints
from smt.training.sentences import Sentences

_BATCH_CELLS = 500_000

type Shape = tuple[int, int]  # the number of target words, and of source words


class Batch(NamedTuple):
    """Sentence pairs that have the same two lengths, so that they stack without padding."""

    english: Ints  # [i, pair]: token numbers
    chinese: Ints  # [j, pair]: token numbers
    cells: Ints  # [j, pair, i]: indexes `word_pairs`
    word_pairs: Ints  # the batch's distinct word pairs, as indexes of the grid's
    weights: Floats  # [pair]


class Grid:
    """Every meeting of an English and a Chinese word in a sentence pair.

    Word pair n is the English word `english_of[n]` with the Chinese word `chinese_of[n]`.
    """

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
            cells, distinct = pd.factorize(keys.ravel())
            cells = cells.astype(np.min_scalar_type(len(distinct))).reshape(keys.shape)
            found.append(
                Batch(at_english, at_chinese, cells, distinct, weights[rows].astype(np.float32))
            )
        numbers, keys = pd.factorize(np.concatenate([batch.word_pairs for batch in found]))
        cuts = np.cumsum([len(batch.word_pairs) for batch in found])
        self.batches = [
            batch._replace(word_pairs=own)
            for batch, own in zip(found, np.split(numbers.astype(np.int32), cuts), strict=False)
        ]
        self.english_of, self.chinese_of = np.divmod(keys, size)

    def expected_counts(self, posteriors: Callable[[Batch], Floats]) -> Floats:
        """For each word pair, the sum of its chances of being aligned, wherever it meets."""
        counts = np.zeros(len(self.english_of))
        for batch in self.batches:
            weighted = posteriors(batch) * batch.weights[:, None].repeat(len(batch.english), axis=1)
            np.add.at(counts, batch.word_pairs, np.bincount(batch.cells.ravel(), weighted.ravel()))
        return counts


class Evidence(NamedTuple):
    """What an E step is given about a batch, in the model's own direction."""

    translation: Floats  # [j, pair, i]: t(target word j | source word i)
    null: Floats | None  # [j, pair]: t(target word j | NULL), if NULL is allowed
    source_words: Ints  # [i, pair]: numbers in the source's vocabulary
    weights: Floats  # [pair]


class Expectation(NamedTuple):
    """What an E step believes about a batch."""

    posteriors: Floats  # [j, pair, i]: P(a_j = i | the pair). What is short of 1 is NULL's.
    log_likelihood: float


class Aligner(ABC):
    """A model of Chinese given English, or of English given Chinese if `reverse`."""

    def __init__(self, grid: Grid, reverse: bool = False, use_null: bool = True) -> None:
        self.grid, self.reverse, self.use_null = grid, reverse, use_null
        if reverse:
            self.source, self.target, self.source_of = grid.chinese, grid.english, grid.chinese_of
        else:
            self.source, self.target, self.source_of = grid.english, grid.chinese, grid.english_of
        uniform = 1 / len(self.target.vocabulary)
        self.table = np.full(len(self.source_of), uniform, np.float32)  # t, by word pair
        self.null = np.full(len(self.target.vocabulary), uniform, np.float32)  # t, by target word
        self.null_counts = np.zeros(len(self.target.ids), np.float32)  # by target token
        self.log_likelihood = 0.0  # summed over every E step so far

    @classmethod
    def after(cls, simpler: Aligner) -> Self:
        """Start from a simpler model's table t. From a uniform one, EM would get stuck."""
        model = cls(simpler.grid, simpler.reverse, simpler.use_null)
        model.table, model.null = simpler.table, simpler.null
        return model

    @abstractmethod
    def e_step(self, evidence: Evidence) -> Expectation:
        """Weigh every alignment of a batch, and add to any counts of the model's own."""

    @abstractmethod
    def m_step(self, counts: Floats) -> None:
        """New parameters, from each word pair's expected count and the model's own counts."""

    def iterate(self) -> None:
        self.m_step(self.grid.expected_counts(self.posteriors))

    def posteriors(self, batch: Batch) -> Floats:
        """The E step, as [Chinese word, pair, English word] whatever the direction."""
        translation = self.table.take(batch.word_pairs).take(batch.cells)
        sources, targets = batch.english, batch.chinese
        if self.reverse:
            translation, sources, targets = np.ascontiguousarray(translation.T), targets, sources
        null = self.null[self.target.ids[targets]] if self.use_null else None
        found = self.e_step(Evidence(translation, null, self.source.ids[sources], batch.weights))
        self.log_likelihood += found.log_likelihood
        self.null_counts[targets] = (1 - found.posteriors.sum(axis=2)) * batch.weights
        return found.posteriors.T if self.reverse else found.posteriors


def _same_lengths(english: Sentences, chinese: Sentences) -> Iterator[Ints]:
    shapes = pd.DataFrame({"english": english.lengths, "chinese": chinese.lengths})
    for rows in shapes.groupby(["english", "chinese"]).indices.values():
        cells = len(rows) * english.lengths[rows[0]] * chinese.lengths[rows[0]]
        yield from np.array_split(rows, min(len(rows), 1 + cells // _BATCH_CELLS))
