"""Thousands of translations, done a batch at a time by one worker process that visitors share.

Jobs take turns batch by batch, so a small one never waits for a large one to end. A job runs only
while its page keeps asking after it: one that a visitor has walked away from rests, and goes on
from the same batch if they come back.
"""

import math
import threading
import time
from collections.abc import Iterator, Sequence
from functools import cache

from smt.api import load_model
from smt.errors import InputError
from smt.evaluation.outcomes import Outcome
from smt.evaluation.sentences import Sentence, everyday
from smt.jobs.worker import MODELS_HELD, Worker
from smt.methods import METHODS
from smt.model.model import Model
from smt.settings import Settings

MAX_WORDS = 250_000  # English words in a job, each counted once for every run
BATCH_WORDS = 250  # fewer for slower methods, so that turns stay short
PATIENCE = 5  # seconds for which a job runs with nobody asking after it

_queue: list["Job"] = []  # oldest first
_change = threading.Condition()  # guards the queue, and tells of any change to it or to a job


class Job:
    """Translate `sentences` with each setting of `plan`. `runs` fills in as each is finished."""

    def __init__(self, model: Model, plan: Sequence[Settings], sentences: Sequence[Sentence]):
        self.model, self.plan, self.sentences = model, tuple(plan), tuple(sentences)
        settings = list(dict.fromkeys(plan))
        words = len(settings) * sum(map(_size, sentences))
        if words > MAX_WORDS:
            raise InputError(
                f"That would translate {words:,} words ({len(settings):,} runs over "
                f"{len(sentences):,} sentences), and the limit is {MAX_WORDS:,}. Ask for less."
            )
        self._steps = [(one, batch) for one in settings for batch in _batches(one, self.sentences)]
        self._steps_taken = 0
        self._partial: list[Outcome] = []
        self._asked_at = self._served_at = 0.0
        self.runs: dict[Settings, list[Outcome]] = {}  # replaced, never changed, so safe to read
        self.error: str | None = None
        self.cancelled = False

    @property
    def progress(self) -> float:
        return self._steps_taken / len(self._steps) if self._steps else 1.0

    @property
    def running(self) -> bool:
        return self.progress < 1 and not self.cancelled and not self.error

    @property
    def others(self) -> int:
        """How many other jobs it shares the worker with."""
        return sum(job.running and job is not self for job in list(_queue))

    def attend(self, seconds: float = 0) -> None:
        """Start the job or keep it going, and wait this long at most for it to end."""
        with _change:
            _start_dispatcher()
            self._asked_at = time.monotonic() + seconds
            if self.running and self not in _queue:
                _queue.append(self)
                _change.notify_all()
            _change.wait_for(lambda: not self.running, seconds)

    def rest(self) -> None:
        """Give up its turns until it is next attended."""
        self._asked_at = -math.inf

    def cancel(self) -> None:
        self.cancelled = True

    def resume(self) -> None:
        self.cancelled, self.error = False, None

    def _take_step(self, worker: Worker) -> None:
        settings, batch = self._steps[self._steps_taken]
        try:
            self._partial += worker.translate(self.model, settings, batch)
        except (InputError, OSError) as error:  # The system may refuse to start a process.
            self.error = str(error)
            return
        if len(self._partial) == len(self.sentences):
            self.runs, self._partial = self.runs | {settings: self._partial}, []
        self._steps_taken += 1
        self._served_at = time.monotonic()


@cache
def warm_up() -> None:
    """Have the worker load the built-in model now, so that the first map need not wait for it."""
    Job(load_model(), [Settings(), Settings("words")], everyday()[:1]).attend()


@cache
def _start_dispatcher() -> None:
    threading.Thread(target=_dispatch, name="translation jobs", daemon=True).start()


def _dispatch() -> None:
    worker = Worker()
    while True:
        with _change:
            _change.notify_all()
            job = _change.wait_for(_next_job)
        assert job
        job._take_step(worker)
        del job  # An idle queue must not keep a visitor's model alive.


def _next_job() -> Job | None:
    now = time.monotonic()
    _queue[:] = [job for job in _queue if job.running and now - job._asked_at < PATIENCE]
    # Loading a model takes as long as many batches, so only as many take turns as can be held.
    models = list(dict.fromkeys(job.model for job in _queue))[:MODELS_HELD]
    ready = (job for job in _queue if job.model in models)
    return min(ready, key=lambda job: job._served_at, default=None)


def _size(sentence: Sentence) -> int:
    """Its words, or what it is worth in words if it is written without spaces."""
    return max(sentence.words, len(sentence.english) // 8, len(sentence.reference) // 8)


def _batches(settings: Settings, sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    start = words = 0
    for end, sentence in enumerate(sentences, 1):
        words += _size(sentence) * METHODS[settings.method].slowness
        if words >= BATCH_WORDS or end == len(sentences):
            yield sentences[start:end]
            start, words = end, 0
