"""Three classifiers, each a logistic regression, that predict the Chinese from the English.

    order:    log odds that Chinese puts word j before word i      (Tromble and Eisner 2009)
    wording:  log odds that a character is in the translation      (Mauser, Hasan and Ney 2009)
    fit:      how a phrase's neighbours change its translation's odds   (Carpuat and Wu 2007)

Each is a sum of learnt weights, one for every feature that is present. They look at no Chinese
neighbour, so they are worked out once a sentence and cost the search nothing.

A feature combines a few facts, such as "the next word is `in`" and "this word is a verb". Its
weight is found by hashing it, so features need not be stored (Weinberger et al. 2009). The hash is
the sum of those facts' codes, each times an odd number of its own: one matrix product for all.
Training and translating both make their features here.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from smt.arrays import Arrays, Floats, Ints
from smt.model import chunks
from smt.model.chunks import Chunks, chunks_of, role_of
from smt.model.chunks import Codes as Codes
from smt.model.strings import Strings
from smt.text.english import Token

NO_CLASS = "rare"
USUAL_LENGTH = 10  # words
WEIGHT_UNIT = 1 / 16  # weights are stored as whole numbers of this
_FIRST_SENTENCE = np.zeros(1, int)

# A class is a group of words that keep the same company. "first" and "last" are the sentence's.
_FACTS = "word lemma class word-1 word+1 class-1 class+1 class-2 class+2 first last one"
_PAIR_FACTS = "english chinese opening closing"  # a phrase pair, and its outermost characters

# Facts about the earlier word | about the later word | how far apart they are, in "one" word
# at a time, in "chunks" or in "clauses".
_ORDER = """
    one              |                 | one
    word             |                 | one
                     | word            | one
    lemma            | lemma           |
    word             | class           |
    class            | word            |
    class            | class           | one
    class class-1    | class           |
    class class+1    | class           |
    class            | class class-1   |
    class            | class class+1   |
    class            | word-1          | one
    word+1           | class           | one
    word-1           | class           |
    class            | word+1          |
    word word+1      |                 |
    word word-1      |                 |
                     | word word-1     |
                     | word word+1     |
    class            | class-1 class-2 | one
    class+1 class+2  | class           | one
    class first last | class           |
    lemma            | word-1          |
    word+1           | word-1          | one
"""
# The same, with the facts of `smt.model.chunks`. An older model was trained without these.
_ORDER_OF_CHUNKS = """\
    marker           | marker                      | chunks
    class            | marker                      | chunks
    marker           | class                       | chunks
    lemma            | marker                      | chunks
    class            | marker tail                 | chunks
    class            | marker tail_class           | chunks
    class marker     | marker class                | chunks
                     | marker host                 | chunks
    class            | marker host_class           | chunks
    marker tail      |                             | chunks
    class marker+1   | class                       | chunks
    marker-1 marker  | marker                      | chunks
    marker           | marker marker+1             | chunks
    connective       | connective                  | clauses
    class            | connective antecedent_class | clauses
    class connective | class                       | clauses
    lemma            | connective                  | clauses
    class auxiliary  | class auxiliary             | clauses
    word             | class                       | clauses
    class            | word                        | clauses
"""
# Facts about a phrase's first word | about its last word | about the pair.
_FIT = """
    word-1        |               | english
                  | word+1        | english
    class-1       | class+1       | english
    word-1        |               | chinese
                  | word+1        | chinese
    class-2       |               | chinese
                  | class+2       | chinese
    first last    |               | chinese
    class-1       |               | english chinese
                  | class+1       | english chinese
    word-1        |               | opening
                  | word+1        | closing
    class-1 class |               | opening
    class-1 class |               | closing
                  | class class+1 | opening
                  | class class+1 | closing
"""
# Facts about any word of the sentence, each to be combined with a Chinese character.
_WORDING = """
    lemma
    word word-1
    word class-1
    word class+1
"""


class Classifiers:
    def __init__(self, arrays: Arrays) -> None:
        self._words, self._classes = Strings(arrays["words"]), arrays["classes"]
        self.order, self.wording, self.fit = arrays["order"], arrays["wording"], arrays["fit"]
        if len(self._words) != len(self._classes) or any(
            weights.dtype != np.int8 or weights.ndim != 1 or len(weights).bit_count() != 1
            for weights in (self.order, self.wording, self.fit)
        ):
            raise ValueError("the arrays of the classifiers do not agree")
        self.reads_chunks = "chunks" in arrays
        if self.reads_chunks and arrays["chunks"].tolist() != [1]:
            raise ValueError("the classifiers' mark for chunks is not 1")
        self._codes = lru_cache(maxsize=20_000)(self._token_codes)

    def predict(self, tokens: Sequence[Token]) -> Predictions:
        codes = np.array([self._codes(token) for token in tokens], np.uint32).T
        return Predictions(self, codes[:3], codes[3])

    def _token_codes(self, token: Token) -> tuple[int, int, int, int]:
        index = self._words.find(token.form)
        word_class = NO_CLASS if index is None else str(self._classes[index])
        return code(token.form), code(token.lemma), code(word_class), role_of(token.form)


class Predictions:
    """The three classifiers, asked about one sentence."""

    def __init__(self, weights: Classifiers, codes: Codes, roles: Ints) -> None:
        self._weights, self._codes, self._roles = weights, codes, roles
        self._known = word_facts(*codes[:, None])[0]  # [word, fact]

    def order(self) -> Floats:
        """[i, j]: for i before j in the English, the log odds that Chinese reverses them."""
        size = len(self._known)
        earlier, later = _word_pairs(size)
        chunked = chunks_of(self._codes, self._roles, np.arange(size) == 0)
        features = order_features(self._known, chunked, earlier, later)
        if not self._weights.reads_chunks:
            features = features[:, : len(_ORDER.strip().splitlines())]
        odds = np.zeros((size, size))
        odds[earlier, later] = _odds(features, self._weights.order)
        return odds

    def wording(self, phrases: Sequence[str]) -> Floats:
        """For each Chinese phrase, the summed log odds of its characters."""
        written = np.frombuffer("".join(phrases).encode("utf-32-le", "replace"), np.uint32)
        characters = np.array(list(set(written.tolist())), np.uint32)
        characters.sort()
        features = wording_features(self._known[None], _FIRST_SENTENCE, characters)
        # Every word adds its features, and its noise, so a long sentence would be far too sure.
        odds = _odds(features, self._weights.wording) * min(1, USUAL_LENGTH / len(self._known))
        phrase_of = np.arange(len(phrases)).repeat(
            np.fromiter(map(len, phrases), int, len(phrases))
        )
        return np.bincount(
            phrase_of, odds.take(characters.searchsorted(written)), len(phrases)
        ).astype(float, copy=False)

    def fit(self, starts: Ints, ends: Ints, english: Codes, chinese: Sequence[str]) -> Floats:
        """For each phrase pair at its span, the change in its log odds."""
        pairs = pair_facts(english, chinese)
        return _odds(fit_features(self._known, starts, ends, pairs), self._weights.fit)


def _odds(features: Codes, weights: Floats) -> Floats:
    odds: Floats = weights.take(slots(features, weights)).sum(axis=1) * WEIGHT_UNIT
    return odds


@lru_cache(maxsize=128)
def _word_pairs(size: int) -> tuple[Ints, ...]:
    return np.triu_indices(size, 1)


# Features, as hashes


@lru_cache(maxsize=50_000)
def code(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _multipliers(table: str, column: int, facts: str = _FACTS) -> Codes:
    """[fact, feature]: an odd number wherever a feature uses a fact."""
    features = [line.split("|")[column].split() for line in table.strip().splitlines()]
    rows = [
        [code(f"{n} {fact} {column}") | 1 if fact in used else 0 for n, used in enumerate(features)]
        for fact in facts.split()
    ]
    return np.array(rows, np.uint32)


_EARLIER, _LATER, _GAP = (
    _multipliers(_ORDER + _ORDER_OF_CHUNKS, 0, f"{_FACTS} {chunks.FACTS}"),
    _multipliers(_ORDER + _ORDER_OF_CHUNKS, 1, f"{_FACTS} {chunks.FACTS}"),
    _multipliers(_ORDER + _ORDER_OF_CHUNKS, 2, "one chunks clauses"),
)
_FIRST, _LAST, _PAIR = (
    _multipliers(_FIT, 0),
    _multipliers(_FIT, 1),
    _multipliers(_FIT, 2, _PAIR_FACTS),
)
_ANY_WORD = _multipliers(_WORDING, 0)
_CHARACTER_MIX, _SLOT_MIX = np.uint32(0x85EBCA6B), np.uint32(0x9E3779B1)
_GAPS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7], np.uint32)
# How many distances are told apart: in chunks, auxiliaries, clauses, pauses up to the later word,
# pauses before it, and words.
_DISTANCES = (4, 3, 3, 2, 2, len(_GAPS))


def _gap_codes() -> Codes:
    """[distance, feature], for every way in which two words can be apart."""
    chunk, verb, clause, pause, pause_between, words = np.indices(_DISTANCES).reshape(6, -1)
    gaps = [
        _GAPS[words] + len(_GAPS) * pause_between,
        1 + chunk + 4 * (clause > 0),
        1 + clause + 3 * verb + 9 * pause,
    ]
    return np.array(gaps, np.uint32).T @ _GAP


_GAP_CODES = _gap_codes()


def word_facts(words: Codes, lemmas: Codes, classes: Codes) -> Codes:
    """[sentence, word, fact], from [sentence, word] codes of sentences of one length."""
    found = np.zeros((*words.shape, len(_FIRST)), np.uint32)
    found[..., 0], found[..., 1], found[..., 2] = words, lemmas, classes
    found[:, 1:, 3], found[:, :-1, 4] = words[:, :-1], words[:, 1:]
    found[:, 1:, 5], found[:, :-1, 6] = classes[:, :-1], classes[:, 1:]
    found[:, 2:, 7], found[:, :-2, 8] = classes[:, :-2], classes[:, 2:]
    found[..., 9], found[..., 10], found[..., 11] = classes[:, :1], words[:, -1:], 1
    return found


def pair_facts(english: Codes, chinese: Sequence[str]) -> Codes:
    """[pair, fact]: phrase pairs, given the codes of their English."""
    facts = np.frombuffer(bytearray().join(map(_chinese_facts, chinese)), np.uint32).reshape(-1, 4)
    facts[:, 0] ^= english
    return facts


@lru_cache(maxsize=50_000)
def _chinese_facts(chinese: str) -> bytes:
    # Features of the English alone favour all its translations together. The empty one is their
    # opposite, so it must not share those features.
    whole = zlib.crc32(chinese.encode(errors="replace"))
    return struct.pack("4I", not chinese, whole, code(chinese[:1]), code(chinese[-1:]))


def order_features(known: Codes, chunked: Chunks, earlier: Ints, later: Ints) -> Codes:
    """[two words, feature]. `known` is [word, fact]."""
    passed, pauses = chunked.passed, chunked.passed[-1]
    between = passed.take(later, axis=1) - passed.take(earlier, axis=1)
    apart = (*between, pauses[later - 1] - pauses[earlier], later - earlier)
    known = np.concatenate((known, chunked.facts), axis=1)
    found: Codes = _GAP_CODES.take(np.ravel_multi_index(apart, _DISTANCES, mode="clip"), axis=0)
    found += (known @ _EARLIER).take(earlier, axis=0)
    found += (known @ _LATER).take(later, axis=0)
    return found


def fit_features(known: Codes, starts: Ints, ends: Ints, pairs: Codes) -> Codes:
    """[phrase, feature]. `known` is [word, fact], and `pairs` is [phrase, fact]."""
    first, last = (known @ _FIRST).take(starts, axis=0), (known @ _LAST).take(ends - 1, axis=0)
    return first + last + pairs @ _PAIR


def wording_features(known: Codes, sentences: Ints, characters: Codes) -> Codes:
    """[character, feature], each code point in its sentence. `known` is [sentence, word, fact]."""
    always = np.zeros((len(known), 1), np.uint32)
    features = np.concatenate(((known @ _ANY_WORD).reshape(len(known), -1), always), axis=1)
    return features.take(sentences, axis=0) ^ characters[:, None] * _CHARACTER_MIX


def slots(features: Codes, weights: Floats) -> Codes:
    """Where each feature's weight is kept. The number of weights is a power of two."""
    return (features * _SLOT_MIX) >> np.uint32(33 - len(weights).bit_length())
