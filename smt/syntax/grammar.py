"""The parser's first pass: a treebank grammar with no words in its rules (Charniak 1996).

Inside and outside probabilities (Baker 1979) give each rule's chance of being used at each place:

    P(A -> B C over i..k..j) = outside(A, i, j) P(A -> B C) inside(B, i, k) inside(C, k, j) / P(all)

Only the likely ones go on to the second pass, which knows the words but is far slower.

Every rule has two children, or is a chain of only children. Each span has one of each, the chain
on top, and a chain may be empty. `smt.training.syntax.parser` reads the rules off the treebank.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Floats, Ints
from smt.model.strings import unpack

START = 0  # the symbol of a whole sentence
UNFINISHED = "@"  # marks a phrase that is to have more children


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
        total = float(chart.top[len(words), 0, START])
        if not total:
            return 0.0, []
        chart.outside[len(words), 0, START] = 1 / total
        widths = range(len(words), 0, -1)
        return total, [use for width in widths for use in chart.fill_outside(width, least)]


class _Chart:
    """Arrays are [width, start, symbol]. All the spans of one width are filled at once."""

    def __init__(self, grammar: Grammar, words: Floats) -> None:
        self.grammar, self.length = grammar, len(words)
        shape = (len(words) + 1, len(words), grammar.size)
        self.bottom, self.top, self.outside = np.zeros(shape), np.zeros(shape), np.zeros(shape)
        self.bottom[1][:, grammar.tags] = words
        self.found = np.zeros(grammar.size, bool)
        self.usable: dict[int, Ints] = {}  # by width, the pairs whose children both exist

    def fill_inside(self, width: int) -> None:
        pairs, chains, spans = self.grammar.pairs, self.grammar.chains, self.length - width + 1
        if width > 1:
            usable = np.flatnonzero(self.found[pairs.symbols[1]] & self.found[pairs.symbols[2]])
            parent, left, right = pairs.symbols[:, usable]
            lefts, rights = (self.top[places] for places in self._splits(width))
            made = np.einsum("ksr,ksr->sr", lefts[..., left], rights[..., right])
            self.usable[width] = usable[made.any(axis=0)]
            self.bottom[width, :spans] = self._gather(made * pairs.chances[usable], parent)
        parent, child = chains.symbols
        made = self.bottom[width, :spans][:, child] * chains.chances
        self.top[width, :spans] = self._gather(made, parent)
        self.found |= self.top[width].any(axis=0)

    def fill_outside(self, width: int, least: float) -> Iterator[Use]:
        grammar, spans = self.grammar, self.length - width + 1
        pairs, chains = grammar.pairs, grammar.chains
        parent, child = chains.symbols
        above = self.outside[width, :spans][:, parent] * chains.chances
        chances = above * self.bottom[width, :spans][:, child]
        for start, rule in np.argwhere(chances > least).tolist():
            yield Use(
                grammar.steps[chains.steps[rule]], start, None, start + width, chances[start, rule]
            )
        if width == 1:
            return
        outside = self._gather(above, child)
        # What is hopeless here is hopeless for its children too.
        hopeful = (outside * self.bottom[width, :spans]).max(axis=0) > least / 100
        usable = self.usable[width][hopeful[pairs.symbols[0, self.usable[width]]]]
        parent, left, right = pairs.symbols[:, usable]
        above = outside[:, parent] * pairs.chances[usable]
        on_left, on_right = self._splits(width)
        lefts, rights = self.top[on_left][..., left], self.top[on_right][..., right]
        self.outside[on_left] += self._gather(above * rights, left)
        self.outside[on_right] += self._gather(above * lefts, right)
        chances = above * lefts * rights
        for split, start, rule in np.argwhere(chances > least).tolist():
            step = grammar.steps[pairs.steps[usable[rule]]]
            yield Use(step, start, start + split + 1, start + width, chances[split, start, rule])

    def _splits(self, width: int) -> tuple[tuple[Ints, Ints], tuple[Ints, Ints]]:
        """[split, span]: the width and start of the left child, and of the right."""
        sizes, starts = np.arange(1, width)[:, None], np.arange(self.length - width + 1)
        return (sizes, starts), (width - sizes, starts + sizes)

    def _gather(self, values: Floats, symbols: Ints) -> Floats:
        """Sum [..., rule] into [..., symbol]."""
        size, rows = self.grammar.size, int(np.prod(values.shape[:-1]))
        slots = np.arange(rows)[:, None] * size + symbols
        sums = np.bincount(slots.ravel(), values.ravel(), rows * size).astype(float, copy=False)
        return sums.reshape(*values.shape[:-1], size)
