"""One sentence's refinement as a row of moments: the first draft, each step, and the end.

The cards, the narration, the tabs and the chart all read these, so they name the same steps.
"""

from enum import StrEnum
from typing import NamedTuple

from smt.result import UNDO, Draft, Experiment, SentenceTrace, Step


class Fate(StrEnum):
    KEPT = "kept"  # and the output comes from it
    UNDONE = "undone"  # kept at first
    REJECTED = "rejected"
    BACK = "back"  # the step that undoes others


class Moment(NamedTuple):
    number: int  # 0 is the first draft; the steps count from 1
    pass_number: int
    draft: Draft
    score: float
    step: Step | None = None  # None at either end
    fate: Fate | None = None
    experiment: Experiment | None = None  # the one that the step is part of

    @property
    def is_in_lost_experiment(self) -> bool:
        return self.experiment is not None and not (self.experiment.won or self.experiment.is_kept)

    @property
    def subject(self) -> Draft:
        """The options of this draft that the step was about."""
        if self.step is None or self.fate is Fate.BACK:
            return ()
        old, offer = self.step.current.changed, self.step.offers[0]
        shown, other = (offer.changed, old) if self.step.kept else (old, offer.changed)
        moved = {option[:2] for option in offer.moved}
        # An edit also spans the options that it merely passed over.
        return tuple(o for o in shown if o not in other or o[:2] in moved) or shown


def moments_of(sentence: SentenceTrace) -> list[Moment]:
    lineage = set(sentence.lineage)
    experiments = {n: one for one in sentence.experiments for n in range(one.first, one.last + 1)}
    moments = [Moment(0, 0, sentence.first.draft, sentence.first.score)]
    for one_pass in sentence.passes:
        for step in one_pass.steps:
            number = len(moments)
            about = step, _fate(step, number in lineage), experiments.get(number)
            moments.append(Moment(number, one_pass.number, step.draft, step.score, *about))
    final = sentence.final
    return [*moments, Moment(len(moments), len(sentence.passes), final.draft, final.score)]


def _fate(step: Step, lasts: bool) -> Fate:
    if step.move == UNDO:
        return Fate.BACK
    if not step.kept:
        return Fate.REJECTED
    return Fate.KEPT if lasts else Fate.UNDONE


def moment_at(moments: list[Moment], number: int | None) -> Moment:
    """None, like any number past the last step, is the end."""
    return moments[-1 if number is None else min(number, len(moments) - 1)]


def neighbours(moments: list[Moment], now: Moment, walk: str) -> tuple[int, int]:
    """Where Back and Next lead. At either end, that is the moment itself.

    The walk `all` stops everywhere, `experiments` skips the rejected steps, and `kept` also skips
    each lost experiment but the one that it is in.
    """

    def is_stop(moment: Moment) -> bool:
        if walk == "kept" and moment.is_in_lost_experiment:
            return moment.experiment is now.experiment and moment.fate is not Fate.REJECTED
        return walk == "all" or moment.fate is not Fate.REJECTED

    stops = [moment.number for moment in moments if is_stop(moment)]
    return (
        max((number for number in stops if number < now.number), default=now.number),
        min((number for number in stops if number > now.number), default=now.number),
    )
