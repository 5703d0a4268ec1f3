"""The sentence that is being translated, and what the model's classifiers make of it.

They read the English alone (`smt.model.classifiers`), so each is asked once, and only if needed.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import chain, repeat
from operator import add
from typing import NamedTuple

import numpy as np

from smt.arrays import Floats
from smt.model.classifiers import Predictions, code
from smt.model.model import Model
from smt.model.table import Entries, Origin
from smt.neural.network import Reading
from smt.text.characters import hide_number
from smt.text.english import Token

type Span = tuple[int, int]
"""The tokens from a start up to an end."""


class Batch(NamedTuple):
    """Entries to be valued: the first `sizes[0]` translate `spans[0]`, and so on."""

    spans: Sequence[Span]
    sizes: Sequence[int]
    entries: Entries

    @property
    def span_of_each(self) -> list[Span]:
        return list(chain.from_iterable(map(repeat, self.spans, self.sizes, strict=True)))


class Source:
    def __init__(self, model: Model, tokens: Sequence[Token]) -> None:
        self.model, self.tokens = model, tuple(tokens)
        self._texts = [token.text for token in tokens]

    def text(self, start: int, end: int) -> str:
        return " ".join(self._texts[start:end])

    def fit(self, batch: Batch) -> Floats:
        """For each entry, how the words around its span change its log odds. An inserted word
        translates none, so it has no fit."""
        forms = [hide_number(token.form) for token in self.tokens]
        rows = [(start, end, code(" ".join(forms[start:end]))) for start, end in batch.spans]
        starts, ends, english = np.array(rows, np.uint32).T.repeat(batch.sizes, axis=1)
        odds = self._predictions.fit(starts, ends, english, batch.entries.chinese)
        return odds * ~batch.entries.are(Origin.INSERTED)

    def wording(self, batch: Batch) -> Floats:
        """For each entry, the log odds of its characters. A copied word has no wording."""
        return self._predictions.wording(batch.entries.chinese) * ~batch.entries.are(Origin.UNKNOWN)

    @cached_property
    def overtaking(self) -> Overtaking:
        return Overtaking(self._predictions.order())

    @cached_property
    def joint_probability(self) -> Callable[[tuple[str, ...]], float]:
        """The chance of meeting some Chinese words in a row."""
        return cache(self.model.word_language_model.joint_probability)

    @cached_property
    def reading(self) -> Reading:
        """What the neural network makes of it."""
        return Reading(self.model.network, self.tokens)

    def forget_reading(self) -> None:
        """Free its memory. The network reads the sentence again if asked."""
        vars(self).pop("reading", None)

    @cached_property
    def _predictions(self) -> Predictions:
        return self.model.classifiers.predict(self.tokens)


class Overtaking(dict[int, list[float]]):
    """The reordering model's opinion of one sentence, as running totals.

    With one bit in `words` for each of some English words, and `totals = overtaking[words]`,
    `totals[end] - totals[start]` is the log odds gained when that span goes ahead of them.
    """

    def __init__(self, odds: Floats) -> None:
        """`odds[i, j]`, for i < j, is the log odds that Chinese puts word j before word i."""
        totals = np.zeros((len(odds), len(odds) + 1))
        totals[:, 1:] = (odds - odds.T).cumsum(axis=1)  # Undoing a reversal loses what it gained.
        super().__init__({1 << word: row for word, row in enumerate(totals.tolist())})
        self[0] = [0.0] * (len(odds) + 1)

    def __missing__(self, words: int) -> list[float]:
        last = 1 << (words.bit_length() - 1)
        self[words] = totals = list(map(add, self[words - last], self[last], strict=True))
        return totals
