"""The chart of the score, step by step: its dips and recoveries, under the best so far.

Places are percentages of the plot, so the chart fits any box and its type keeps its size.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from markupsafe import Markup

from smt.decoding.moves import move_named
from smt.display.templating import macros
from smt.display.timeline import Fate, Moment
from smt.result import SentenceTrace

MARGIN = 8  # per cent, above the highest score and below the lowest


def convergence_html(sentence: SentenceTrace, moments: list[Moment], now: Moment | None) -> Markup:
    """The chart with its key. A click on a shape names its step."""
    dips = any(moment.fate is Fate.UNDONE for moment in moments) or bool(sentence.experiments)
    rejections = any(_mark(moment, sentence) == Fate.REJECTED for moment in moments)
    losses = any(moment.is_in_lost_experiment for moment in moments)
    plot = _plot(sentence, moments, now)
    return macros("convergence.html").chart(plot, dips, losses, rejections)


def convergence_svg(sentence: SentenceTrace, moments: list[Moment]) -> Markup:
    """A file that stands alone."""
    return macros("convergence.html").file(_plot(sentence, moments, None))


def _plot(sentence: SentenceTrace, moments: list[Moment], now: Moment | None) -> Markup:
    scores = [moment.score for moment in moments]
    best = [sentence.first.score, *sentence.best_so_far]
    best.append(best[-1])
    low, high = min(scores), max(scores)
    if math.isclose(low, high):
        low, high = low - 1, high + 1

    def y(score: float) -> float:
        return round(MARGIN + (100 - 2 * MARGIN) * (high - score) / (high - low), 1)

    xs = _places(moments)
    passes = [(label, xs[first], xs[last]) for label, first, last in _bands(sentence, moments)]
    marks = [
        (moment, kind, xs[moment.number], y(moment.score))
        for moment in moments
        if (kind := _mark(moment, sentence))
    ]
    return macros("convergence.html").plot(
        passes=passes,
        ticks=[(f"{tick:zg}".replace("-", "−"), y(tick)) for tick in _ticks(low, high)],
        floor=y(scores[0]),
        draft=_staircase(xs, scores, y),
        best=_staircase(xs, best, y),
        marks=sorted(marks, key=lambda mark: mark[1] == Fate.KEPT),  # The kept are drawn on top.
        cursor=xs[now.number] if now and now.step else None,
    )


def _bands(sentence: SentenceTrace, moments: list[Moment]) -> Iterator[tuple[str, int, int]]:
    """Each pass's label, and the moments that bound it. One with no steps joins the one before."""
    groups = [list(steps) for _, steps in groupby(moments[1:-1], attrgetter("pass_number"))]
    firsts = [1, *(steps[0].pass_number for steps in groups[1:]), len(sentence.passes) + 1]
    for steps, (first, following) in zip(groups, pairwise(firsts), strict=False):
        label = f"{first}–{following - 1}" if following > first + 1 else str(first)
        yield label, steps[0].number - 1, steps[-1].number


def _mark(moment: Moment, sentence: SentenceTrace) -> Fate | None:
    """A shape for each step that lasts, and for each experiment that does not."""
    step = moment.step
    if step is None:
        return None
    if moment.fate is Fate.UNDONE:
        return moment.fate if step.forced or not moment.experiment else None
    if moment.fate is Fate.REJECTED:
        is_shown = move_named(step.move).is_experiment and not sentence.experiments
        return moment.fate if is_shown else None
    return moment.fate if moment.fate is Fate.KEPT else None


def _places(moments: Sequence[Moment]) -> list[float]:
    """Most steps are rejected or undone, so those are drawn narrow, and leave the kept room."""
    kept = sum(moment.fate is Fate.KEPT for moment in moments) + 1
    rejected = sum(moment.fate is Fate.REJECTED for moment in moments)
    undone = sum(moment.fate in (Fate.UNDONE, Fate.BACK) for moment in moments)
    widths = {Fate.REJECTED: min(1, kept / max(rejected, 1) / 2)}
    widths[Fate.UNDONE] = widths[Fate.BACK] = min(1, kept / max(undone, 1))
    ends = list(accumulate(widths.get(m.fate, 1) if m.fate else 0.5 for m in moments[1:]))
    return [round(100 * end / ends[-1], 2) for end in (0, *ends)]


def _staircase(xs: Sequence[float], scores: Sequence[float], y: Callable[[float], float]) -> str:
    changes = zip(xs[1:], scores, scores[1:], strict=False)
    stairs = "".join(f"H{x}V{y(score)}" for x, before, score in changes if score != before)
    return f"M0 {y(scores[0])}{stairs}H100"


def _ticks(low: float, high: float) -> list[float]:
    """Two to five round numbers."""
    unit = 10 ** math.floor(math.log10((high - low) / 4))
    step = next(n * unit for n in (1, 2, 5, 10) if (high - low) / (n * unit) <= 4.5)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
