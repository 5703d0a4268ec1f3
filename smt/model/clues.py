"""Three logistic regressions that read the English sentence for clues about the Chinese.

    order:    log odds that Chinese puts word j before word i      (Tromble and Eisner 2009)
    wording:  log odds that a character is in the translation      (Mauser, Hasan and Ney 2009)
    fit:      how a phrase's neighbours change its translation's odds   (Carpuat and Wu 2007)

Each is a sum of learnt weights, one for every clue that is present. They look at no Chinese
neighbour, so they are worked out once a sentence and cost the search nothing.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from smt.arrays import Arrays, Floats, Ints
from smt.model import hashing
from smt.model.hashing import Codes, code
from smt.model.strings import Strings
from smt.text.english import Token

NO_CLASS = "rare"
USUAL_LENGTH = 10  # words
WEIGHT_UNIT = 1 / 16  # weights are stored as whole numbers of this
_FIRST_SENTENCE = np.zeros(1, int)


class Clues:
    def __init__(self, arrays: Arrays) -> None:
        self._words, self._classes = Strings(arrays["words"]), arrays["classes"]
        self.order, self.wording, self.fit = arrays["order"], arrays["wording"], arrays["fit"]
        if len(self._words) != len(self._classes) or any(
            weights.dtype != np.int8 or weights.ndim != 1 or len(weights).bit_count() != 1
            for weights in (self.order, self.wording, self.fit)
        ):
            raise ValueError("the arrays of the clues do not agree")
        self._codes = lru_cache(maxsize=20_000)(self._token_codes)

    def read(self, tokens: Sequence[Token]) -> "Reading":
        codes = np.array([[self._codes(token)] for token in tokens], np.uint32)
        return Reading(self, tokens, hashing.word_facts(*codes.T)[0])

    def _token_codes(self, token: Token) -> tuple[int, int, int]:
        index = self._words.find(token.form)
        word_class = NO_CLASS if index is None else str(self._classes[index])
        return code(token.form), code(token.lemma), code(word_class)


class Reading:
    """The three regressions, asked about one sentence."""

    def __init__(self, weights: Clues, tokens: Sequence[Token], known: Codes) -> None:
        self._weights, self._tokens, self._known = weights, tokens, known  # [word, fact]

    def order(self) -> Floats:
        """[i, j]: for i before j in the English, the log odds that Chinese reverses them."""
        size = len(self._tokens)
        earlier, later = _pairs(size)
        pauses = np.cumsum([not token.is_word for token in self._tokens])
        clues = hashing.order_clues(self._known, pauses, earlier, later)
        odds = np.zeros((size, size))
        odds[earlier, later] = _odds(clues, self._weights.order)
        return odds

    def wording(self, phrases: Sequence[str]) -> Floats:
        """For each Chinese phrase, the summed log odds of its characters."""
        written = np.frombuffer("".join(phrases).encode("utf-32-le", "replace"), np.uint32)
        characters, which = np.unique(written, return_inverse=True)
        clues = hashing.wording_clues(self._known[None], _FIRST_SENTENCE, characters)
        # Every word adds its clues, and its noise, so a long sentence would be far too sure.
        odds = _odds(clues, self._weights.wording) * min(1, USUAL_LENGTH / len(self._known))
        phrase_of = np.arange(len(phrases)).repeat(
            np.fromiter(map(len, phrases), int, len(phrases))
        )
        return np.bincount(phrase_of, odds[which], len(phrases)).astype(float, copy=False)

    def fit(self, starts: Ints, ends: Ints, english: Codes, chinese: Sequence[str]) -> Floats:
        """For each phrase pair at its span, the change in its log odds."""
        pairs = hashing.pair_facts(english, chinese)
        return _odds(hashing.fit_clues(self._known, starts, ends, pairs), self._weights.fit)


def _odds(clues: Codes, weights: Floats) -> Floats:
    odds: Floats = weights.take(hashing.slots(clues, weights)).sum(axis=1) * WEIGHT_UNIT
    return odds


@lru_cache(maxsize=128)
def _pairs(size: int) -> tuple[Ints, ...]:
    return np.triu_indices(size, 1)
