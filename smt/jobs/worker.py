"""The process that translates batches, with the few models that it was last asked to use.

A model is known by a number that is never given out twice, so a batch is only ever translated by,
or remembered for, the model that its own job named.
"""

import gc
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any
from weakref import WeakKeyDictionary

from smt.api import load_model
from smt.arrays import Arrays
from smt.evaluation.outcomes import Outcome, outcome
from smt.evaluation.sentences import Sentence
from smt.jobs.process import Process
from smt.model.model import Model
from smt.settings import Settings

MODELS_HELD = 3


class Worker:
    """The server's side. The process starts when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._numbers: WeakKeyDictionary[Model, int] = WeakKeyDictionary()
        self._unused_numbers = count()
        self._held: list[int] = []  # the last used comes last

    def translate(
        self, model: Model, settings: Settings, batch: Sequence[Sentence]
    ) -> list[Outcome]:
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
                parts = model.about, model.sections, model.name
                self._process.call(_hold, number, *parts, model.beneath is load_model())
        self._held = [*held, number]
        return self._process.call(_translate, number, settings, batch)


# The rest runs in the worker process.

_models: dict[int, Model] = {}


def _keep_only(numbers: list[int]) -> None:
    for unwanted in _models.keys() - numbers:
        del _models[unwanted]
        gc.collect()  # A model and its caches refer to each other.


def _hold_built_in(number: int) -> None:
    _models[number] = load_model()


def _hold(
    number: int, about: dict[str, Any], sections: Mapping[str, Arrays], name: str, on_built_in: bool
) -> None:
    _models[number] = Model(about, sections, name)
    if on_built_in:
        _models[number].beneath = load_model()  # shared, in place of a copy


def _translate(number: int, settings: Settings, batch: Sequence[Sentence]) -> list[Outcome]:
    return [_remembered(number, settings, sentence) for sentence in batch]


@lru_cache(maxsize=30_000)  # A class that follows one link is computed for once.
def _remembered(number: int, settings: Settings, sentence: Sentence) -> Outcome:
    return outcome(_models[number], settings, sentence)
