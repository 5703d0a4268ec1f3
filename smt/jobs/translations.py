"""Thousands of translations, done by one worker process that visitors share.

Jobs take short turns, so a small one never waits for a large one to end. A job runs only
while its page keeps asking after it: one that a visitor has walked away from rests, and goes on
from the same sentence if they come back.
"""

import gc
import math
import threading
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count, product
from weakref import WeakKeyDictionary

from smt.api import load_model
from smt.errors import InputError
from smt.evaluation.outcomes import Outcome, outcome
from smt.evaluation.sentences import Sentence, everyday
from smt.jobs.process import Process
from smt.methods import live_controls
from smt.model.model import Model
from smt.settings import Settings

MAX_WORDS = 250_000  # English words in a job, each counted once for every run
TURN = 0.15  # seconds, after which the worker finishes its sentence and turns to the next job
BATCH = 200  # the most sentences in a turn
MODELS_HELD = 3
PATIENCE = 5  # seconds for which a job runs with nobody asking after it

Batch = Sequence[tuple[Settings, Sentence]]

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
        self._work = list(product(settings, self.sentences))
        self._done = 0
        self._partial: list[Outcome] = []  # of the run that is under way
        self._asked_at = self._served_at = 0.0
        self.runs: dict[Settings, list[Outcome]] = {}  # replaced, never changed, so safe to read
        self.error: str | None = None
        self.cancelled = False

    @property
    def progress(self) -> float:
        return self._done / len(self._work) if self._work else 1.0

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

    def _take_turn(self, worker: "Worker") -> None:
        batch = self._work[self._done : self._done + BATCH]
        try:
            outcomes = worker.translate(self.model, batch)
        except (InputError, OSError) as error:  # The system may refuse to start a process.
            self.error = str(error)
            return
        for (settings, _), one in zip(batch, outcomes, strict=False):
            self._partial.append(one)
            if len(self._partial) == len(self.sentences):
                self.runs, self._partial = self.runs | {settings: self._partial}, []
        self._done += len(outcomes)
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
        job._take_turn(worker)
        del job  # An idle queue must not keep a visitor's model alive.


def _next_job() -> Job | None:
    now = time.monotonic()
    _queue[:] = [job for job in _queue if job.running and now - job._asked_at < PATIENCE]
    # Loading a model takes as long as many turns, so only as many jobs run as can be held.
    models = list(dict.fromkeys(job.model for job in _queue))[:MODELS_HELD]
    ready = (job for job in _queue if job.model in models)
    return min(ready, key=lambda job: job._served_at, default=None)


def _size(sentence: Sentence) -> int:
    """Its words, or what it is worth in words if it is written without spaces."""
    return max(sentence.words, len(sentence.english) // 8, len(sentence.reference) // 8)


class Worker:
    """The process that translates. It starts when it is first needed, and again if it has died.

    It holds the last few models. Each is known by a number that is never given out twice, so a
    sentence is only ever translated by, or remembered for, the model that its own job named.
    """

    def __init__(self) -> None:
        self._process: Process | None = None
        self._numbers: WeakKeyDictionary[Model, int] = WeakKeyDictionary()
        self._unused_numbers = count()
        self._held: list[int] = []  # the last used comes last

    def translate(self, model: Model, batch: Batch) -> list[Outcome]:
        """As much of the batch as fits in a turn."""
        if not (self._process and self._process.alive):
            self._process, self._held = Process(), []
        number = self._numbers.setdefault(model, next(self._unused_numbers))
        held = [other for other in self._held if other != number]
        if number not in self._held:
            held = held[1 - MODELS_HELD :]
            self._process.call(_keep_only, held)
            if model is load_model():
                self._process.call(_hold_built_in, number)
            else:
                self._process.call(_hold, number, model, model.beneath is load_model())
        self._held = [*held, number]
        return self._process.call(_translate, number, batch)


# The rest runs in the worker process.

_models: dict[int, Model] = {}


def _keep_only(numbers: list[int]) -> None:
    for unwanted in _models.keys() - numbers:
        del _models[unwanted]
        gc.collect()  # A model and its caches refer to each other.


def _hold_built_in(number: int) -> None:
    _models[number] = load_model()


def _hold(number: int, model: Model, on_built_in: bool) -> None:
    _models[number] = model
    if on_built_in:
        _models[number].beneath = load_model()  # shared, in place of a copy


def _translate(number: int, batch: Batch) -> list[Outcome]:
    outcomes, end = [], time.monotonic() + TURN
    for settings, sentence in batch:
        # Settings that differ only in what can make no difference share one translation.
        live = live_controls(settings)
        bare = Settings(settings.method, **{n: v for n, v in vars(settings).items() if n in live})
        outcomes.append(_remembered(number, bare, sentence))
        if time.monotonic() > end:
            break
    return outcomes


@lru_cache(maxsize=30_000)  # A class that follows one link is computed for once.
def _remembered(number: int, settings: Settings, sentence: Sentence) -> Outcome:
    return outcome(_models[number], settings, sentence)
