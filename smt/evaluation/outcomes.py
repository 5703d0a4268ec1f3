"""What is kept of a translation when there are thousands, and the measures taken over them."""

from collections.abc import Mapping, Sequence
from math import nan
from statistics import fmean
from typing import NamedTuple

import numpy as np

from smt import methods
from smt.evaluation import metrics
from smt.evaluation.sentences import Sentence
from smt.methods import FROM_CHINESE
from smt.model.model import Model
from smt.settings import Settings
from smt.text.characters import characters

MEASURES = {
    "score": "Model score",
    **metrics.LABELS,
    "length": "Output length",
    "passes": "Passes to converge",
}


class Outcome(NamedTuple):
    text: str
    score: float  # the model's own; NaN for a translation from outside
    climb: tuple[float, ...]  # the score of the first draft, then after each pass
    passes: int  # up to the last that raised the score
    counts: metrics.Counts | None  # against the reference, if there is one

    @property
    def length(self) -> int:
        return len(characters(self.text))


type Runs = Mapping[Settings, Sequence[Outcome]]
"""A run is one set of sentences, in order, translated with one setting."""


def outcome(model: Model, settings: Settings, sentence: Sentence) -> Outcome:
    """A method from Chinese translates the reference, and is scored against the English."""
    into_english = settings.method in FROM_CHINESE
    given, right = (sentence.reference, sentence.english) if into_english else sentence[:2]
    trace = methods.run(model, given, settings, record=False)
    climbs = [(part.first.score, *(p.score for p in part.passes)) for part in trace.sentences]
    return Outcome(
        trace.text,
        sum(part.final.score for part in trace.sentences),
        _add_climbs(climbs),
        max((one.number for one in trace.passes if one.improved), default=0),
        metrics.count(trace.text, right, into_english) if sentence.reference else None,
    )


def outside_outcome(text: str, sentence: Sentence, into_english: bool) -> Outcome:
    """Someone else's translation, which no search of ours has scored."""
    right = sentence.english if into_english else sentence.reference
    counts = metrics.count(text, right, into_english) if sentence.reference else None
    return Outcome(text, nan, (), 0, counts)


def _add_climbs(climbs: Sequence[Sequence[float]]) -> tuple[float, ...]:
    """The total score after each pass. A search that has stopped keeps its last score."""
    passes = range(max(map(len, climbs), default=1))
    return tuple(sum(climb[min(number, len(climb) - 1)] for climb in climbs) for number in passes)


def counts_of(run: Sequence[Outcome]) -> metrics.Counts:
    """The counts of the sentences that have a reference."""
    return np.array([one.counts for one in run if one.counts is not None])


def measure_run(run: Sequence[Outcome], measure: str) -> float:
    """A metric over the whole set, or any other of `MEASURES` as its mean for a sentence."""
    if measure in metrics.LABELS:
        return getattr(metrics.Scores(*metrics.measure(counts_of(run).sum(0)).tolist()), measure)
    return fmean(getattr(one, measure) for one in run)
