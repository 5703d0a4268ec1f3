"""The translation options of one sentence: all that a search may build its drafts from.

Each option is valued here, once, by the features that need no neighbours.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import repeat
from math import exp
from operator import itemgetter

import numpy as np

from smt.decoding.faithful import must_be_said
from smt.decoding.features import Feature, LeftToRightFeature, OptionFeature
from smt.decoding.phrasebook import (
    FLOOR,
    completed,
    empty_entry,
    phrase_entries,
    usage_entry,
    word_entries,
)
from smt.decoding.source import Source, Span
from smt.model.model import Model
from smt.model.table import LONGEST_PHRASE, Entry, Origin
from smt.result import Draft, TranslationOption
from smt.text.characters import characters
from smt.text.english import Token

TABLE_LIMIT = 6  # the most options that a span offers
THRESHOLD = 6.0  # nor does it offer one whose estimate is this far below the best's


class Options:
    """Word for word: each token offers all that the word table has for it."""

    def __init__(
        self, source: Source, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        self.source, self.tokens = source, source.tokens
        self._features = [feature for feature in features if isinstance(feature, OptionFeature)]
        self._weights = np.array([weights[feature.name] for feature in self._features])
        self._others: dict[tuple[int, int, Entry], TranslationOption] = {}
        self._made_here: dict[int, TranslationOption] = {}

    def of(self, start: int, end: int) -> Draft:
        """What a span offers, most promising first. Never the empty translation."""
        return self._offered.get((start, end), ())

    def ends(self, start: int) -> Sequence[int]:
        """Where the spans end that begin here and offer something, shortest first."""
        return (start + 1,)

    def every(self) -> Iterator[TranslationOption]:
        """Every translation that the tables have for any span, promising or not."""
        for options in self._offered.values():
            yield from options

    def greedy(self) -> Draft:
        """The likeliest translation of each word, in English order."""
        likeliest = [found[0] for found in map(self.source.model.cached(_words), self.tokens)]
        return self._made([(word, word + 1) for word in range(len(likeliest))], likeliest)

    def empty(self, word: int) -> TranslationOption | None:
        """The empty translation, if this word can mean nothing."""
        entry = self.source.model.cached(empty_entry)(self.tokens[word])
        return self.option(word, word + 1, entry) if entry else None

    def suggested(self, option: TranslationOption, before: str) -> TranslationOption | None:
        """`option`'s span, as the commonest follower of the Chinese that stands `before` it."""
        start, end = option.start, option.end
        if option.origin is Origin.UNKNOWN or any(map(must_be_said, self.tokens[start:end])):
            return None
        entry = self.source.model.cached(usage_entry)(before)
        if entry is None:
            return None
        for listed in self.of(start, end):
            if listed.target == entry.chinese:
                return listed
        return self.option(start, end, entry)

    def make(self, start: int, end: int, chinese: str) -> TranslationOption:
        """Any Chinese, or none, for a span. What the tables lack gets a tiny probability."""
        if not 0 <= start < end <= len(self.tokens):
            raise ValueError(f"the sentence has no span from {start} to {end}")
        nothing = self.empty(start) if end == start + 1 else None
        for known in filter(None, (*self.of(start, end), nothing)):
            if known.target == chinese:
                return known
        origin = Origin.PROPOSED if chinese else Origin.EMPTY
        return self.option(start, end, Entry(chinese, forward=FLOOR, backward=FLOOR, origin=origin))

    def has_made(self, option: TranslationOption) -> bool:
        """Whether this very option came from here, and so has the right values."""
        return id(option) in self._made_here

    def option(self, start: int, end: int, entry: Entry) -> TranslationOption:
        """Any entry as a translation of this span."""
        if (start, end, entry) not in self._others:
            (self._others[start, end, entry],) = self._made([(start, end)], [self._whole(entry)])
        return self._others[start, end, entry]

    @cached_property
    def _offered(self) -> dict[Span, Draft]:
        found = list(map(self.source.model.cached(_words), self.tokens))
        spans = [(word, word + 1) for word, entries in enumerate(found) for _ in entries]
        offered: dict[Span, Draft] = {}
        for option in self._made(spans, [entry for entries in found for entry in entries]):
            offered[option[:2]] = (*offered.get(option[:2], ()), option)
        return offered

    def _whole(self, entry: Entry) -> Entry:
        return _measured(entry)

    def _made(self, spans: Sequence[Span], entries: Sequence[Entry]) -> Draft:
        return self._built(spans, entries, self._values(spans, entries))

    def _values(self, spans: Sequence[Span], entries: Sequence[Entry]) -> np.ndarray:
        """[entry, feature]"""
        values = np.empty((len(self._features), len(entries)))
        for row, feature in zip(values, self._features, strict=True):
            found = feature.values(self.source, spans, entries)
            row[:] = found if isinstance(found, np.ndarray) else np.fromiter(found, float)
        return values.T

    def _built(self, spans: Sequence[Span], entries: Sequence[Entry], values: np.ndarray) -> Draft:
        texts = {span: self.source.text(*span) for span in set(spans)}
        scores = (values * self._weights).sum(axis=1).tolist()
        rows = zip(spans, entries, values.tolist(), scores, strict=True)
        made = [option_of(span, texts[span], entry, tuple(row), n) for span, entry, row, n in rows]
        self._made_here.update(zip(map(id, made), made, strict=True))
        return tuple(made)


class PhraseOptions(Options):
    """Each span of up to five tokens offers its few most promising phrases."""

    def __init__(
        self, source: Source, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        super().__init__(source, features, weights)
        tokens, look_up = source.tokens, source.model.cached(phrase_entries)
        self._ends: list[list[int]] = [[] for _ in tokens]
        self._spans: list[Span] = []
        self._entries: list[Entry] = []
        self._rows: dict[Span, range] = {}  # each span's part of those two lists
        for start in range(len(tokens)):
            for end in range(start + 1, min(len(tokens), start + LONGEST_PHRASE) + 1):
                if found := look_up(tokens[start:end]):
                    self._ends[start].append(end)
                    self._rows[start, end] = self._add((start, end), found)
        empties = enumerate(map(source.model.cached(empty_entry), tokens))
        empty_rows = [self._add((word, word + 1), [entry])[0] for word, entry in empties if entry]
        self._all_values = self._values(self._spans, self._entries)

        estimates = self._all_values @ self._weights
        for feature in features:
            if isinstance(feature, LeftToRightFeature) and feature.estimate:
                guesses = np.fromiter(map(feature.estimate, self._entries), float)
                estimates += weights[feature.name] * guesses
        self._estimates: list[float] = estimates.tolist()

        best = {span: self._best_rows(rows) for span, rows in self._rows.items()}
        self._best_estimate = {span: self._estimates[rows[0]] for span, rows in best.items()}
        self._options: dict[int, TranslationOption] = {}
        self._build([*empty_rows, *(row for rows in best.values() for row in rows)])
        option_at = self._options.__getitem__
        self._offered = {span: tuple(map(option_at, rows)) for span, rows in best.items()}
        self._empties = {option.start: option for option in map(option_at, empty_rows)}
        self._covers: dict[Span, tuple[float, Draft]] = {}

    def ends(self, start: int) -> Sequence[int]:
        return self._ends[start]

    def every(self) -> Iterator[TranslationOption]:
        return iter(self._build([row for rows in self._rows.values() for row in rows]))

    def greedy(self) -> Draft:
        likeliest = map(self.source.model.cached(word_entries), self.tokens)
        rows = (self._row(at, at + 1, found[0].chinese) for at, found in enumerate(likeliest))
        return self._build([row for row in rows if row is not None])

    def empty(self, word: int) -> TranslationOption | None:
        return self._empties.get(word)

    def option(self, start: int, end: int, entry: Entry) -> TranslationOption:
        row = self._row(start, end, entry.chinese)
        return super().option(start, end, entry) if row is None else self._build([row])[0]

    def cover(self, start: int, end: int) -> tuple[float, Draft]:
        """A span's future cost, and the options behind it: its best cut into phrases, each
        judged without its neighbours."""
        if start >= end:
            return 0.0, ()
        if (start, end) not in self._covers:
            cuts = []
            for cut in self._ends[start]:
                if cut <= end:
                    rest, options = self.cover(cut, end)
                    first = self._offered[start, cut][0]
                    cuts.append((self._best_estimate[start, cut] + rest, (first, *options)))
            self._covers[start, end] = max(cuts, key=itemgetter(0))
        return self._covers[start, end]

    def _whole(self, entry: Entry) -> Entry:
        return completed(self.source.model, entry)

    def _add(self, span: Span, entries: Sequence[Entry]) -> range:
        self._spans += repeat(span, len(entries))
        self._entries += entries
        return range(len(self._entries) - len(entries), len(self._entries))

    def _best_rows(self, rows: range) -> list[int]:
        estimates = self._estimates
        best = sorted(rows, key=estimates.__getitem__, reverse=True)[:TABLE_LIMIT]
        least = estimates[best[0]] - THRESHOLD
        return [row for row in best if estimates[row] >= least]

    def _row(self, start: int, end: int, chinese: str) -> int | None:
        for row in self._rows.get((start, end), ()):
            if self._entries[row].chinese == chinese:
                return row
        return None

    def _build(self, rows: list[int]) -> Draft:
        """Most entries are never offered, so an option is made only when it is asked for."""
        if new := [row for row in rows if row not in self._options]:
            spans, entries = [self._spans[row] for row in new], [self._entries[row] for row in new]
            built = self._built(spans, entries, self._all_values[new])
            self._options.update(zip(new, built, strict=True))
        return tuple(map(self._options.__getitem__, rows))


def option_of(
    span: Span, source: str, entry: Entry, values: tuple[float, ...] = (), score: float = 0.0
) -> TranslationOption:
    """A table's entry, placed in a sentence."""
    chinese, count, english_count, forward, _, reordering, origin = entry[:7]
    counts = exp(forward), count, english_count
    return TranslationOption(*span, chinese, origin, source, *counts, reordering, values, score)


def _words(model: Model, token: Token) -> list[Entry]:
    return list(map(_measured, model.cached(word_entries)(token)))


def _measured(entry: Entry) -> Entry:
    return Entry(*entry[:7], length=len(characters(entry.chinese)))
