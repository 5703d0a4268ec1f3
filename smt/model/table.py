"""A translation table: for an English word or phrase s, its Chinese translations t.

The word table, the phrase table and the dictionary all have this shape.
"""

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from smt.arrays import Arrays, Flags, Floats, offsets
from smt.model.strings import Strings

LONGEST_PHRASE = 5  # English words
LONGEST_SENSE = 3  # in the dictionary, where anything longer is an explanation
ALONE_UNIT = -1 / 32  # `alone` is stored as a whole number of these


class Origin(StrEnum):
    """Where a translation came from."""

    TABLE = "table"  # training saw it beside this English
    LEMMA = "lemma"  # training saw it beside another form of this word
    DICTIONARY = "dictionary"
    EMPTY = "empty"  # the word is translated to nothing
    USAGE = "usage"  # it often follows the Chinese word before it
    UNKNOWN = "unknown"  # the English is copied as typed
    RULE = "rule"  # a date, an amount or a title, written by rule
    TAUGHT = "taught"  # training was given it as a term
    INSERTED = "inserted"  # it was added, for no English word
    PROPOSED = "proposed"  # a user's own move wrote it
    NETWORK = "network"  # the neural network wrote it


class Entry(NamedTuple):
    """One translation, whatever sentence it stands in. Probabilities are natural logarithms."""

    chinese: str
    count: float = 0  # type: ignore[assignment]  # how often s and t were aligned, by weight
    english_count: float = 0  # how often s was seen
    forward: float = 0.0  # P(t|s)
    backward: float = 0.0  # P(s|t)
    # Lexicalised reordering: P(monotone), P(swap) and P(discontinuous), with the phrase before
    # and then with the phrase after.
    reordering: tuple[float, ...] = ()
    origin: Origin = Origin.TABLE
    # Training works these out for a phrase table. `smt.decoding.phrasebook` does for the rest.
    length: int = 0  # in characters
    alone: float = 0.0  # P(t) by the character language model, with no context
    listed: bool = False  # whether the dictionary confirms it
    borrowed: bool = False  # whether the tree channel took it from another method's table


_ORIGINS = list(Origin)
_ORIGIN_NUMBERS = {origin: number for number, origin in enumerate(Origin)}
_EACH_ORIGIN = np.arange(len(Origin), dtype=float)[:, None]
USUAL_REORDERING = tuple(map(math.log, (0.7, 0.1, 0.2) * 2))  # where the phrase table has none


class Entries:
    """Many entries, a field to an array, so that a feature can value them all at once."""

    __slots__ = ("_are", "chinese", "numbers")
    FIELDS = 15

    def __init__(self, chinese: list[str], numbers: Floats) -> None:
        self.chinese, self.numbers = chinese, numbers  # [field, entry]
        self._are: Flags | None = None

    forward = property(lambda self: self.numbers[0])
    backward = property(lambda self: self.numbers[1])
    length = property(lambda self: self.numbers[8])
    alone = property(lambda self: self.numbers[9] * ALONE_UNIT)
    listed = property(lambda self: self.numbers[10])
    count = property(lambda self: self.numbers[11])
    borrowed = property(lambda self: self.numbers[13])

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Entries:
        rows = [
            (
                *(e.forward, e.backward, *(e.reordering or USUAL_REORDERING), e.length),
                *(
                    e.alone / ALONE_UNIT,
                    e.listed,
                    e.count,
                    e.english_count,
                    e.borrowed,
                    _ORIGIN_NUMBERS[e.origin],
                ),
            )
            for e in entries
        ]
        numbers = np.array(rows, float).reshape(-1, cls.FIELDS).T
        return cls([entry.chinese for entry in entries], numbers)

    @classmethod
    def joined(cls, parts: Sequence[Entries]) -> Entries:
        chinese = list(chain.from_iterable([part.chinese for part in parts]))
        return cls(chinese, np.concatenate([part.numbers for part in parts], axis=1))

    def __len__(self) -> int:
        return len(self.chinese)

    def at(self, rows: list[int]) -> Entries:
        return Entries(list(map(self.chinese.__getitem__, rows)), self.numbers.take(rows, axis=1))

    def for_options(self) -> tuple[Iterable[Any], ...]:
        """Each entry's forward, reordering, count, English count and origin, as Python's types."""
        fields = self.numbers.tolist()
        origins = map(_ORIGINS.__getitem__, map(int, fields[14]))
        return fields[0], zip(*fields[2:8], strict=True), fields[11], fields[12], origins

    def are(self, origin: Origin) -> Flags:
        if self._are is None:
            self._are = self.numbers[14] == _EACH_ORIGIN
        found: Flags = self._are[_ORIGIN_NUMBERS[origin]]
        return found


class Table:
    is_ready = False  # whether training has filtered the entries and filled in all their fields

    def __init__(self, arrays: Arrays) -> None:
        self._english = Strings(arrays["english"])
        self._english_counts = arrays["english_counts"].astype(np.float32, copy=False).data
        self._first_row = offsets(arrays["sizes"]).astype(np.int32).data
        self._chinese = Strings(arrays["chinese"])
        self._counts = arrays["counts"]
        self._columns = arrays["columns"]
        self._ready: Any = arrays.get("ready")  # [length, alone and listed; entry]
        self.is_ready = self._ready is not None
        if not (
            len(self._english) == len(self._english_counts) == len(arrays["sizes"])
            and self._first_row[-1] == len(self._chinese) == len(self._counts)
            and self._columns.shape in ((2, len(self)), (8, len(self)))
            and (
                self._ready is None or (len(self._columns), *self._ready.shape) == (8, 3, len(self))
            )
        ):
            raise ValueError("the arrays of a table do not agree")
        # A new word is asked about several times in a row.
        self._entries = lru_cache(maxsize=64)(self._read)

    def __len__(self) -> int:
        """The number of entries."""
        return len(self._counts)

    def all_english(self) -> list[str]:
        return self._english.between(0, len(self._english))

    def lookup(self, english: str) -> tuple[Entry, ...]:
        """The translations of lower-case, space-separated English, likeliest first."""
        return self._entries(english)

    def _read(self, english: str) -> tuple[Entry, ...]:
        index = self._english.find(english)
        if index is None:
            return ()
        first, last = self._first_row[index], self._first_row[index + 1]
        forward, backward, *reordering = self._columns[:, first:last].tolist()
        fields = [
            self._chinese.between(first, last),
            self._counts[first:last].tolist(),
            repeat(float(self._english_counts[index])),
            forward,
            backward,
            zip(*reordering, strict=True) if reordering else repeat(()),
        ]
        if self._ready is not None:
            lengths, alone, listed = self._ready[:, first:last].tolist()
            fields += [repeat(Origin.TABLE), lengths, [n * ALONE_UNIT for n in alone], listed]
        return tuple(map(Entry, *fields, strict=False))

    def ready_entries(self, english: str, most: int) -> Entries | None:
        """`Entries.of(lookup(english)[:most])`, straight from the arrays of a ready table."""
        index = self._english.find(english)
        if index is None:
            return None
        first = self._first_row[index]
        rows = slice(first, min(first + most, self._first_row[index + 1]))
        if rows.stop == first:  # Training has filtered out all that it had.
            return None
        numbers = np.zeros((Entries.FIELDS, rows.stop - first))
        numbers[:8], numbers[8:11] = self._columns[:, rows], self._ready[:, rows]
        numbers[11] = self._counts[rows]
        numbers[12] = self._english_counts[index]
        return Entries(self._chinese.between(rows.start, rows.stop), numbers)
