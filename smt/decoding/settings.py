"""Everything that a user can choose about a translation, checked once."""

import math
from dataclasses import asdict, dataclass
from enum import StrEnum
from numbers import Integral, Real
from typing import Any

from smt.errors import InputError

METHODS = ("greedy", "additive", "words", "phrases", "beam")
TREE_METHODS = ("tree", "rules")  # these parse the English first
FROM_CHINESE = ("charniak", "charniak-trigram", "word-for-word")
ALL_METHODS = (*METHODS, *TREE_METHODS, *FROM_CHINESE)
MAX_CHARACTERS = 2000
MAX_WEIGHT = 1000


class Move(StrEnum):
    """The ways in which a step can change a draft."""

    RETRANSLATE = "retranslate"
    EMPTY = "empty"
    USAGE = "usage"
    MERGE = "merge"
    SPLIT = "split"
    SWAP = "swap"
    SHIFT = "shift"  # move a block of pieces
    UNDO = "undo"  # go back to the best draft, after a pass of `additive` that lowered the score


_WORD_MOVES = (Move.RETRANSLATE, Move.EMPTY, Move.USAGE, Move.SWAP)
# Each refinement's moves, in the order in which a pass tries them.
MOVES: dict[str, tuple[Move, ...]] = {
    "additive": _WORD_MOVES,
    "words": _WORD_MOVES,
    # Phrases come last: once words are merged, it is harder to move them.
    "phrases": (*_WORD_MOVES, Move.SHIFT, Move.MERGE, Move.SPLIT),
}


@dataclass(frozen=True)
class Settings:
    """The same settings, model and text always give the same trace."""

    method: str = "phrases"
    empty: float = 0.8  # the chance, each pass, that a word is offered the empty translation
    usage: float = 0.1  # the chance, each pass, that it is offered the commonest next word
    seed: int = 0
    weights: tuple[tuple[str, float], ...] = ()  # (term, weight), in place of the tuned weight
    without: tuple[str, ...] = ()  # moves that are switched off

    def __post_init__(self) -> None:
        if self.method not in ALL_METHODS:
            known = ", ".join(ALL_METHODS)
            raise InputError(f"There is no method {self.method!r}. Choose {known}.")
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
        for move in self.without:
            if move not in MOVES["phrases"]:
                raise InputError(
                    f"There is no move {move!r}. Choose {', '.join(MOVES['phrases'])}."
                )

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move in MOVES.get(self.method, ()) if move not in self.without)

    def as_dict(self) -> dict[str, Any]:
        return asdict(self) | {"weights": dict(self.weights), "without": list(self.without)}
