"""The channel, indexed by its Chinese side so that it can be run backwards.

A rule is one phrase's reordering, insertions and translations, as training saw them together:

    不 [VP]   <-   (VP (VBP do) (RB n't) [0])

Its Chinese is a pattern of characters and of slots for smaller phrases. Its English is a tree
fragment, in which [0] stands for whatever fills the first slot. Patterns are sorted, so those that
begin alike lie together, and one bisection finds them.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, offsets
from smt.model.file import reading
from smt.model.strings import Strings, unpack
from smt.text.trees import Tree

SLOT = "[]"
_NO_BRACKETS = str.maketrans("[]", "［］")  # They mark slots.


class Rule(NamedTuple):
    category: str
    pattern: str
    english: Tree
    channel: float  # log of the product of its r, n and t
    guide: float  # log P(rule | category), which prunes the forest
    count: float  # type: ignore[assignment]


def symbol(unit: str) -> str:
    """A character as part of a pattern."""
    return f"{unit.translate(_NO_BRACKETS)} "


def slot(category: str) -> str:
    return f"[{category}] "


def slot_tree(number: int) -> Tree:
    """A slot on the English side. Its number is kept in `head`."""
    return Tree(SLOT, (), number, "", "")


def spell(tree: Tree) -> str:
    """Parents before children, with tabs between. `NP 2 1` has two, and the second is its head."""
    if tree.children:
        own = f"{tree.label} {len(tree.children)} {tree.head}"
        return "\t".join([own, *map(spell, tree.children)])
    return f"{tree.label} {tree.head if tree.label == SLOT else tree.word}"


def _read(nodes: Iterator[str]) -> Tree:
    label, *rest = next(nodes).split(" ")
    if label == SLOT:
        return slot_tree(int(rest[0]))
    if len(rest) == 2 and rest[0].isdecimal() and rest[1].isdecimal():
        return Tree.over(label, [_read(nodes) for _ in range(int(rest[0]))], int(rest[1]))
    if not rest:
        raise ValueError("a leaf has no word")
    return Tree.leaf(label, " ".join(rest))  # A date or an amount is one word with spaces in it.


_LAST = "\U0010ffff"  # It sorts after every other character.


class RuleTable:
    def __init__(self, arrays: Arrays, name: str = "The model") -> None:
        self._name = name  # Rules are read as they are needed, so damage may show late.
        self._patterns = Strings(arrays["patterns"])
        self._first = offsets(arrays["sizes"]).data
        self._english = Strings(arrays["english"])
        self._channel, self._counts = arrays["channel"], arrays["counts"]
        names, self._category_of = unpack(arrays["category_names"]), arrays["categories"]
        self._names = np.array(names, object)
        self._shares = arrays["shares"].astype(np.float32)  # log P(rule)
        totals = np.bincount(self._category_of, np.exp(self._shares), len(names))
        self.shares: dict[str, float] = dict(zip(names, np.log(totals).tolist(), strict=True))
        shapes = {
            (len(self._english),),
            self._channel.shape,
            self._counts.shape,
            self._shares.shape,
        }
        if len(self._patterns) != len(arrays["sizes"]) or shapes != {(self._first[-1],)}:
            raise ValueError("the arrays of the rules do not agree")
        self.future_cost = lru_cache(maxsize=50_000)(self._future_cost)
        self.following = lru_cache(maxsize=20_000)(self._following)
        self.best_guides = lru_cache(maxsize=20_000)(self._best_guides)
        self.matching = lru_cache(maxsize=10_000)(self._matching)

    def of(self, units: Sequence[str]) -> list[Rule]:
        """The rules for exactly these characters."""
        pattern = "".join(map(symbol, units))
        return [r for name in self.best_guides(pattern)[0] for r in self.matching(pattern, name)]

    @staticmethod
    def is_a_wrap(pattern: str) -> bool:
        """Whether the pattern is one slot and nothing else."""
        return pattern.count(" ") == 1 and pattern[0] == "["

    def _future_cost(self, beginning: str) -> float:
        """The log share of the commonest rule whose pattern begins so."""
        rows = self._rows(beginning, beginning + _LAST)
        return float(self._shares[rows].max()) if rows.start < rows.stop else -math.inf

    def _following(self, beginning: str) -> dict[str, str]:
        """For each category that can come next, the longer beginning."""
        found, opening = {}, beginning + "["
        index, last = self._patterns.rank(opening), self._patterns.rank(opening + _LAST)
        while index < last:
            (pattern,) = self._patterns.between(index, index + 1)
            category = pattern[len(opening) :].partition("]")[0]
            found[category] = longer = beginning + slot(category)
            index = max(index + 1, self._patterns.rank(longer + _LAST))
        return found

    def _best_guides(self, pattern: str) -> tuple[dict[str, float], int]:
        """The best guide score of each category that the pattern makes; the number of rules."""
        rows = self._rows(pattern, pattern + "\0")
        names, shares = self._names[self._category_of[rows]], self._shares[rows].tolist()
        best = dict(zip(names[::-1], shares[::-1], strict=True))  # The commonest comes first.
        return {name: share - self.shares[name] for name, share in best.items()}, len(shares)

    def _matching(self, pattern: str, category: str) -> Sequence[Rule]:
        if category not in self.best_guides(pattern)[0]:
            return ()
        rows = self._rows(pattern, pattern + "\0")
        own = rows.start + np.flatnonzero(self._names[self._category_of[rows]] == category)
        with reading(self._name):
            return [self._rule(pattern, category, row) for row in own]

    def _rule(self, pattern: str, category: str, row: int) -> Rule:
        english = _read(iter(self._english.between(row, row + 1)[0].split("\t")))
        slots = sorted(leaf.head for leaf in english.leaves if leaf.label == SLOT)
        if english.label == SLOT or slots != list(range(pattern.count("["))):
            raise ValueError("the two sides of a rule do not agree")
        guide = float(self._shares[row]) - self.shares[category]
        return Rule(
            category, pattern, english, float(self._channel[row]), guide, float(self._counts[row])
        )

    def _rows(self, low: str, high: str) -> slice:
        return slice(self._first[self._patterns.rank(low)], self._first[self._patterns.rank(high)])
