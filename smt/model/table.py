"""A translation table: for an English word or phrase s, its Chinese translations t.

The word table, the phrase table and the dictionary all have this shape.
"""

from typing import NamedTuple

from smt.arrays import Arrays, offsets
from smt.model.strings import Strings

LONGEST_PHRASE = 5  # English words
LONGEST_SENSE = 3  # in the dictionary, where anything longer is an explanation


class Entry(NamedTuple):
    """One translation. Probabilities are natural logarithms."""

    chinese: str
    count: float  # type: ignore[assignment]  # how often s and t were linked, by weight
    english_count: float  # how often s was seen
    forward: float  # P(t|s)
    backward: float  # P(s|t)
    # Of a phrase: P(in order), P(swapped), P(apart), with the piece before and then the one after.
    joins: tuple[float, ...]


class Table:
    def __init__(self, arrays: Arrays) -> None:
        self._english = Strings(arrays["english"])
        self._english_counts = arrays["english_counts"]
        self._first_row = offsets(arrays["sizes"]).data
        self._chinese = Strings(arrays["chinese"])
        self._counts = arrays["counts"]
        self._columns = arrays["columns"]
        if not (
            len(self._english) == len(self._english_counts) == len(arrays["sizes"])
            and self._first_row[-1] == len(self._chinese) == len(self._counts)
            and self._columns.shape in ((2, len(self)), (8, len(self)))
        ):
            raise ValueError("the arrays of a table do not agree")

    def __len__(self) -> int:
        """The number of entries."""
        return len(self._counts)

    def lookup(self, english: str) -> tuple[Entry, ...]:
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
