"""A translation table: for an English word or phrase s, its Chinese translations t.

The word table, the phrase table and the dictionary all have this shape.
"""

from functools import lru_cache
from typing import NamedTuple

from smt.arrays import Arrays, offsets
from smt.model.strings import Strings


class Entry(NamedTuple):
    """One translation. Probabilities are natural logarithms."""

    chinese: str
    count: float  # how often s and t were linked, each source at its weight
    english_count: float  # how often s was seen
    forward: float  # P(t|s)
    backward: float  # P(s|t)
    extra: tuple[float, ...]  # columns that only some tables have


class Table:
    def __init__(self, arrays: Arrays) -> None:
        self._english = Strings(arrays["english"])
        self._english_counts = arrays["english_counts"]
        self._first_row = offsets(arrays["sizes"]).data
        self._chinese = Strings(arrays["chinese"])
        self._counts = arrays["counts"]
        self._columns = arrays["columns"]
        self.lookup = lru_cache(maxsize=20_000)(self._lookup)

    def __len__(self) -> int:
        """The number of entries."""
        return len(self._counts)

    def _lookup(self, english: str) -> tuple[Entry, ...]:
        """The translations of lower-case, space-separated English, likeliest first."""
        index = self._english.find(english)
        if index is None:
            return ()
        first, last = self._first_row[index], self._first_row[index + 1]
        english_count = float(self._english_counts[index])
        return tuple(
            Entry(chinese, count, english_count, columns[0], columns[1], tuple(columns[2:]))
            for chinese, count, columns in zip(
                self._chinese.between(first, last),
                self._counts[first:last].tolist(),
                self._columns[:, first:last].T.tolist(),
                strict=True,
            )
        )
