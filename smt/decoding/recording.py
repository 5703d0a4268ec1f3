"""What is written down of a refinement. The loop tells a recorder all, and never asks it back,
so recording cannot change a translation."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter, itemgetter

from smt.decoding.moves import UNDO, Edit, Move
from smt.decoding.scorer import Offers, ScoredDraft
from smt.result import Candidate, Pass, Step, gain, text_of


class Recorder:
    """Keeps the score of each pass. It keeps each step too, and each offer, only if asked to."""

    def __init__(self, keeps_steps: bool, keeps_offers: bool) -> None:
        self.passes: list[Pass] = []
        self._keeps_steps, self._keeps_offers = keeps_steps, keeps_offers
        self._steps: list[Step] = []
        self._told: dict[tuple[ScoredDraft, Move, int], Step] = {}  # Idle passes repeat these.
        self._weighed: dict[tuple[ScoredDraft, Move, int], Offers] = {}

    def step(
        self, move: Move, place: int, draft: ScoredDraft, offers: Offers, after: ScoredDraft
    ) -> None:
        if self._keeps_offers:
            self._weighed[draft, move, place] = offers
        if not self._keeps_steps:
            return
        if (draft, move, place) not in self._told:
            current, candidates = draft.explain(move, offers)
            ranked = tuple(sorted(candidates, key=attrgetter("score"), reverse=True))
            step = Step(move.name, current, ranked, after is not draft, after.score)
            self._told[draft, move, place] = step
        self._steps.append(self._told[draft, move, place])

    def end_pass(self, draft: ScoredDraft, best: ScoredDraft, improved: bool) -> None:
        if self._keeps_steps and not improved and draft.options != best.options:
            left, taken = (d.candidate._replace(changed=d.options) for d in (draft, best))
            self._steps.append(Step(UNDO.name, left, (taken,), True, best.score))
        score = draft.score if improved else best.score
        self.passes.append(Pass(len(self.passes) + 1, tuple(self._steps), improved, score))
        self._steps = []

    def runners_up(self, output: ScoredDraft, most: int) -> Iterator[Candidate]:
        """The best of the other texts that the search weighed, none of them above the output."""
        texts = {text_of(output.options)}
        for score, draft, edit in sorted(self._scored(), key=itemgetter(0), reverse=True):
            if len(texts) > most:
                return
            options = edit.apply(draft.options)
            if gain(output.score, score) <= 0 and (text := text_of(options)) not in texts:
                texts.add(text)
                yield draft.scorer.candidate(options)

    def _scored(self) -> Iterator[tuple[float, ScoredDraft, Edit]]:
        for (draft, _, _), weighed in self._weighed.items():
            offers = weighed if weighed.values else draft.rescore(weighed.edits)  # judged locally
            yield draft.score, draft, Edit(0, 0, ())
            yield from zip(offers.scores, repeat(draft), offers.edits)
