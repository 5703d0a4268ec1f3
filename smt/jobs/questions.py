"""One short call that a page needs, such as a parse. It is answered by a worker.

Visitors who put the same question to the built-in model share one answer, even while it is being
worked out. What a visitor's own model says is never shared.
"""

import pickle
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any

from smt.api import load_model
from smt.errors import InputError
from smt.jobs.scheduler import Kind, Work
from smt.jobs.worker import Worker
from smt.methods import live_controls
from smt.model.model import Model
from smt.settings import Settings

MOST_SHARED, MOST_BYTES = 500, 30_000_000

_shared: dict[Hashable, Question[Any]] = {}  # the last asked comes last
_lock = threading.Lock()


class Question[Answer](Work):
    kind, patience = Kind.QUESTION, 1.0

    def __init__(self, function: Callable[..., Answer], model: Model, *arguments: Any) -> None:
        super().__init__()
        self._function, self._model, self._arguments = function, model, arguments
        self.pickled = b""  # It is smaller so, and no visitor can change another's.

    @property
    def finished(self) -> bool:
        return bool(self.pickled)

    def answer(self) -> Answer:
        """For when it is no longer running."""
        if self.error:
            raise InputError(self.error)
        answer: Answer = pickle.loads(self.pickled)
        return answer

    def take_turn(self, worker: Worker) -> None:
        self.pickled = worker.call(
            _pickled, self._model, self._function, self._arguments, is_abandoned=self.is_abandoned
        )


def ask[Answer](
    function: Callable[..., Answer], model: Model, *arguments: Hashable, can_wait: float = 0
) -> Question[Answer]:
    """Begin on `function(model, *arguments)`. Questions of the next `can_wait` seconds go first."""
    question = Question(function, model, *arguments)
    question.rank += can_wait
    if model is load_model():
        question = _share((function, model, arguments), question)
        question.rank = min(question.rank, time.monotonic() + can_wait)
    question.attend()
    return question


def live_settings(settings: Settings) -> Settings:
    """Without what can make no difference, so that more translations are shared."""
    live = live_controls(settings)
    return Settings(settings.method, **{n: v for n, v in vars(settings).items() if n in live})


def forget_shared() -> None:
    with _lock:
        _shared.clear()


def _share[Answer](key: Hashable, new: Question[Answer]) -> Question[Answer]:
    with _lock:
        earlier = _shared.pop(key, new)
        question = _shared[key] = new if earlier.error else earlier
        size = sum(len(one.pickled) for one in _shared.values())
        while size > MOST_BYTES or len(_shared) > MOST_SHARED:
            size -= len(_shared.pop(next(iter(_shared))).pickled)
    return question


def _pickled(model: Model, function: Callable[..., Any], arguments: tuple[Any, ...]) -> bytes:
    return pickle.dumps(function(model, *arguments))
