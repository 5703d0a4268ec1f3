"""One model on top of another: each answers, and their probabilities are mixed.

A few sentences of one's own should settle the words that they introduce, weigh in on the words
that the model beneath knows a little, and not upset those that it has seen thousands of times.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from smt.model.ngrams import NO_CONTEXT, NgramModel
from smt.model.table import Entry, Table

TOP_WEIGHT = 10  # one occurrence on top counts as this many beneath
TOP_NGRAM_SHARE = 0.2


class LayeredTable(Table):
    def __init__(self, top: Table, beneath: Table) -> None:
        self.top, self.beneath = top, beneath

    def __len__(self) -> int:
        return len(self.top) + len(self.beneath)

    def all_english(self) -> list[str]:
        return self.top.all_english() + self.beneath.all_english()

    def lookup(self, english: str) -> tuple[Entry, ...]:
        top, beneath = self.top.lookup(english), self.beneath.lookup(english)
        if not top or not beneath:
            return top or beneath
        # A dictionary has no counts, so each of two has an equal say.
        sizes = (TOP_WEIGHT * top[0].english_count or 1, beneath[0].english_count or 1)
        english_count = TOP_WEIGHT * top[0].english_count + beneath[0].english_count
        mixed: dict[str, Entry] = {}
        for entries, size, weight in zip((top, beneath), sizes, (TOP_WEIGHT, 1), strict=True):
            for entry in entries:
                chance, count = math.exp(entry.forward) * size / sum(sizes), weight * entry.count
                if other := mixed.get(entry.chinese):
                    chance, count = chance + math.exp(other.forward), count + other.count
                mixed[entry.chinese] = entry._replace(
                    count=count, english_count=english_count, forward=math.log(chance)
                )
        return tuple(sorted(mixed.values(), key=lambda entry: -entry.forward))


class LayeredNgramModel(NgramModel):
    """Here a symbol and a context are each a pair: the top model's and the one beneath's."""

    def __init__(self, top: NgramModel, beneath: NgramModel) -> None:
        self.top, self.beneath = top, beneath
        self.vocabulary = list(dict.fromkeys(beneath.vocabulary + top.vocabulary))
        self.start = (top.start, beneath.start)
        self.end = tuple(zip(top.end, beneath.end, strict=True))

    def __len__(self) -> int:
        return len(self.top) + len(self.beneath)

    def encode(self, units: Iterable[str]) -> tuple[Any, ...]:
        units = list(units)
        return tuple(zip(self.top.encode(units), self.beneath.encode(units), strict=True))

    def score(self, context: Any, symbols: Iterable[Any]) -> tuple[float, Any]:
        above, below = context or (NO_CONTEXT, NO_CONTEXT)
        total = 0.0
        for top_symbol, symbol in symbols:
            top, above = self.top.score(above, (top_symbol,))
            beneath, below = self.beneath.score(below, (symbol,))
            total += math.log(_mix(math.exp(top) * bool(top_symbol), math.exp(beneath)))
        return total, (above, below)

    def joint_probability(self, words: Sequence[str]) -> float:
        top = self.top.joint_probability(words) * all(self.top.encode(words))
        return _mix(top, self.beneath.joint_probability(words))

    def followers(self, words: Sequence[str], most: int) -> list[tuple[str, float]]:
        counts: Any = Counter(dict(self.beneath.followers(words, most)))
        counts.update({word: TOP_WEIGHT * n for word, n in self.top.followers(words, most)})
        return list(counts.most_common(most))


def _mix(top: float, beneath: float) -> float:
    """Callers pass 0 for what the top never saw: a small model guesses far too high at it."""
    return TOP_NGRAM_SHARE * top + (1 - TOP_NGRAM_SHARE) * beneath
