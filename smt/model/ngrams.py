"""A back-off n-gram language model, over words or over characters.

    P(w | context) = the stored probability, if `context w` was seen
                   = backoff(context) * P(w | context without its first symbol), if not

The n-grams form a tree in flat arrays, shorter ones first, with each node's children side by
side in symbol order. A node stands for a context, so a caller's whole state is one integer.
`smt.training.kneser_ney` estimates the numbers.
"""

import math
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from smt.arrays import Arrays, Floats, offsets
from smt.model.strings import unpack
from smt.text.characters import ngram_symbol

UNKNOWN, START, END = "<unknown>", "<s>", "</s>"
NO_CONTEXT = 0


class NgramModel:
    """Probabilities are natural logarithms, unless a method's name says `probability`."""

    def __init__(self, arrays: Arrays) -> None:
        self.vocabulary = unpack(arrays["vocabulary"])
        self._ids = {symbol: index for index, symbol in enumerate(self.vocabulary)}
        children, symbols = arrays["children"], arrays["symbols"]
        sizes = {len(arrays[name]) for name in arrays if name != "vocabulary"}
        if sizes != {children.sum() + 1} or not children[0] == len(self.vocabulary) > symbols.max():
            raise ValueError("the arrays of an n-gram model do not agree")
        self._first_child = _quick("i", offsets(children) + 1)
        self._symbol = _quick("H" if len(self.vocabulary) <= 2**16 else "i", symbols)
        shorter = _suffix_links(arrays, len(self.vocabulary))
        # A context that nothing follows cannot matter. Forgetting it lets drafts share a state.
        while len(idle := np.flatnonzero(children[shorter] == 0)):
            shorter[idle] = shorter[shorter[idle]]
        self._shorter = _quick("i", shorter)
        self._log_probability = _quick("f", arrays["log_probabilities"])
        self._backoff = _quick("f", arrays["backoffs"])
        self._counts = arrays.get("counts", np.broadcast_to(0.0, len(symbols)))
        self.start: Any = self.score(NO_CONTEXT, self.encode([START]))[1]
        self.end = self.encode([END])

    def __len__(self) -> int:
        """The number of n-grams."""
        return len(self._symbol) - 1

    def encode(self, units: Sequence[str]) -> tuple[Any, ...]:
        """The symbols of words or characters. The unknown symbol is number 0."""
        find = self._ids.get
        symbols = tuple(map(find, units))
        if all(symbols):
            return symbols
        return tuple([find(unit) or find(ngram_symbol(unit), 0) for unit in units])

    def score(self, context: int, symbols: Iterable[int]) -> tuple[float, int]:
        """log P(symbols | context), and the context that they leave."""
        first_child, symbol_of, shorter = self._first_child, self._symbol, self._shorter
        total = 0.0
        for symbol in symbols:
            while context:
                last = first_child[context + 1]
                node = bisect_left(symbol_of, symbol, first_child[context], last)
                if node < last and symbol_of[node] == symbol:
                    break
                total += self._backoff[context]
                context = shorter[context]
            else:
                node = symbol + 1
            total += self._log_probability[node]
            context = node if first_child[node] != first_child[node + 1] else shorter[node]
        return total, context

    def joint_probability(self, words: Sequence[str]) -> float:
        """P(a, b, c) = P(a) P(b|a) P(c|a b): the chance of meeting these words in a row."""
        (first, *rest), count = self.encode(words), self._counts.item
        share = (count(first + 1) + 1) / (count(NO_CONTEXT) + len(self.vocabulary))
        context = self.score(NO_CONTEXT, [first])[1]
        return float(share) * math.exp(self.score(context, rest)[0])

    def followers(self, words: Sequence[str], most: int) -> list[tuple[str, float]]:
        """The commonest symbols seen straight after exactly these, with their counts."""
        node = self._node(words)
        if node is None:
            return []
        first, last = self._first_child[node], self._first_child[node + 1]
        commonest = first + np.argsort(-self._counts[first:last], kind="stable")[:most]
        return [(self.vocabulary[self._symbol[n]], float(self._counts[n])) for n in commonest]

    def count(self, words: Sequence[str]) -> float | None:
        """How often this n-gram was seen: 0 if counts were not kept, None if it is not stored."""
        node = self._node(words)
        return None if node is None else float(self._counts[node])

    def next_probabilities(self, words: Sequence[str]) -> Floats:
        """The probability of every symbol of the vocabulary after these."""
        symbols, logs = np.asarray(self._symbol), np.asarray(self._log_probability)
        chances = np.zeros(len(self.vocabulary))
        for start in reversed(range(len(words) + 1)):  # from no context to the longest
            if (node := self._node(words[start:])) is not None:
                seen = slice(self._first_child[node], self._first_child[node + 1])
                chances *= math.exp(self._backoff[node])
                chances[symbols[seen]] = np.exp(logs[seen])
        return chances

    def _node(self, words: Sequence[str]) -> int | None:
        node = NO_CONTEXT
        for symbol in self.encode(words):
            last = self._first_child[node + 1]
            node = bisect_left(self._symbol, symbol, self._first_child[node], last)
            if node == last or self._symbol[node] != symbol:
                return None
        return node


def _quick(kind: str, numbers: np.ndarray) -> Any:
    """Python's own array, whose items are much quicker to read one at a time than NumPy's."""
    return array(kind, numbers.astype(kind).tobytes())


def _suffix_links(arrays: Arrays, vocabulary_size: int) -> np.ndarray:
    """For each n-gram, the node of the same n-gram without its first symbol."""
    children, symbols = arrays["children"], arrays["symbols"]
    first_child = offsets(children) + 1
    levels = [0, 1]  # where the n-grams of each length begin
    while levels[-1] < len(symbols):
        levels.append(int(first_child[levels[-1]]))
        if levels[-1] <= levels[-2] or len(levels) > 12:
            raise ValueError("the n-grams do not form a tree")
    shorter = np.zeros(len(symbols), np.int32)
    keys = np.arange(vocabulary_size)
    for above, (first, last) in zip(levels[1:], pairwise(levels[2:]), strict=False):
        parents = np.repeat(np.arange(above, first), children[above:first])
        wanted = shorter[parents].astype(np.int64) * vocabulary_size + symbols[first:last]
        shorter[first:last] = above + np.searchsorted(keys[:-1], wanted)
        keys = parents * vocabulary_size + symbols[first:last]
    return shorter
