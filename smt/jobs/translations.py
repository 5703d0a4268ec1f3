"""Thousands of translations, as one job for the scheduler.

Jobs take short turns, so a small one never waits for a large one to end. One that a visitor has
walked away from rests, and goes on from the same sentence if they come back.
"""

import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Self
from weakref import ReferenceType, ref

from smt.errors import InputError
from smt.evaluation.outcomes import Outcome, outcome
from smt.evaluation.sentences import Sentence
from smt.jobs.questions import live_settings
from smt.jobs.scheduler import Kind, Work
from smt.jobs.worker import MODELS_HELD, Worker
from smt.model.model import Model
from smt.settings import Settings

MAX_WORDS = 250_000  # English words in a job, each counted once for every run
TURN = 0.15  # seconds, after which the worker finishes its sentence and turns to the next job
BATCH = 200  # the most sentences in a turn

type Batch = Sequence[tuple[Settings, Sentence]]


class Job(Work):
    """Translate `sentences` with each setting of `plan`. `runs` fills in as each is finished."""

    kind, patience = Kind.TURNS, 5.0

    def __init__(self, model: Model, plan: Sequence[Settings], sentences: Sequence[Sentence]):
        super().__init__()
        self.model, self.plan, self.sentences = model, tuple(plan), tuple(sentences)
        settings = list(dict.fromkeys(plan))
        words = len(settings) * sum(map(_size, sentences))
        if words > MAX_WORDS:
            raise InputError(
                f"That would translate {words:,} words ({len(settings):,} runs over "
                f"{len(sentences):,} sentences), and the limit is {MAX_WORDS:,}. Ask for less."
            )
        self._work = list(product(settings, self.sentences))
        self._done = 0
        self._partial: list[Outcome] = []  # of the run that is under way
        self.rank = 0  # A new job has the next turn.
        self.runs: dict[Settings, list[Outcome]] = {}  # replaced, never changed, so safe to read

    @property
    def progress(self) -> float:
        return self._done / len(self._work) if self._work else 1.0

    @property
    def finished(self) -> bool:
        return self.progress == 1

    @property
    def others(self) -> int:
        """How many other jobs it takes turns with."""
        return len(self.rivals())

    def resume(self) -> None:
        self.cancelled, self.error = False, None

    @classmethod
    def first_of(cls, waiting: Sequence[Self]) -> Self | None:
        # Loading a model takes as long as many turns, so only as many jobs run as can be held.
        models = list(dict.fromkeys(job.model for job in waiting))[:MODELS_HELD]
        return super().first_of([job for job in waiting if job.model in models])

    def take_turn(self, worker: Worker) -> None:
        batch = self._work[self._done : self._done + BATCH]
        outcomes = worker.call(_translate, self.model, batch, is_abandoned=self.is_abandoned)
        for (settings, _), one in zip(batch, outcomes, strict=False):
            self._partial.append(one)
            if len(self._partial) == len(self.sentences):
                self.runs, self._partial = self.runs | {settings: self._partial}, []
        self._done += len(outcomes)
        self.rank = time.monotonic()


def _size(sentence: Sentence) -> int:
    """Its words, or what it is worth in words if it is written without spaces."""
    return max(sentence.words, len(sentence.english) // 8, len(sentence.reference) // 8)


# The rest runs in the worker process.


def _translate(model: Model, batch: Batch) -> list[Outcome]:
    """As much of the batch as fits in a turn."""
    outcomes, end = [], time.monotonic() + TURN
    for settings, sentence in batch:
        outcomes.append(_remembered(ref(model), live_settings(settings), sentence))
        if time.monotonic() > end:
            break
    return outcomes


@lru_cache(maxsize=30_000)  # A class that follows one link is computed for once.
def _remembered(weakly: ReferenceType[Model], settings: Settings, sentence: Sentence) -> Outcome:
    """The model is held weakly, so that it goes when the worker drops it."""
    model = weakly()
    assert model
    return outcome(model, settings, sentence)
