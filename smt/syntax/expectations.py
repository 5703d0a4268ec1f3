"""What the parser expects after a verb: the rule probabilities of a verb phrase with that head.

P(VP -> verb NP NP | gave) = P(NP | gave) P(NP | gave, NP) P(STOP | gave, NP NP)
"""

import math
from collections.abc import Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from smt.model.conditional import Context
from smt.syntax.head_model import STOP, HeadModel, label_context
from smt.syntax.words import plain
from smt.text.trees import Tree

VERB_TAGS = ("VB", "VBP", "VBZ", "VBD", "VBN", "VBG", "MD")
_BRANCHES = 12


class Frame(NamedTuple):
    labels: tuple[str, ...]  # the phrases that follow the verb; there may be none
    probability: float


class Expectations:
    def __init__(self, heads: HeadModel, verb: str) -> None:
        self._table = heads.table
        word = plain(verb)
        seen = [tag for tag in VERB_TAGS if self._table.saw(("word", tag), word)]
        self.known = bool(seen)  # if not, these are the expectations after any verb
        phrases = [Tree.over("VP", [Tree.leaf(tag, word)]) for tag in seen or VERB_TAGS[:1]]
        self.verb = max(phrases, key=heads.guess).children[0]  # with its likeliest tag

    def probability(self, labels: Sequence[str]) -> float:
        """The chance that exactly these phrases follow."""
        steps = enumerate((*labels, STOP))
        return math.exp(sum(self._table.score(self._after(labels[:n]), x) for n, x in steps))

    def likeliest(self, most: int) -> list[Frame]:
        frames: list[Frame] = []
        waiting: list[tuple[float, tuple[str, ...]]] = [(0.0, ())]
        while waiting and len(frames) < most:
            cost, labels = heappop(waiting)
            if labels[-1:] == (STOP,):
                frames.append(Frame(labels[:-1], math.exp(-cost)))
                continue
            for label, log in self._table.likeliest(self._after(labels), _BRANCHES):
                heappush(waiting, (cost - log, (*labels, label)))
        return frames

    def _after(self, labels: Sequence[str]) -> Context:
        children = [self.verb, *(Tree.leaf(label, "") for label in labels)]
        return label_context(Tree.over("VP", children, 0), len(children))
