"""Two systems on the same sentences: which is better, how surely, and where.

After compare-mt (Neubig et al. 2019): the whole set, then its parts, then single sentences.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isnan
from typing import NamedTuple

import numpy as np

from smt.evaluation import bootstrap, metrics
from smt.evaluation.bootstrap import Estimate
from smt.evaluation.outcomes import Outcome, counts_of
from smt.evaluation.sentences import Sentence

SIDES = ("A", "B")


class Row(NamedTuple):
    """One sentence, and what each side made of it."""

    sentence: Sentence
    outcomes: tuple[Outcome, ...]
    scores: tuple[dict[str, float], ...]  # each side's "score" and, given a reference, metrics

    @property
    def differs(self) -> bool:
        return self.outcomes[0].text != self.outcomes[1].text

    def lead(self, measure: str) -> float:
        """By how much B beats A. The same words are a tie, even if one side scored them higher."""
        if not self.differs:
            return 0.0
        return round(self.scores[1][measure] - self.scores[0][measure], 9)


class Result(NamedTuple):
    """One metric for a set of sentences."""

    a: Estimate
    b: Estimate
    lead: Estimate  # B less A, paired


@dataclass(frozen=True)
class Comparison:
    rows: Sequence[Row]

    @classmethod
    def of(cls, sentences: Sequence[Sentence], *runs: Sequence[Outcome]) -> Comparison:
        pairs = zip(sentences, zip(*runs, strict=True), strict=True)
        return cls([Row(sentence, both, tuple(map(_scores, both))) for sentence, both in pairs])

    @cached_property
    def scored(self) -> list[Row]:
        """The rows that have a reference."""
        return [row for row in self.rows if row.sentence.reference]

    @property
    def has_intervals(self) -> bool:
        return len(self.scored) >= bootstrap.MIN_SENTENCES

    @cached_property
    def results(self) -> dict[str, Result]:
        if not self.scored:
            return {}
        a, b = (counts_of([row.outcomes[side] for row in self.scored]) for side in (0, 1))
        parts = bootstrap.estimate(a), bootstrap.estimate(b), bootstrap.difference(a, b)
        return {metric: Result(*(part[metric] for part in parts)) for metric in metrics.LABELS}

    @cached_property
    def by_length(self) -> dict[str, Comparison]:
        return _grouped(sorted(self.scored, key=lambda row: row.sentence.words), "length_band")

    @cached_property
    def by_phenomenon(self) -> dict[str, Comparison]:
        return _grouped([row for row in self.scored if row.sentence.phenomenon], "phenomenon")

    def wins(self, measure: str) -> tuple[list[Row], list[Row], list[Row]]:
        """The rows that A wins and that B wins, widest margin first, and the ties."""
        rows = [row for row in self.rows if measure in row.scores[0]]
        rows.sort(key=lambda row: (-abs(row.lead(measure)), not row.differs))
        return (
            [row for row in rows if row.lead(measure) < 0],
            [row for row in rows if row.lead(measure) > 0],
            [row for row in rows if row.lead(measure) == 0],
        )

    def spread(self, metric: str, side: int) -> list[int]:
        """How many sentences score under 10, under 20, and so on up to 100."""
        scores = [round(row.scores[side][metric], 9) for row in self.scored]
        return np.histogram(scores, bins=10, range=(0, 100))[0].tolist()


def _scores(outcome: Outcome) -> dict[str, float]:
    own = {} if isnan(outcome.score) else {"score": outcome.score}
    if outcome.counts is None:
        return own
    measured = zip(metrics.LABELS, metrics.measure(outcome.counts).tolist(), strict=True)
    return own | dict(measured)


def _grouped(rows: Sequence[Row], attribute: str) -> dict[str, Comparison]:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(getattr(row.sentence, attribute), []).append(row)
    return {name: Comparison(group) for name, group in groups.items()}
