"""The parser's first pass: a treebank grammar with no words in its rules (Charniak 1996).

Inside and outside probabilities (Baker 1979) give each rule's chance of being used at each place:

    P(A -> B C over i..k..j) = outside(A, i, j) P(A -> B C) inside(B, i, k) inside(C, k, j) / P(all)

Only the likely ones go on to the second pass, which knows the words but is far slower.

Every rule has two children, or is a chain of only children. Each span has one of each, the chain
on top, and a chain may be empty. `smt.training.syntax.parser` reads the rules off the treebank.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, starmap
from math import prod
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Floats, Ints
from smt.model.strings import unpack

START = 0  # the symbol of a whole sentence
UNFINISHED = "@"  # marks a phrase that is to have more children
_FEW_CELLS = 24  # for so few, one call of NumPy costs less than three smaller ones


class Use(NamedTuple):
    """A rule at a place. A chain has no `middle`."""

    step: str  # what the rule builds
    start: int
    middle: int | None
    end: int
    chance: float


class Rules(NamedTuple):
    symbols: Ints  # [parent or child, rule]
    chances: Floats
    steps: Ints


class Grammar:
    def __init__(self, arrays: Arrays) -> None:
        self.steps = unpack(arrays["steps"])
        self.pairs, self.chains = (
            Rules(arrays[kind].astype(np.intp), arrays[f"{kind}_chances"], arrays[f"{kind}_steps"])
            for kind in ("pairs", "chains")
        )
        self.size = max(rules.symbols.max() for rules in (self.pairs, self.chains)) + 1
        self.tags = arrays["tags"]  # the symbol of each of the tagger's tags
        self.tag_shares = arrays["tag_shares"]
        self._check()

    def _check(self) -> None:
        lengths = np.array([len(step.split()) for step in self.steps])
        rules_fit = all(
            symbols.shape == (width, len(steps))
            and chances.shape == steps.shape == (len(steps),)
            and 0 <= min(symbols.min(), steps.min(), chances.min()) <= chances.max() < 1.01
            and lengths[steps].min() >= least
            for (symbols, chances, steps), width, least in ((self.pairs, 3, 4), (self.chains, 2, 1))
        )
        tags_fit = (
            self.tags.dtype.kind in "iu"
            and self.tags.shape == self.tag_shares.shape == (len(self.tags),)
            and 0 <= self.tags.min() <= self.tags.max() < self.size
            and self.tag_shares.min() > 0
        )
        named = self.pairs.symbols.size + self.chains.symbols.size
        if not (rules_fit and tags_fit and self.size <= named):
            raise ValueError("the arrays of the grammar do not agree")

    def likely(self, words: Floats, least: float) -> tuple[float, list[Use]]:
        """P(sentence), and the uses likelier than `least`. `words[place, tag]` is P(word | tag)."""
        chart = _Chart(self, words)
        for width in range(1, len(words) + 1):
            chart.fill_inside(width)
        total = float(chart.top[START, -1])
        if not total:
            return 0.0, []
        chart.outside[START, -1] = 1 / total
        widths = range(len(words), 0, -1)
        return total, [use for width in widths for use in chart.fill_outside(width, least)]


class _Splits(NamedTuple):
    """Some ways to cut all the spans of one width in two, and the pairs that could join them."""

    sizes: range  # of the left child
    on_left: Ints  # [split, span]: the left child's cell
    on_right: Ints
    usable: Ints


class _Chart:
    """Arrays are [symbol, cell]. All the spans of one width are filled at once."""

    def __init__(self, grammar: Grammar, words: Floats) -> None:
        self.grammar, self.length = grammar, len(words)
        # The cells run by width, and within a width by start.
        self._first_cell = np.cumsum([0, 0, *range(len(words), 0, -1)])
        shape = (grammar.size, self._first_cell[-1])
        self.bottom, self.top, self.outside = np.zeros(shape), np.zeros(shape), np.zeros(shape)
        self.bottom[grammar.tags, self._cells(1)] = words.T
        self._found = np.zeros((len(words) + 1, grammar.size), bool)  # [width, symbol]
        self._used: dict[int, list[_Splits]] = defaultdict(list)  # by width

    def fill_inside(self, width: int) -> None:
        pairs, chains, cells = self.grammar.pairs, self.grammar.chains, self._cells(width)
        for splits in self._splits(width):
            parent, left, right = pairs.symbols[:, splits.usable]
            lefts, rights = self._tops(left, splits.on_left), self._tops(right, splits.on_right)
            made = np.einsum("rks,rks->rs", lefts, rights)
            self._used[width].append(splits._replace(usable=splits.usable[made.any(axis=1)]))
            self.bottom[:, cells] += self._gather(made * pairs.chances[splits.usable, None], parent)
        parent, child = chains.symbols
        made = self.bottom[child, cells] * chains.chances[:, None]
        self.top[:, cells] = top = self._gather(made, parent)
        self._found[width] = top.any(axis=1)

    def fill_outside(self, width: int, least: float) -> Iterator[Use]:
        grammar, cells = self.grammar, self._cells(width)
        pairs, chains = grammar.pairs, grammar.chains
        parent, child = chains.symbols
        above = self.outside[parent, cells] * chains.chances[:, None]
        chances = above * self.bottom[child, cells]
        for start, rule in np.argwhere(least < chances.T).tolist():
            step = grammar.steps[chains.steps[rule]]
            yield Use(step, start, None, start + width, chances[rule, start])
        outside = self._gather(above, child)
        # What is hopeless here is hopeless for its children too.
        hopeful = (outside * self.bottom[:, cells]).max(axis=1) > least / 100
        for sizes, on_left, on_right, usable in self._used[width]:
            usable = usable[hopeful[pairs.symbols[0, usable]]]
            parent, left, right = pairs.symbols[:, usable]
            above = (outside[parent] * pairs.chances[usable, None])[:, None]
            lefts, rights = self._tops(left, on_left), self._tops(right, on_right)
            around_left = above * rights
            self._add_outside(left, on_left, around_left)
            self._add_outside(right, on_right, above * lefts)
            chances = around_left * lefts
            for split, start, rule in np.argwhere((chances > least).transpose(1, 2, 0)).tolist():
                step = grammar.steps[pairs.steps[usable[rule]]]
                middle = start + sizes[split]
                yield Use(step, start, middle, start + width, chances[rule, split, start])

    def _cells(self, width: int) -> slice:
        return slice(self._first_cell[width], self._first_cell[width + 1])

    def _splits(self, width: int) -> Iterator[_Splits]:
        """Most rules need a child of one word, so the first and last splits are taken apart."""
        _, left, right = self.grammar.pairs.symbols
        starts = np.arange(self.length - width + 1)
        cuts = {1, 2, width - 1, width} if width * len(starts) > _FEW_CELLS else {1, width}
        for sizes in starmap(range, pairwise(sorted(cuts) if width > 1 else ())):
            size = np.array(sizes)
            lefts, rights = self._found[size].any(axis=0), self._found[width - size].any(axis=0)
            on_left = self._first_cell[size, None] + starts
            on_right = (self._first_cell[width - size] + size)[:, None] + starts
            yield _Splits(sizes, on_left, on_right, np.flatnonzero(lefts[left] & rights[right]))

    def _tops(self, symbols: Ints, cells: Ints) -> Floats:
        """[rule, split, span]"""
        distinct, places = self._distinct(symbols)
        return self.top.take(distinct[:, None, None] * self.top.shape[1] + cells).take(
            places, axis=0
        )

    def _add_outside(self, symbols: Ints, cells: Ints, values: Floats) -> None:
        distinct, places = self._distinct(symbols)
        self.outside[distinct[:, None, None], cells] += self._gather(values, places, len(distinct))

    def _distinct(self, symbols: Ints) -> tuple[Ints, Ints]:
        """As `np.unique` with its inverse, but with no sorting."""
        is_there = np.bincount(symbols) > 0
        return np.flatnonzero(is_there), is_there.cumsum()[symbols] - 1

    def _gather(self, values: Floats, symbols: Ints, size: int | None = None) -> Floats:
        """Sum [rule, ...] into [symbol, ...]."""
        size, columns = self.grammar.size if size is None else size, prod(values.shape[1:])
        slots = symbols[:, None] * columns + np.arange(columns)
        sums = np.bincount(slots.ravel(), values.ravel(), size * columns).astype(float, copy=False)
        return sums.reshape(size, *values.shape[1:])
