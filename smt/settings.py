"""Everything that a user can choose about a translation.

Numbers are checked here. Names are checked against the table in `smt.methods`.
"""

import math
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any

from smt.errors import InputError

MAX_CHARACTERS = 2000
MAX_WEIGHT = 1000
MAX_STACK_SIZE, MAX_DISTORTION_LIMIT = 200, 20
EXPERIMENTS = REJECT, FOLLOW, KEEP = ("reject", "follow", "keep")  # see `smt.decoding.refine`
LABELS = {
    "empty": "Empty probability",
    "usage": "Usage probability",
    "fluency": "Meaning ↔ fluency",
    "experiments": "Experiments",
    "stack_size": "Stack size",
    "distortion_limit": "Distortion limit",
    "seed": "Seed",
}
# The plain types come first, since the abstract ones, which NumPy's belong to, are slow to ask.
_WHOLE, _REAL = (int, Integral), (float, int, Real)


@dataclass(frozen=True)
class Settings:
    """The same settings, model and text always give the same trace."""

    method: str = "phrases"
    empty: float = 0.8  # the chance, each pass, that a word is offered the empty translation
    usage: float = 0.01  # the chance, each pass, that it is offered the commonest next word
    seed: int = 0
    weights: tuple[tuple[str, float], ...] = ()  # (feature, weight), in place of the tuned weight
    without: tuple[str, ...] = ()  # moves that are switched off
    experiments: str = FOLLOW  # what becomes of an empty or usage offer that lowers the score
    fluency: float = 0.5  # from meaning alone, at 0, to fluency alone, at 1
    stack_size: int = 20  # how many hypotheses of each stack beam search extends
    distortion_limit: int = 8  # how far past the first untranslated word a phrase may begin

    def __post_init__(self) -> None:
        for name, chance in (("empty", self.empty), ("usage", self.usage)):
            if not (isinstance(chance, _REAL) and 0 <= float(chance) <= 1):
                raise InputError(f"The {name} probability must be from 0 to 1, not {chance!r}.")
        if not (isinstance(self.fluency, _REAL) and 0 <= float(self.fluency) <= 1):
            raise InputError(f"Fluency must be from 0 to 1, not {self.fluency!r}.")
        if self.experiments not in EXPERIMENTS:
            known = ", ".join(EXPERIMENTS)
            raise InputError(f"Experiments cannot be {self.experiments!r}. Choose {known}.")
        for name, number, least, most in (
            ("stack size", self.stack_size, 1, MAX_STACK_SIZE),
            ("distortion limit", self.distortion_limit, 0, MAX_DISTORTION_LIMIT),
        ):
            if not (isinstance(number, _WHOLE) and least <= int(number) <= most):
                raise InputError(
                    f"The {name} must be a whole number from {least} to {most}, not {number!r}."
                )
        if not isinstance(self.seed, _WHOLE):
            raise InputError(f"The seed must be a whole number, not {self.seed!r}.")
        for name, weight in self.weights:
            if not (isinstance(weight, _REAL) and math.fabs(weight) <= MAX_WEIGHT):
                raise InputError(
                    f"The weight of {name!r} must be from -{MAX_WEIGHT} to {MAX_WEIGHT}, "
                    f"not {weight!r}."
                )

    def as_dict(self) -> dict[str, Any]:
        chosen = {field.name: getattr(self, field.name) for field in fields(self)}
        return chosen | {"weights": dict(self.weights), "without": list(self.without)}
