"""What is written down of a refinement. The loop tells a recorder all, and never asks it back,
so recording cannot change a translation."""

from collections.abc import Iterator
from itertools import repeat
from operator import attrgetter, itemgetter

from smt.decoding.moves import UNDO, Edit, Move
from smt.decoding.scorer import Offers, ScoredDraft
from smt.result import Candidate, Experiment, Pass, Step, gain, text_of


class Recorder:
    """Keeps the score of each pass. It keeps each step too, and each offer, only if asked to."""

    def __init__(self, first: ScoredDraft, keeps_steps: bool, keeps_offers: bool) -> None:
        self.passes: list[Pass] = []
        self.experiments: list[Experiment] = []
        self._keeps_steps, self._keeps_offers = keeps_steps, keeps_offers
        self._steps: list[Step] = []  # of all passes
        self._pass_began, self._score = 0, first.score
        self._experiment_began = 0
        # By the identity of their offers, which a pass that gains nothing meets again.
        self._weighed: dict[int, tuple[ScoredDraft, Offers, Offers | None]] = {}
        self._told: dict[tuple[int, bool], Step] = {}

    def step(self, move: Move, draft: ScoredDraft, offers: Offers, after: ScoredDraft) -> None:
        if not (self._keeps_offers or self._keeps_steps):
            return
        if id(offers) not in self._weighed:
            self._weighed[id(offers)] = draft, offers, draft.in_full(offers)
        _, _, in_full = self._weighed[id(offers)]
        if not (self._keeps_steps and in_full):
            return
        key = id(offers), after is not draft
        if key not in self._told:
            current, candidates = draft.explain(move, in_full)
            ranked = tuple(sorted(candidates, key=attrgetter("score"), reverse=True))
            self._told[key] = Step(move.name, current, ranked, after is not draft, after.score)
        self._steps.append(self._told[key])

    def begin_experiment(
        self, move: Move, draft: ScoredDraft, offers: Offers, after: ScoredDraft
    ) -> None:
        self._experiment_began = len(self._steps)
        self.step(move, draft, offers, after)

    def end_experiment(
        self, trial: ScoredDraft, winner: ScoredDraft, is_kept: bool = False
    ) -> None:
        if self._keeps_steps:
            if winner.options is not trial.options:
                self._go_back(trial, winner)
            steps = tuple(self._steps[self._experiment_began :])
            self.experiments.append(
                Experiment(self._experiment_began + 1, steps, trial.options, trial.score, is_kept)
            )

    def end_pass(self, draft: ScoredDraft, best: ScoredDraft) -> None:
        if self._keeps_steps and draft.options != best.options:
            self._go_back(draft, best)
        steps, improved = tuple(self._steps[self._pass_began :]), gain(self._score, best.score) > 0
        self.passes.append(Pass(len(self.passes) + 1, steps, improved, best.score))
        self._pass_began, self._score = len(self._steps), best.score

    def runners_up(self, output: ScoredDraft, most: int) -> Iterator[Candidate]:
        """The best of the other texts that the search weighed, none of them above the output."""
        texts = {text_of(output.options)}
        for score, draft, edit in sorted(self._scored(), key=itemgetter(0), reverse=True):
            if len(texts) > most:
                return
            options = edit.apply(draft.options)
            if gain(output.score, score) <= 0 and (text := text_of(options)) not in texts:
                texts.add(text)
                yield draft.explained(edit, min(score, output.score))._replace(changed=(), moved=())

    def _go_back(self, draft: ScoredDraft, earlier: ScoredDraft) -> None:
        left, taken = (one.candidate._replace(changed=one.options) for one in (draft, earlier))
        self._steps.append(Step(UNDO.name, left, (taken,), True, earlier.score))

    def _scored(self) -> Iterator[tuple[float, ScoredDraft, Edit]]:
        for draft, _, weighed in self._weighed.values():
            if weighed is None:
                continue
            offers = weighed
            if weighed.is_local:  # Those are not the sentence's scores. The best is given one.
                offers = draft.rescore([weighed.best])
            yield draft.score, draft, Edit(0, 0, ())
            yield from zip(offers.scores, repeat(draft), offers.edits)
