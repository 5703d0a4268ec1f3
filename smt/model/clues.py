"""Two logistic regressions that read the English sentence for clues about the Chinese.

    order:    log odds that Chinese puts word j before word i     (Tromble and Eisner 2009)
    wording:  log odds that a character is in the translation     (Mauser, Hasan and Ney 2009)

Each is a sum of learnt weights, one for every clue that is present, such as "word j follows
`in`". A clue's weight is found by hashing it, so the clues themselves need not be stored.
`smt.training.clues` learns the weights through these same functions.
"""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from smt.arrays import Arrays, Floats, Ints
from smt.model.strings import Strings
from smt.text.english import Token

Codes = NDArray[np.uint32]

# What can be asked about a word. A class is a group of words that keep the same company.
_FACTS = ("word", "lemma", "class", "word-1", "word+1", "class-1", "class+1", "class-2", "class+2",
          "first", "last", "one")  # fmt: skip
# A clue about order joins facts about the earlier word, facts about the later, and perhaps the gap.
_ORDER_CLUES = (
    ("one", "", "gap"),
    ("word", "", "gap"),
    ("", "word", "gap"),
    ("lemma", "lemma", ""),
    ("word", "class", ""),
    ("class", "word", ""),
    ("class", "class", "gap"),
    ("class class-1", "class", ""),
    ("class class+1", "class", ""),
    ("class", "class class-1", ""),
    ("class", "class class+1", ""),
    ("class", "word-1", "gap"),
    ("word+1", "class", "gap"),
    ("word-1", "class", ""),
    ("class", "word+1", ""),
    ("word word+1", "", ""),
    ("word word-1", "", ""),
    ("", "word word-1", ""),
    ("", "word word+1", ""),
    ("class", "class-1 class-2", "gap"),
    ("class+1 class+2", "class", "gap"),
    ("class first last", "class", ""),
    ("lemma", "word-1", ""),
    ("word+1", "word-1", "gap"),
)
_WORDING_CLUES = ("lemma", "word word-1", "word class+1", "word class-1")
_GAPS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7], np.uint32)
_MIX = np.uint32(0x9E3779B1)


def code(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _recipe(clues: Sequence[str], salt: str) -> Codes:
    """A matrix that turns facts into each clue's hash: an odd number wherever a fact is used."""
    return np.array(
        [
            [(code(f"{salt}{n}{fact}") | 1) * (fact in clue.split()) for fact in _FACTS]
            for n, clue in enumerate(clues)
        ],
        np.uint32,
    )


_EARLIER = _recipe([clue[0] for clue in _ORDER_CLUES], "earlier")
_LATER = _recipe([clue[1] for clue in _ORDER_CLUES], "later")
_GAP = _recipe(["one" * bool(clue[2]) for clue in _ORDER_CLUES], "gap")[:, -1]
_WORDING = _recipe(_WORDING_CLUES, "wording")


def facts(words: Codes, lemmas: Codes, classes: Codes) -> Codes:
    """[sentence, word, fact], from [sentence, word] arrays for sentences of one length."""
    found = np.zeros((*words.shape, len(_FACTS)), np.uint32)
    found[..., 0], found[..., 1], found[..., 2] = words, lemmas, classes
    found[:, 1:, 3], found[:, :-1, 4] = words[:, :-1], words[:, 1:]
    found[:, 1:, 5], found[:, :-1, 6] = classes[:, :-1], classes[:, 1:]
    found[:, 2:, 7], found[:, :-2, 8] = classes[:, :-2], classes[:, 2:]
    found[..., 9], found[..., 10], found[..., 11] = classes[:, :1], words[:, -1:], 1
    return found


def order_clues(known: Codes, pauses: Ints, earlier: Ints, later: Ints) -> Codes:
    """[pair, clue]. `known` is [word, fact], and `pauses` counts the punctuation so far."""
    gaps = _GAPS[np.minimum(later - earlier, len(_GAPS) - 1)]
    gaps[pauses[later - 1] > pauses[earlier]] += len(_GAPS)
    return (known @ _EARLIER.T)[earlier] + (known @ _LATER.T)[later] + gaps[:, None] * _GAP


def wording_clues(known: Codes, characters: Codes) -> Codes:
    """[sentence, character, clue], for the [sentence, character] codes asked about."""
    clues = (known @ _WORDING.T).reshape(len(known), 1, -1)
    always = np.zeros((len(known), 1, 1), np.uint32)
    return np.concatenate((clues, always), axis=2) ^ characters[..., None]


def slots(clues: Codes, weights: Floats) -> Codes:
    """Where each clue's weight is kept. The number of weights is a power of two."""
    return (clues * _MIX) >> np.uint32(33 - len(weights).bit_length())


class Clues:
    def __init__(self, arrays: Arrays) -> None:
        self._words, self._classes = Strings(arrays["words"]), arrays["classes"]
        self._order = arrays["order"].astype(np.float32)
        self._wording = arrays["wording"].astype(np.float32)
        self._codes = lru_cache(maxsize=20_000)(self._token_codes)

    def read(self, tokens: Sequence[Token]) -> Codes:
        """The facts about one sentence."""
        return facts(*np.array([[self._codes(t)] for t in tokens], np.uint32).T)

    def order(self, tokens: Sequence[Token], known: Codes) -> Floats:
        """[i, j]: for i before j in the English, the log odds that Chinese reverses them."""
        earlier, later = _pairs(len(tokens))
        pauses = np.cumsum([not token.is_word for token in tokens])
        clues = order_clues(known[0], pauses, earlier, later)
        odds = np.zeros((len(tokens), len(tokens)))
        odds[earlier, later] = self._order[slots(clues, self._order)].sum(axis=1)
        return odds

    def wording(self, known: Codes, characters: Sequence[str]) -> list[float]:
        """For each character, the log odds that the sentence's translation has it."""
        clues = wording_clues(known, np.array([list(map(code, characters))], np.uint32))
        odds: list[float] = self._wording[slots(clues[0], self._wording)].sum(axis=1).tolist()
        return odds

    def _token_codes(self, token: Token) -> tuple[int, int, int]:
        index = self._words.find(token.form)
        word_class = str(self._classes[index]) if index is not None else "rare"
        return code(token.form), code(token.lemma), code(word_class)


@lru_cache(maxsize=128)
def _pairs(size: int) -> tuple[Ints, ...]:
    return np.triu_indices(size, 1)
