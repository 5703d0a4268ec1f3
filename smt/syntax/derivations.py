"""How a syntax method reached its output, with the numbers that decided. Pages only read these."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from smt.model.table import Origin
from smt.text.trees import Tree


class Parse(NamedTuple):
    tree: Tree  # its words are in lower case
    log_probability: float  # of the tree and its words, by the head model
    complete: bool = True  # if not, it is a row of fragments under FRAG

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"tree": str(self.tree)}


class Operation(StrEnum):
    REORDER = "reorder"
    INSERT = "insert"
    TRANSLATE = "translate"


class Alternative(NamedTuple):
    """One entry in a row of the channel's tables, or one that stands in for them."""

    text: str
    probability: float
    # Where it came from, if not from the channel. Its probability is then that source's, and
    # has no part in the row's sum.
    borrowed_from: Origin | None = None


class Branch(NamedTuple):
    """One decision of the tree channel, about the English tokens `start` up to `end`.

    REORDER is a phrase, with its children in Chinese order and an INSERT between every two.
    TRANSLATE is a word, a whole phrase, or a span of children. Empty Chinese means "nothing".
    """

    operation: Operation
    label: str  # the category; of a span, its children's; of an insertion, its neighbours'
    start: int
    end: int
    chinese: str  # for REORDER, the children's categories in their new order
    probability: float  # r, n or t
    borrowed_from: Origin | None
    alternatives: tuple[Alternative, ...]  # all that the search could choose, likeliest first
    children: tuple[Branch, ...] = ()

    @property
    def chosen(self) -> Alternative:
        return Alternative(self.chinese, self.probability, self.borrowed_from)

    def branches(self) -> Iterator[Branch]:
        """Itself, and then all below it."""
        yield self
        for child in self.children:
            yield from child.branches()

    def as_dict(self) -> dict[str, Any]:
        found = self._asdict()
        del found["alternatives"]
        return found | {
            "rivals": {text: p for text, p, source in self.alternatives if not source},
            "borrowed": {text: p for text, p, source in self.alternatives if source},
            "children": [child.as_dict() for child in self.children],
        }


@dataclass(frozen=True)
class TreeDerivation:
    """English to Chinese by `tree`."""

    parse: Parse
    root: Branch

    def as_dict(self) -> dict[str, Any]:
        return {"parse": self.parse.as_dict(), "channel": self.root.as_dict()}


class Use(NamedTuple):
    """One rule in one English tree."""

    chinese: str  # with slots in brackets: 不[VP]
    english: str  # with slots in brackets: do n't [VP]
    category: str
    log_probability: float  # its share of P(s|t)
    count: float  # type: ignore[assignment]  # how often training saw it; 0 if it is a guess

    @property
    def probability(self) -> float:
        return math.exp(self.log_probability)


class Reading(NamedTuple):
    """An English tree t that could yield the Chinese s. Logarithms are natural."""

    text: str
    tree: Tree
    log_channel: float  # P(s|t)
    log_language: float  # P(t), by the head model or by the trigram model
    uses: tuple[Use, ...]
    seen: float  # how often training saw all of this Chinese beside all of this English

    @property
    def log_product(self) -> float:
        return self.log_channel + self.log_language

    def as_dict(self) -> dict[str, Any]:
        uses = [use._asdict() for use in self.uses]
        return self._asdict() | {"tree": str(self.tree), "uses": uses}


@dataclass(frozen=True)
class ForestDerivation:
    """Chinese to English by `charniak`: the best tree of each different wording, best first."""

    chinese: str  # as decoded: Traditional, and with a final mark
    readings: tuple[Reading, ...]
    complete: bool  # if not, no tree covered the input, and fragments were put in a row
    edges_found: int
    edges_kept: int

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"readings": [reading.as_dict() for reading in self.readings]}
