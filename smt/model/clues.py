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

from smt.arrays import Arrays, Floats, Ints, offsets
from smt.model import hashing
from smt.model.hashing import Codes, code
from smt.model.strings import Strings
from smt.text.english import Token

NO_CLASS = "rare"
USUAL_LENGTH = 10  # words
WEIGHT_UNIT = 1 / 16  # weights are stored as whole numbers of this


class Clues:
    def __init__(self, arrays: Arrays) -> None:
        self._words, self._classes = Strings(arrays["words"]), arrays["classes"]
        self._order, self._wording, self._fit = arrays["order"], arrays["wording"], arrays["fit"]
        if len(self._words) != len(self._classes) or any(
            weights.dtype != np.int8 or weights.ndim != 1 or len(weights).bit_count() != 1
            for weights in (self._order, self._wording, self._fit)
        ):
            raise ValueError("the arrays of the clues do not agree")
        self._codes = lru_cache(maxsize=20_000)(self._token_codes)

    def read(self, tokens: Sequence[Token]) -> Codes:
        """[word, fact] for one sentence."""
        facts: Codes = hashing.word_facts(
            *np.array([[self._codes(t)] for t in tokens], np.uint32).T
        )[0]
        return facts

    def order(self, tokens: Sequence[Token], known: Codes) -> Floats:
        """[i, j]: for i before j in the English, the log odds that Chinese reverses them."""
        earlier, later = _pairs(len(tokens))
        pauses = np.cumsum([not token.is_word for token in tokens])
        odds = np.zeros((len(tokens), len(tokens)))
        odds[earlier, later] = _odds(
            hashing.order_clues(known, pauses, earlier, later), self._order
        )
        return odds

    def wording(self, known: Codes, phrases: Sequence[str]) -> list[float]:
        """For each Chinese phrase, the summed log odds of its characters."""
        written = np.frombuffer("".join(phrases).encode("utf-32-le"), np.uint32)
        characters, which = np.unique(written, return_inverse=True)
        clues = hashing.wording_clues(known[None], np.zeros(1, int), characters)
        # Every word adds its clues, and its noise, so a long sentence would be far too sure.
        each = _odds(clues, self._wording) * min(1, USUAL_LENGTH / len(known))
        totals = np.append(0, each[which].cumsum())
        odds: list[float] = np.diff(totals[offsets(np.array(list(map(len, phrases))))]).tolist()
        return odds

    def fit(self, known: Codes, phrases: Sequence[tuple[int, ...]]) -> list[float]:
        """For each (start, end, *pair facts), the change in its log odds."""
        table = np.array(phrases, np.uint32)
        clues = hashing.fit_clues(known, table[:, 0], table[:, 1], table[:, 2:])
        odds: list[float] = _odds(clues, self._fit).tolist()
        return odds

    def _token_codes(self, token: Token) -> tuple[int, int, int]:
        index = self._words.find(token.form)
        word_class = NO_CLASS if index is None else str(self._classes[index])
        return code(token.form), code(token.lemma.lower()), code(word_class)


def _odds(clues: Codes, weights: Floats) -> Floats:
    odds: Floats = weights.take(hashing.slots(clues, weights)).sum(axis=1) * WEIGHT_UNIT
    return odds


@lru_cache(maxsize=128)
def _pairs(size: int) -> tuple[Ints, ...]:
    return np.triu_indices(size, 1)
