"""A simulated student on the Translate page, who remembers what was asked and answered."""

import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from benchmarks.visitor import Visitor
from smt.api import load_model
from smt.methods import DRAFT_METHODS, METHODS, live_moves, run
from smt.settings import Settings
from smt.ui.examples import OPENING


class Student:
    def __init__(self, number: int, sentences: Sequence[str]) -> None:
        self._random, self._sentences = random.Random(number), sentences
        self._text, self._settings = OPENING.english, Settings()
        self.waits: list[float] = []  # for the first page, then for each change
        self.traces: dict[tuple[str, Settings], bytes] = {}  # a digest of each

    def attend(self, url: str, changes: int, pause: float) -> None:
        """Open the app and make one change in every `pause` seconds, downloading each new trace."""
        with Visitor(url) as visitor:
            began = time.perf_counter()
            self._time(visitor.open)
            for number in range(changes):
                due = began + pause * (1 + number + self._random.random())
                time.sleep(max(0, due - time.perf_counter()))
                self._time(self._next_change(visitor))
                if (asked := (self._text, self._settings)) not in self.traces:
                    self.traces[asked] = sha256(visitor.download("Trace (JSON)")).digest()

    def unlike_alone(self) -> list[tuple[str, Settings]]:
        """What they asked for that, translated here with nobody else about, gives another trace."""
        return [asked for asked, digest in self.traces.items() if digest != _alone(*asked)]

    def _time(self, action: Callable[[], None]) -> None:
        began = time.perf_counter()
        action()
        self.waits.append(time.perf_counter() - began)

    def _next_change(self, visitor: Visitor) -> Callable[[], None]:
        pick = self._random.choice
        sliders = [name for name in ("empty", "usage") if name in live_moves(self._settings)]
        buttons = [visitor.widgets.get(name) for name in ("back", "next")]
        steps = [one.element.label for one in buttons if one and not one.element.disabled]
        kind = pick(["sentence", "method"] + ["slider"] * bool(sliders) + ["step"] * bool(steps))
        if kind == "step":
            return partial(visitor.click, pick(steps))
        if kind == "sentence":
            self._text = pick(self._sentences)
            return partial(visitor.type, "shown_text", self._text)
        if kind == "slider":
            name, chance = pick(sliders), self._random.randrange(101) / 100
            self._settings = replace(self._settings, **{name: chance})
            return partial(visitor.slide, f"shown_{name}", chance)
        # They often go back to the default, where most of a lesson is spent.
        others = [method for method in DRAFT_METHODS if method != self._settings.method]
        method = pick(others + [Settings.method] * 3 * (Settings.method in others))
        self._settings = replace(self._settings, method=method)
        return partial(visitor.choose, "shown_method", METHODS[method].label)


def _alone(text: str, settings: Settings) -> bytes:
    trace = run(load_model(), text, settings)
    return sha256(json.dumps(trace.as_dict(), ensure_ascii=False).encode()).digest()
