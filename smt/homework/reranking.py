"""Reranking n-best lists by one more feature, and tuning its weight exactly (Och 2003, MERT).

    new score = the decoder's score + weight × feature(draft)

As the weight varies, each candidate's new score is a straight line, and the top line wins. So the
winner changes at only a few weights, where lines cross, and BLEU is flat between them. The line
search visits every such step, and takes the middle of the highest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

import numpy as np

from smt.api import load_model
from smt.decoding.plugins import WholeDraft, numeric
from smt.errors import InputError
from smt.evaluation import metrics
from smt.homework.pictures import curve_html
from smt.model.ngrams import NgramModel
from smt.result import Candidate, Trace
from smt.settings import MAX_WEIGHT
from smt.text.characters import characters
from smt.training import kneser_ney
from smt.training.sentences import Sentences

type Feature = Callable[[WholeDraft], float]
type NBest = Trace | Sequence[Candidate]
_BLEU = list(metrics.LABELS).index("bleu")
_NARROWEST = 1e-6  # A narrower step is rounding noise: two crossings that are really one.

_count = lru_cache(maxsize=20_000)(metrics.count)  # A student tunes on the same lists many times.


class Step(NamedTuple):
    low: float
    high: float
    bleu: float  # for any weight between them


@dataclass(frozen=True, repr=False)
class Tuning:
    weight: float
    bleu: float  # at that weight
    before: float  # at weight 0
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return f"weight = {self.weight:.3g}, BLEU = {self.bleu:.1f} ({self.before:.1f} at weight 0)"

    def _repr_html_(self) -> str:
        return curve_html(self.steps, self.weight, self.bleu, self.before)


def rerank(nbests: Iterable[NBest], feature: Feature, weight: float) -> list[Candidate]:
    """The winner of each list. Its `score` is still the decoder's."""
    if not (isinstance(weight, int | float) and abs(weight) < inf):
        raise InputError(f"The weight must be a number, such as tuning.weight, not {weight!r}.")
    value = numeric("feature", feature)
    return [
        max(nbest, key=lambda one: one.score + weight * value(WholeDraft(one.draft)))
        for nbest in _lists(nbests)
    ]


def tune_weight(nbests: Iterable[NBest], references: Iterable[str], feature: Feature) -> Tuning:
    """The weight of `feature` that gives these lists their highest BLEU."""
    value, rows = numeric("feature", feature), _with_references(nbests, references)
    lowest = []  # each sentence's BLEU counts at the lowest weight
    changes: dict[float, Any] = defaultdict(float)  # what each crossing adds to their sum
    for nbest, reference in rows:
        slopes = [value(WholeDraft(one.draft)) for one in nbest]
        starts, winners = zip(*_winners([one.score for one in nbest], slopes), strict=True)
        counts = [_count(nbest[winner].text, reference) for winner in winners]
        lowest.append(counts[0])
        for start, change in zip(starts[1:], np.diff(counts, axis=0), strict=True):
            changes[start] += change
    crossings = sorted(changes)
    totals = np.cumsum([sum(lowest), *map(changes.get, crossings)], axis=0)
    edges = [-MAX_WEIGHT, *crossings, MAX_WEIGHT]
    every = map(Step, edges, edges[1:], metrics.measure(totals)[:, _BLEU].tolist(), strict=False)
    steps = tuple(step for step in every if step.high - step.low > _NARROWEST)

    best = max(steps, key=lambda step: (step.bleu, -max(step.low, -step.high)))  # then nearest 0
    firsts = sum(_count(max(nbest, key=lambda one: one.score).text, ref) for nbest, ref in rows)
    before = float(metrics.measure(np.asarray(firsts))[_BLEU])
    if best.bleu <= before:
        return Tuning(0.0, before, before, steps)
    # An outer step runs on to the limit, so its middle would be far from all that was seen.
    low, high = max(best.low, 2 * min(best.high, 0) - 1), min(best.high, 2 * max(best.low, 0) + 1)
    return Tuning((low + high) / 2, best.bleu, before, steps)


def _winners(scores: Sequence[float], slopes: Sequence[float]) -> Iterator[tuple[float, int]]:
    """The upper envelope of the lines: each winner, with the weight from which it wins."""
    weight: float = -MAX_WEIGHT
    lines = range(len(scores))
    top = max(lines, key=lambda n: scores[n] + weight * slopes[n])
    while weight < MAX_WEIGHT:
        yield weight, top
        steeper = (n for n in lines if slopes[n] > slopes[top])
        crossings = [((scores[top] - scores[n]) / (slopes[n] - slopes[top]), n) for n in steeper]
        weight, top = min(crossings, default=(inf, top))


def oracle(nbests: Iterable[NBest], references: Iterable[str]) -> list[Candidate]:
    """From each list, the candidate with the best sentence BLEU. It cheats, to show the room."""
    chosen = []
    for nbest, reference in _with_references(nbests, references):
        scores = metrics.measure(np.array([_count(one.text, reference) for one in nbest]))
        chosen.append(nbest[int(scores[:, _BLEU].argmax())])
    return chosen


def language_model(chinese: Iterable[str] | None = None, bonus: float = 3) -> Feature:
    """A feature: log P(characters), plus `bonus` for each. The model is a bigram model of these
    lines, or else the built-in one."""
    if chinese is None:
        ngrams = load_model().character_language_model
    else:
        text = Sentences.of(map(characters, chinese))
        ngrams = NgramModel(kneser_ney.estimate(text, np.ones(len(text)), least_counts=(0, 0)))

    def fluency(draft: WholeDraft) -> float:
        symbols = ngrams.encode(characters(draft.text))
        return ngrams.score(ngrams.start, symbols + ngrams.end)[0] + bonus * len(symbols)

    return fluency


def _lists(nbests: Iterable[NBest]) -> list[Sequence[Candidate]]:
    given = nbests if isinstance(nbests, Iterable) else [None]
    lists: list[Any] = [one.nbest if isinstance(one, Trace) else one for one in given]
    for number, nbest in enumerate(lists, 1):
        if not (isinstance(nbest, list | tuple) and nbest and isinstance(nbest[0], Candidate)):
            raise InputError(
                f"Item {number:,} is not an n-best list with a translation in it. "
                "Give what smt.translate_all(lines, nbest=50) returns."
            )
    return lists


def _with_references(
    nbests: Iterable[NBest], references: Iterable[str]
) -> list[tuple[Sequence[Candidate], str]]:
    lists, references = _lists(nbests), list(references)
    if len(lists) != len(references) or not lists:
        raise InputError(f"There are {len(lists):,} lists for {len(references):,} references.")
    if not all(isinstance(reference, str) for reference in references):
        raise InputError("Each reference must be a string of Chinese.")
    return list(zip(lists, references, strict=True))
