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


@dataclass(frozen=True)
class Settings:
    """The same settings, model and text always give the same trace."""

    method: str = "phrases"
    empty: float = 0.8  # the chance, each pass, that a word is offered the empty translation
    usage: float = 0.1  # the chance, each pass, that it is offered the commonest next word
    seed: int = 0
    weights: tuple[tuple[str, float], ...] = ()  # (feature, weight), in place of the tuned weight
    without: tuple[str, ...] = ()  # moves that are switched off

    def __post_init__(self) -> None:
        for name, chance in (("empty", self.empty), ("usage", self.usage)):
            if not (isinstance(chance, Real) and 0 <= float(chance) <= 1):
                raise InputError(f"The {name} probability must be from 0 to 1, not {chance!r}.")
        if not isinstance(self.seed, Integral):
            raise InputError(f"The seed must be a whole number, not {self.seed!r}.")
        for name, weight in self.weights:
            if not (isinstance(weight, Real) and math.fabs(weight) <= MAX_WEIGHT):
                raise InputError(
                    f"The weight of {name!r} must be from -{MAX_WEIGHT} to {MAX_WEIGHT}, "
                    f"not {weight!r}."
                )

    def as_dict(self) -> dict[str, Any]:
        chosen = {field.name: getattr(self, field.name) for field in fields(self)}
        return chosen | {"weights": dict(self.weights), "without": list(self.without)}
