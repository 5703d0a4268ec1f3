"""The score of `phrases` and `beam`, and the phrases on offer for one sentence."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from smt.decoding.log_linear import Link, LogLinearScorer
from smt.decoding.trace import Draft, Origin, Piece
from smt.decoding.vocabulary import FLOOR, Choice, word_choices
from smt.model.model import Model
from smt.model.ngrams import END, NO_CONTEXT
from smt.text.characters import NUMBER, characters, usage_symbol
from smt.text.english import Token

LONGEST_PHRASE = 6
MOST_OPTIONS = 10
OPTION_MARGIN = 7.0
_USUAL = tuple(map(math.log, (0.65, 0.1, 0.25) * 2))
_NEUTRAL = (0.0,) * 6

State = tuple[int, int, int, int, tuple[float, ...]]


class PhraseScorer(LogLinearScorer):
    names = (
        "forward", "backward", "lexical_forward", "lexical_backward", "lemma_forward", "rarity",
        "pieces", "length", "empty", "dropped", "from_lemma", "from_dictionary", "wording", "listed",
        "character_usage", "distance", "order", "before", "after", "swaps", "jumps",
    )  # fmt: skip

    def __init__(self, model: Model, tokens: Sequence[Token], weights: Mapping[str, float]) -> None:
        super().__init__(model, tokens, weights)
        self._usage = model.character_usage
        self._link_weights = self.weights[-7:]
        self.start = (self._usage.start, 0, 0, 0, _NEUTRAL)
        self._known = model.clues.read(tokens)
        odds = model.clues.order(tokens, self._known)
        self._odds_totals = np.pad(odds.cumsum(0).cumsum(1), ((1, 1), (1, 1))).tolist()
        self._usage_after: dict = {}
        self._skipped: dict = {}
        self._orientations: dict = {}
        self._wording: dict = {}
        self._symbols = {END: self._usage.end}
        self._options: dict = {}
        self._covers: dict = {}
        self._choices = {}
        self.phrase_ends = [[] for _ in tokens]
        forms = [NUMBER if t.form[0].isdigit() else t.form for t in tokens]
        for start in range(len(tokens)):
            for end in range(start + 1, min(len(tokens), start + LONGEST_PHRASE) + 1):
                entries = model.phrases.lookup(" ".join(forms[start:end]))
                numbers = [t.text for t in tokens[start:end] if t.form[0].isdigit()]
                if numbers:
                    entries = [
                        e._replace(chinese=e.chinese.replace(NUMBER, numbers[0])) for e in entries
                    ]
                found = {e.chinese: (e, Origin.TABLE) for e in entries}
                if end == start + 1:
                    for e, origin in word_choices(model, tokens[start]):
                        if origin is not Origin.UNKNOWN or not found or tokens[start].is_literal:
                            found.setdefault(
                                e.chinese, (e, Origin.LEMMA if origin is Origin.TABLE else origin)
                            )
                if len(found) < 8 and not numbers:
                    for key in (
                        " ".join(forms[start:end]),
                        " ".join(t.lemma for t in tokens[start:end]),
                    ):
                        for e in model.dictionary.lookup(key):
                            found.setdefault(e.chinese, (e, Origin.DICTIONARY))
                if found:
                    self._choices[start, end] = found
                    if end > start + 1:
                        self.phrase_ends[start].append(end)
        asked = list(set("".join([c for found in self._choices.values() for c in found])))
        self._wording = dict(zip(asked, model.clues.wording(self._known, asked), strict=True))

    def own_values(self, start: int, end: int, choice: Choice) -> tuple[float, ...]:
        entry, origin = choice
        chinese = entry.chinese
        units = characters(chinese)
        self._symbols[chinese] = self._usage.encode(units)
        if origin is Origin.EMPTY:
            return (0, 0, 0, 0, 0, 0, 0, 0, entry.forward, 1, 0, 0, 0, 0)
        extra = entry.extra
        if extra:
            self._orientations[start, end, chinese] = extra[3:]
        else:
            extra = (entry.forward, entry.backward, entry.forward)
        wording = (
            sum([self._wording.get(c, -4.0) for c in chinese])
            if origin is not Origin.UNKNOWN
            else 0
        )
        listed = origin is not Origin.DICTIONARY and any(
            e.chinese == chinese
            for e in self.model.dictionary.lookup(" ".join(t.lemma for t in self.tokens[start:end]))
        )
        return (
            entry.forward,
            entry.backward,
            *extra[:3],
            1 / (entry.count + 1),
            1,
            len(units),
            0,
            0,
            origin is Origin.LEMMA,
            origin is Origin.DICTIONARY,
            wording,
            listed,
        )

    def choices(self, word):
        found = self._choices[word, word + 1]
        return tuple(
            self.piece(word, word + 1, found.get(c[0].chinese, c))
            for c in word_choices(self.model, self.tokens[word])
        )

    def greedy(self):
        return tuple(self.choices(w)[0] for w in range(len(self.tokens)))

    def options(self, start: int, end: int) -> Draft:
        return self._ranked(start, end)[1]

    def _ranked(self, start, end):
        ranked = self._options.get((start, end))
        if ranked is None:
            pieces = [
                self.piece(start, end, c) for c in self._choices.get((start, end), {}).values()
            ]
            w = self._link_weights[0]
            scored = sorted(
                (
                    (p.score + w * self._usage.score(NO_CONTEXT, self._symbols[p.chinese])[0], p)
                    for p in pieces
                ),
                reverse=True,
            )
            best = scored[0][0] if scored else -math.inf
            ranked = self._options[start, end] = (
                best,
                tuple(p for s, p in scored[:MOST_OPTIONS] if s >= best - OPTION_MARGIN),
            )
        return ranked

    def _cover(self, start, end):
        if start >= end:
            return 0.0, ()
        found = self._covers.get((start, end))
        if found is None:
            ways = []
            for cut in (start + 1, *self.phrase_ends[start]):
                if cut <= end:
                    score, options = self._ranked(start, cut)
                    rest, pieces = self._cover(cut, end)
                    ways.append((score + rest, (options[0], *pieces)))
            found = self._covers[start, end] = max(ways)
        return found

    def cover(self, start, end) -> Draft:
        return self._cover(start, end)[1]

    def outlook(self, start, end) -> float:
        return self._cover(start, end)[0]

    def _odds(self, a, b, c, d):
        t = self._odds_totals
        return t[b][d] - t[a][d] - t[b][c] + t[a][c]

    def reversal(self, left: Piece, right: Piece) -> float:
        w = self._link_weights[2]
        if left.start < right.start:
            return w * self._odds(left.start, left.end, right.start, right.end)
        return -w * self._odds(right.start, right.end, left.start, left.end)

    def last_word(self, chinese: str) -> str:
        return self.model.glossary.split(chinese)[-1]

    def link(self, state: State, piece: Piece) -> Link:
        context, covered, last_start, last_end, last_ways = state
        start, end, chinese = piece[:3]
        found = self._usage_after.get((context, chinese))
        if found is None:
            found = self._usage_after[context, chinese] = self._usage.score(
                context, self._symbols[chinese]
            )
        usage, context = found
        skipped = ~covered & ((1 << start) - 1)
        order = 0.0
        if skipped:
            order = self._skipped.get((skipped, start, end))
            if order is None:
                order = self._skipped[skipped, start, end] = sum(
                    [
                        self._odds(i, i + 1, start, end)
                        for i in range((skipped & -skipped).bit_length() - 1, start)
                        if skipped >> i & 1
                    ]
                )
        way = 0 if start == last_end else 1 if end == last_start else 2
        ways = self._orientations.get((start, end, chinese), _USUAL)
        before, after, distance = ways[way], last_ways[3 + way], abs(start - last_end)
        a, b, c, d, e, f, g = self._link_weights
        score = (
            piece.score
            + a * usage
            + b * distance
            + c * order
            + d * before
            + e * after
            + f * (way == 1)
            + g * (way == 2)
        )
        return (
            score,
            (context, covered | (1 << end) - (1 << start), start, end, ways),
            (usage, distance, order, before, after, way == 1, way == 2),
        )
