"""One sentence's search as a row of moments: the first draft, each step, and the end."""

from typing import NamedTuple

from smt.result import Draft, SentenceTrace, Step


class Moment(NamedTuple):
    number: int  # 0 is the first draft; the steps count from 1
    pass_number: int
    step: Step | None  # None at either end
    draft: Draft
    score: float

    @property
    def is_rejection(self) -> bool:
        return self.step is not None and not self.step.kept

    @property
    def subject(self) -> Draft:
        """The pieces of this draft that the step was about."""
        if self.step is None:
            return ()
        if self.step.move == "shift":
            starts = {piece.start for piece in self.step.offers[0].moved}
            return tuple(piece for piece in self.draft if piece.start in starts)
        old, new = self.step.current.changed, self.step.offers[0].changed
        shown, other = (new, old) if self.step.kept else (old, new)
        # The run of a merge or a split can include pieces that it merely passed over.
        return tuple(piece for piece in shown if piece not in other) or shown


def moments_of(sentence: SentenceTrace) -> list[Moment]:
    moments = [Moment(0, 0, None, sentence.first.draft, sentence.first.score)]
    for one_pass in sentence.passes:
        for step in one_pass.steps:
            moments.append(Moment(len(moments), one_pass.number, step, step.draft, step.score))
    final = sentence.final
    return [*moments, Moment(len(moments), len(sentence.passes), None, final.draft, final.score)]


def moment_at(moments: list[Moment], number: int | None) -> Moment:
    """None, like any number past the last step, is the end."""
    return moments[-1 if number is None else min(number, len(moments) - 1)]


def neighbours(moments: list[Moment], now: Moment, kept_only: bool) -> tuple[int, int]:
    """Where Back and Next lead. At either end, that is the moment itself."""
    stops = [moment.number for moment in moments if not (kept_only and moment.is_rejection)]
    return (
        max((number for number in stops if number < now.number), default=now.number),
        min((number for number in stops if number > now.number), default=now.number),
    )
