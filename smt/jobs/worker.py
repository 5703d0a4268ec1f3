"""A process that holds models, and works with whichever one a call names.

It reads the built-in model itself, and is sent a visitor's own when it first needs it. Each is
known by a number that is never given out twice, so no call can get another visitor's model.
"""

import gc
from collections.abc import Callable
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary, finalize

from smt.api import load_model
from smt.jobs.caches import empty_caches
from smt.jobs.process import Process
from smt.model.model import Model

MODELS_HELD = 3  # beside the built-in one
BUILT_IN = 0

_numbers: WeakKeyDictionary[Model, int] = WeakKeyDictionary()
_in_use: set[int] = set()  # the numbers of those that still exist here
_unused_numbers = count(BUILT_IN + 1)


class _NotHeld:
    """The answer of a process that lacks the model."""


class Worker:
    """Its process starts when it is first needed, and again if it has died."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: Process | None = None

    @property
    def alive(self) -> bool:
        return bool(self._process and self._process.alive)

    @property
    def process(self) -> Process:
        if not (self._process and self._process.alive):
            self._process = Process(self._niceness)
        return self._process

    def call(self, function: Callable[..., Any], model: Model, *arguments: Any, **how: Any) -> Any:
        """`function(model, *arguments)`. `how` goes to `Process.call`."""
        number = _number_of(model)
        job = number, frozenset(_in_use), function, arguments
        result = self.process.call(_with_model, None, *job, **how)
        if isinstance(result, _NotHeld):
            sent = model, model.beneath is load_model()
            result = self.process.call(_with_model, sent, *job, **how)
        return result

    def stop(self) -> None:
        if self._process:
            self._process.stop()


def _number_of(model: Model) -> int:
    if model is load_model():
        return BUILT_IN
    number = _numbers.setdefault(model, next(_unused_numbers))
    if number not in _in_use:
        _in_use.add(number)
        finalize(model, _in_use.discard, number)
    return number


# The rest runs in the worker process.

_models: dict[int, Model] = {}  # the last used comes last


def _with_model(
    sent: tuple[Model, bool] | None,
    number: int,
    in_use: frozenset[int],
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
) -> Any:
    _drop([held for held in _models if held not in in_use])
    if number == BUILT_IN:
        return function(load_model(), *arguments)
    if sent:
        _hold(number, *sent)
    if number not in _models:
        return _NotHeld()
    _models[number] = _models.pop(number)
    return function(_models[number], *arguments)


def _hold(number: int, model: Model, is_on_built_in: bool) -> None:
    if len(_models) == MODELS_HELD:
        _drop(list(_models)[:1])
    if is_on_built_in:
        model.beneath = load_model()
    _models[number] = model


def _drop(numbers: list[int]) -> None:
    for number in numbers:
        del _models[number]
    if numbers:
        gc.collect()  # A model and its caches refer to each other.


def forget() -> None:
    """Drop all that came from visitors. A model that is still in use will be sent again."""
    _models.clear()
    empty_caches()
    gc.collect()
