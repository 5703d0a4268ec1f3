"""EM on a classroom corpus, with everything kept from every iteration so that it can be shown.

Model 1 and the HMM are the trainer's own `Direction`. The trainer makes the two directions
agree; here each learns alone, as in the textbooks. Then the likelihood never falls, except that
the HMM's can dip, since its M step for jumps is the customary approximation.
"""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from smt.arrays import Floats
from smt.training.alignment import IBM1_ITERATIONS, Batch, Direction, Grid, expected_counts
from smt.training.ibm2 import Model2
from smt.training.ibm3 import Model3
from smt.training.sentences import Sentences


class Kind(StrEnum):
    MODEL_1 = "Model 1"
    MODEL_2 = "Model 2"
    HMM = "HMM"
    MODEL_3 = "Model 3"


class Iteration(NamedTuple):
    """Every array is [target word, source word], with a last column for NULL if it is allowed."""

    before: Floats  # the table t that the E step used
    links: list[Floats]  # for each pair, the chance of each link
    counts: Floats  # those chances, added up by word
    totals: Floats  # [source word]: what the M step divides by
    table: Floats  # the new t
    log_likelihood: float  # of the corpus, by the model as it stood before this iteration
    places: list[Floats]  # Model 2: the new a, for each pair
    jumps: Floats | None  # HMM: the new weights of jumps
    fertility: Floats | None  # Model 3: the new n, as [k, source word]


def history(
    english: Sentences,
    chinese: Sentences,
    kind: Kind,
    iterations: int,
    use_null: bool = True,
    reverse: bool = False,
) -> list[Iteration]:
    """The later models start from Model 1's table, since EM on them alone gets stuck."""
    learner = _Learner(Grid(english, chinese), reverse, use_null)
    if kind is not Kind.MODEL_1:
        for _ in range(IBM1_ITERATIONS):
            learner.iterate(use_hmm=False)
    if kind is Kind.MODEL_2:
        learner.model = Model2()
    elif kind is Kind.MODEL_3:
        learner.model = Model3(len(learner.source.vocabulary))
    return [learner.iterate(kind is Kind.HMM) for _ in range(iterations)]


class _Learner(Direction):
    def __init__(self, grid: Grid, reverse: bool, use_null: bool) -> None:
        super().__init__(grid, reverse, use_null)
        self.grid, self.source = grid, grid.chinese if reverse else grid.english
        self.model: Model2 | Model3 | None = None

    def expect(self, batch: Batch, use_hmm: bool) -> Floats:
        if self.model is None:
            return super().expect(batch, use_hmm)
        sources, targets = batch[1::-1] if self.reverse else batch[:2]
        emissions = self.table[batch.couples][batch.cells]
        links, log_likelihood = self.model.expect(
            self._turned(emissions),
            self.null[self.targets.ids[targets]] if self.use_null else None,
            self.source.ids[sources].T,
        )
        self.log_likelihood += log_likelihood
        self._unlinked[targets] = 1 - links.sum(axis=2)
        return self._turned(links)

    def iterate(self, use_hmm: bool) -> Iteration:
        found: dict[int, Floats] = {}

        def noted(batch: Batch) -> Floats:
            chances = self.expect(batch, use_hmm)
            for row, pair in enumerate(self.grid.english.sentence_of[batch.english[0]]):
                linked = self._turned(chances[:, row])
                found[pair] = self._with_null(linked, (1 - linked.sum(axis=1)).clip(0))
            return chances

        before = self._square(self.table, self.null)
        by_couple = expected_counts(self.grid, noted)
        from_null = np.bincount(self.targets.ids, self._unlinked.clip(0)).astype(float)
        counts = self._square(by_couple, from_null)
        log_likelihood = self.log_likelihood
        self.maximise(by_couple)
        if self.model:
            self.model.maximise()
        shapes = zip(self.targets.lengths, self.source.lengths, strict=True)
        return Iteration(
            before,
            [found[pair] for pair in sorted(found)],
            counts,
            counts.sum(axis=0),
            self._square(self.table, self.null),
            log_likelihood,
            [self.model.places[s] for s in shapes] if isinstance(self.model, Model2) else [],
            self.jumps if use_hmm else None,
            self.model.fertility.T if isinstance(self.model, Model3) else None,
        )

    def _turned(self, chances: Floats) -> Floats:
        """A grid has Chinese first, and a model has its target first."""
        return chances.T if self.reverse else chances

    def _square(self, by_couple: Floats, null: Floats) -> Floats:
        square = np.zeros((len(self.grid.chinese.vocabulary), len(self.grid.english.vocabulary)))
        square[self.grid.couple_chinese, self.grid.couple_english] = by_couple
        return self._with_null(self._turned(square), null)

    def _with_null(self, columns: Floats, null: Floats) -> Floats:
        return np.column_stack((columns, null)) if self.use_null else columns
