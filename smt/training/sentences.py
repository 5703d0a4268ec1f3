"""Many sentences as one flat array of numbers, the form in which NumPy can count them.

A span runs from its start to just before its end. Running totals answer a question about millions
of spans at once.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from smt.arrays import Flags, Floats, Hashes, Ints, offsets, ranges

_BASE = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class Sentences:
    """Sentence `n` is `ids[starts[n]:starts[n + 1]]`, and an id indexes `vocabulary`."""

    ids: Ints
    starts: Ints
    vocabulary: list[Any]  # strings, or English tokens

    @classmethod
    def of(cls, sentences: Iterable[Sequence[Hashable]]) -> Sentences:
        rows = list(sentences)
        index = {word: n for n, word in enumerate(dict.fromkeys(chain.from_iterable(rows)))}
        ids = np.fromiter(map(index.__getitem__, chain.from_iterable(rows)), np.int32)
        return cls(ids, offsets(np.fromiter(map(len, rows), np.int64)), list(index))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def sentence_of(self) -> Ints:
        """For each token, the number of its sentence."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def where(self, test: Callable[[str], bool]) -> Flags:
        """For each token, whether its word passes `test`."""
        return np.fromiter(map(test, self.vocabulary), bool, len(self.vocabulary))[self.ids]

    def renamed(self, rename: Callable[[Any], str]) -> Sentences:
        """The same sentences with every word replaced, for instance by its lemma."""
        names = Sentences.of([[rename(word) for word in self.vocabulary]])
        return Sentences(names.ids[self.ids], self.starts, names.vocabulary)

    def extended(self, sentences: Iterable[Sequence[str]]) -> Sentences:
        """These sentences, and then some more."""
        more = Sentences.of([self.vocabulary, *sentences])  # so that old words keep their ids
        skip = len(self.vocabulary)
        starts = np.append(self.starts, more.starts[2:] - skip + len(self.ids))
        return Sentences(np.append(self.ids, more.ids[skip:]), starts, more.vocabulary)

    def split(self, split: Callable[[str], Sequence[str]]) -> tuple[Sentences, Ints]:
        """The same sentences with every word cut up, and where each old token now begins."""
        parts = Sentences.of(map(split, self.vocabulary))
        sizes = parts.lengths[self.ids]
        begins = offsets(sizes)
        ids = parts.ids[ranges(parts.starts[self.ids], sizes)]
        return Sentences(ids, begins[self.starts], parts.vocabulary), begins


def sums(values: Floats | Ints | Flags, starts: Ints, ends: Ints) -> Floats:
    """The sum over each span, given a value for each token."""
    totals = np.concatenate(([0], np.cumsum(values)))
    return totals[ends] - totals[starts]


def hashes(text: Sentences, starts: Ints, ends: Ints) -> Hashes:
    """A polynomial hash of each span, so that equal phrases are counted without being spelt."""
    codes = np.random.default_rng(0).integers(1, 2**64, len(text.vocabulary), np.uint64)
    powers, inverses = (
        np.cumprod(np.full(len(text.ids), factor, np.uint64))
        for factor in (_BASE, pow(_BASE, -1, 2**64))
    )
    totals = np.concatenate((np.zeros(1, np.uint64), np.cumsum(codes[text.ids] * powers)))
    return ((totals[ends] - totals[starts]) * inverses[starts]).astype(np.uint64, copy=False)


def spell(text: Sentences, starts: Ints, ends: Ints, gap: str) -> Iterator[str]:
    """Each span's words, with `gap` between them."""
    words = [word + gap for word in text.vocabulary]
    whole = "".join(np.array(words, object)[text.ids])
    at = offsets(np.array(list(map(len, words)))[text.ids])
    for start, end in zip(at[starts].data, (at[ends] - len(gap)).data, strict=True):
        yield whole[start:end]
