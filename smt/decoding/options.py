"""The translation options of one sentence: all that a search may build its drafts from.

Each option is valued here, once, by the features that need no neighbours.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, islice, pairwise, repeat
from math import exp
from operator import add, itemgetter

import numpy as np

from smt.arrays import Floats
from smt.decoding.faithful import must_be_said
from smt.decoding.features import Feature, LeftToRightFeature, OptionFeature
from smt.decoding.phrasebook import (
    EVERY_ROW,
    FLOOR,
    completed,
    empty_entry,
    insertion_entries,
    likeliest_entry,
    phrase_arrays,
    usage_entry,
    word_entries,
)
from smt.decoding.source import Batch, Source, Span
from smt.model.model import Model
from smt.model.table import LONGEST_PHRASE, Entries, Entry, Origin
from smt.result import Draft, TranslationOption
from smt.text.characters import characters
from smt.text.english import Token

WORD_ROWS, PHRASE_ROWS = 10, 6  # how many of its likeliest translations a span considers
TABLE_LIMIT = 6  # the most options that a span offers
THRESHOLD = 6.0  # nor does it offer one whose estimate is this far below the best's
INSERTIONS = 6  # how many words are tried as insertions at one place


class Options:
    """Word for word: each token offers all that the word table has for it."""

    def __init__(
        self, source: Source, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        self.source, self.tokens = source, source.tokens
        self._features = [feature for feature in features if isinstance(feature, OptionFeature)]
        self._weights = np.array([weights[feature.name] for feature in self._features])
        self._estimators = [
            (feature.estimate, weights[feature.name])
            for feature in features
            if isinstance(feature, LeftToRightFeature) and feature.estimate
        ]
        self._others: dict[tuple[int, int, Entry], TranslationOption] = {}
        self._insertions: dict[str, TranslationOption] = {}
        self._made: dict[int, TranslationOption] = {}

    def of(self, start: int, end: int) -> Draft:
        """What a span offers, most promising first. Never the empty translation."""
        return self._offered.get((start, end), ())

    def ends(self, start: int) -> Sequence[int]:
        """Where the spans end that begin here and offer something, shortest first."""
        return (start + 1,)

    def every(self) -> Iterable[TranslationOption]:
        """Every translation that the tables have for any span, promising or not."""
        return chain.from_iterable(self._offered.values())

    def greedy(self) -> Draft:
        """The likeliest translation of each word, in English order."""
        return self._valued(_word_by_word(self.source, _likeliest_arrays))

    def empty(self, word: int) -> TranslationOption | None:
        """The empty translation, if this word can mean nothing."""
        return self._empties.get(word)

    def suggested(self, option: TranslationOption, before: str) -> TranslationOption | None:
        """`option`'s span, as the commonest follower of the Chinese that stands `before` it."""
        start, end = option.start, option.end
        if option.origin is Origin.UNKNOWN or any(map(must_be_said, self.tokens[start:end])):
            return None
        entry = self.source.model.cached(usage_entry)(before)
        return self.option(start, end, entry) if entry else None

    def with_insertions(self, option: TranslationOption, before: str) -> Draft:
        """`option` with a function word put in ahead of it: each that often follows `before`."""
        entries = self.source.model.cached(insertion_entries)(before)[:INSERTIONS]
        return self.inserting([entry.chinese for entry in entries], option)

    def inserting(self, words: Sequence[str], option: TranslationOption) -> Draft:
        """An inserted word joins the option after it, and adds its own values to that one's."""
        if option.inserted or not option.target or option.origin is Origin.USAGE:
            return ()
        words = [word for word in words if not option.target.startswith(word)]
        if not self._insertions.keys() >= set(words):  # They are few, so all are valued at once.
            entries = Entries.joined(
                list(map(self._as_arrays, self.source.model.insertions.values()))
            )
            made = self._valued(Batch([(option.start, option.end)], [len(entries)], entries))
            self._insertions = {word.target: word for word in made}
        joined = tuple(
            option._replace(
                target=word.target + option.target,
                inserted=word.target,
                values=tuple(map(add, word.values, option.values, strict=True)),
                score=word.score + option.score,
                estimate=word.estimate + option.estimate,
            )
            for word in map(self._insertions.__getitem__, words)
        )
        self._made.update(zip(map(id, joined), joined, strict=True))
        return joined

    def make(self, start: int, end: int, chinese: str) -> TranslationOption:
        """Any Chinese, or none, for a span. What the tables lack gets a tiny probability."""
        if not 0 <= start < end <= len(self.tokens):
            raise ValueError(f"the sentence has no span from {start} to {end}")
        if not chinese and end == start + 1 and (nothing := self.empty(start)):
            return nothing
        origin = Origin.PROPOSED if chinese else Origin.EMPTY
        return self.option(start, end, Entry(chinese, forward=FLOOR, backward=FLOOR, origin=origin))

    def option(self, start: int, end: int, entry: Entry) -> TranslationOption:
        """An entry as a translation of this span, unless the tables have one with its Chinese."""
        key = start, end, entry
        if key not in self._others:
            option = self._listed(start, end, entry.chinese)
            if option is None:
                batch = Batch([(start, end)], [1], self._as_arrays(entry))
                (option,) = self._valued(batch)
            self._others[key] = option
        return self._others[key]

    @cached_property
    def whole_drafts(self) -> tuple[Draft, ...]:
        """What other searches suggest: see `smt.decoding.redraft`."""
        return ()

    def has_made(self, option: TranslationOption) -> bool:
        """Whether this very option came from here, and so has the right values."""
        return id(option) in self._made

    @cached_property
    def _offered(self) -> dict[Span, Draft]:
        return {(word, word + 1): options for word, options in enumerate(self._word_table[1:])}

    @cached_property
    def _empties(self) -> dict[int, TranslationOption]:
        return {option.start: option for option in self._word_table[0]}

    @cached_property
    def _word_table(self) -> list[Draft]:
        """The empty translations, and then each word's others. Greedy never needs them."""
        words, empties = _word_by_word(self.source, _word_arrays), _empty_translations(self.source)
        batch = Batch(
            [*empties, *words.spans],
            [*repeat(1, len(empties)), *words.sizes],
            Entries.joined([*empties.values(), words.entries]),
        )
        return list(_grouped(self._valued(batch), [len(empties), *words.sizes]))

    def _listed(self, start: int, end: int, chinese: str) -> TranslationOption | None:
        return next((option for option in self.of(start, end) if option.target == chinese), None)

    def _as_arrays(self, entry: Entry) -> Entries:
        return self.source.model.cached(_with_lengths)(entry)

    def _valued(self, batch: Batch) -> Draft:
        values = valued(self.source, self._features, batch)
        return self._placed(batch.span_of_each, batch.entries, values)

    def _placed(self, spans: Sequence[Span], entries: Entries, values: Floats) -> Draft:
        values = values.reshape(len(self._features), len(entries))  # There may be no features.
        scores = self._weights @ values
        estimates = self._estimated(entries, scores).tolist()
        rows = zip(*values.tolist(), strict=True) if self._features else [()] * len(entries)
        options = placed(self.source, spans, entries, rows, scores.tolist(), estimates)
        self._made.update(zip(map(id, options), options, strict=True))
        return options

    def _estimated(self, entries: Entries, scores: Floats) -> Floats:
        for estimate, weight in self._estimators:
            scores = scores + weight * estimate(entries)
        return scores


class PhraseOptions(Options):
    """Each span of up to five tokens offers its few most promising phrases."""

    def __init__(
        self, source: Source, features: Sequence[Feature], weights: Mapping[str, float]
    ) -> None:
        super().__init__(source, features, weights)
        phrases, empties = _phrases(source, WORD_ROWS, PHRASE_ROWS), _empty_translations(source)
        parts = [*phrases.values(), *empties.values()]
        batch = Batch(
            [*phrases, *empties], [len(part.chinese) for part in parts], Entries.joined(parts)
        )
        self._spans, self._entries = batch.span_of_each, batch.entries
        self._values = valued(source, self._features, batch)
        bounds = pairwise(accumulate(batch.sizes, initial=0))
        self._rows = {span: range(*rows) for span, rows in zip(phrases, bounds, strict=False)}
        self._ends: list[list[int]] = [[] for _ in self.tokens]
        for start, end in phrases:
            self._ends[start].append(end)

        estimates = self._estimated(batch.entries, self._weights @ self._values).tolist()
        best = [_most_promising(rows, estimates) for rows in self._rows.values()]

        # Most entries are never offered, so an option is made only when it is asked for.
        self._options: dict[int, TranslationOption] = {}
        likeliest = map(source.model.cached(likeliest_entry), self.tokens)
        greedy = [self._row(at, at + 1, entry.chinese) for at, entry in enumerate(likeliest)]
        groups = [greedy, range(len(estimates) - len(empties), len(estimates)), *best]
        made = self._at(list(chain.from_iterable(groups)))
        self._greedy, dropped, *offered = _grouped(made, map(len, groups))
        self._empties = {option.start: option for option in dropped}
        self._offered = dict(zip(phrases, offered, strict=True))
        self._covers: dict[Span, tuple[float, Draft]] = {}

    def ends(self, start: int) -> Sequence[int]:
        return self._ends[start]

    def every(self) -> Iterable[TranslationOption]:
        return self._every

    @cached_property
    def _every(self) -> Draft:
        phrases = _phrases(self.source, EVERY_ROW, EVERY_ROW)
        parts = list(phrases.values())
        rest = self._valued(
            Batch(list(phrases), [len(part.chinese) for part in parts], Entries.joined(parts))
        )
        considered = self._at(list(chain.from_iterable(self._rows.values())))
        return tuple({option[:4]: option for option in rest + considered}.values())

    def greedy(self) -> Draft:
        return self._greedy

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
                    cuts.append((first.estimate + rest, (first, *options)))
            self._covers[start, end] = max(cuts, key=itemgetter(0))
        return self._covers[start, end]

    def _listed(self, start: int, end: int, chinese: str) -> TranslationOption | None:
        try:
            return self._at([self._row(start, end, chinese)])[0]
        except KeyError, ValueError:
            return None

    def _as_arrays(self, entry: Entry) -> Entries:
        return self.source.model.cached(_completed)(entry)

    def _row(self, start: int, end: int, chinese: str) -> int:
        rows = self._rows[start, end]
        return self._entries.chinese.index(chinese, rows.start, rows.stop)

    def _at(self, rows: list[int]) -> Draft:
        if new := list(set(rows).difference(self._options)):
            spans = list(map(self._spans.__getitem__, new))
            made = self._placed(spans, self._entries.at(new), self._values.take(new, axis=1))
            self._options.update(zip(new, made, strict=True))
        return tuple(map(self._options.__getitem__, rows))


def valued(source: Source, features: Sequence[OptionFeature], batch: Batch) -> Floats:
    """[feature, entry]"""
    return np.array([feature.values(source, batch) for feature in features], float)


def placed(
    source: Source,
    spans: Sequence[Span],
    entries: Entries,
    values: Iterable[tuple[float, ...]] = repeat(()),
    scores: Iterable[float] = repeat(0.0),
    estimates: Iterable[float] = repeat(0.0),
) -> Draft:
    """Entries as options, each at its span of the sentence."""
    texts = {span: source.text(*span) for span in set(spans)}
    forward, reordering, counts, english_counts, origins = entries.for_options()
    fields = zip(
        *zip(*spans, strict=True),
        entries.chinese,
        origins,
        map(texts.__getitem__, spans),
        map(exp, forward),
        counts,
        english_counts,
        reordering,
        values,
        scores,
        estimates,
        repeat(""),
        strict=False,
    )
    return tuple(map(tuple.__new__, repeat(TranslationOption), fields))


def _phrases(source: Source, word_rows: int, phrase_rows: int) -> dict[Span, Entries]:
    tokens, look_up, phrases = source.tokens, source.model.cached(phrase_arrays), {}
    for start in range(len(tokens)):
        for end in range(start + 1, min(len(tokens), start + LONGEST_PHRASE) + 1):
            found = look_up(tokens[start:end], word_rows if end == start + 1 else phrase_rows)
            if found is not None:
                phrases[start, end] = found
    return phrases


def _empty_translations(source: Source) -> dict[Span, Entries]:
    each = enumerate(map(source.model.cached(_empty_arrays), source.tokens))
    return {(word, word + 1): found for word, found in each if found is not None}


def _most_promising(rows: range, estimates: list[float]) -> list[int]:
    best = sorted(rows, key=estimates.__getitem__, reverse=True)[:TABLE_LIMIT]
    least = estimates[best[0]] - THRESHOLD
    while estimates[best[-1]] < least:
        best.pop()
    return best


def _word_by_word(source: Source, look_up: Callable[[Model, Token], Entries]) -> Batch:
    parts = list(map(source.model.cached(look_up), source.tokens))
    spans = [(word, word + 1) for word in range(len(parts))]
    return Batch(spans, [len(part.chinese) for part in parts], Entries.joined(parts))


def _grouped(options: Draft, sizes: Iterable[int]) -> Iterator[Draft]:
    rest = iter(options)
    return (tuple(islice(rest, size)) for size in sizes)


def _word_arrays(model: Model, token: Token) -> Entries:
    return _with_lengths(model, *model.cached(word_entries)(token))


def _likeliest_arrays(model: Model, token: Token) -> Entries:
    return _with_lengths(model, likeliest_entry(model, token))


def _empty_arrays(model: Model, token: Token) -> Entries | None:
    entry = empty_entry(model, token)
    return Entries.of([entry]) if entry else None


def _with_lengths(model: Model, *entries: Entry) -> Entries:
    """Enough for word-for-word scores, which need not load the character language model."""
    arrays = Entries.of(entries)
    arrays.length[:] = [len(characters(entry.chinese)) for entry in entries]
    return arrays


def _completed(model: Model, entry: Entry) -> Entries:
    return Entries.of([completed(model, entry)])
