"""Clues as numbers. A clue's weight is found by hashing it, so clues need not be stored
(Weinberger et al. 2009). Training and translating both make their clues here.

A clue joins a few facts, such as "the next word is `in`" and "this word is a verb". Its hash is
the sum of those facts' codes, each times an odd number of its own: one matrix product for all.
"""

import struct
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from smt.arrays import Floats, Ints

Codes = NDArray[np.uint32]

# A class is a group of words that keep the same company. "first" and "last" are the sentence's.
_FACTS = "word lemma class word-1 word+1 class-1 class+1 class-2 class+2 first last one"
_PAIR_FACTS = "english chinese opening closing"  # a phrase pair, and its outermost characters

# Facts about the earlier word | about the later word | "one" if the gap between them counts too.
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
# Facts about any word of the sentence, each to be joined with a Chinese character.
_WORDING = """
    lemma
    word word-1
    word class-1
    word class+1
"""


@lru_cache(maxsize=50_000)
def code(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _recipe(table: str, column: int, facts: str = _FACTS) -> Codes:
    """[fact, clue]: an odd number wherever a clue uses a fact."""
    clues = [line.split("|")[column].split() for line in table.strip().splitlines()]
    rows: Sequence[list[int]] = [
        [(code(f"{n} {fact} {column}") | 1) * (fact in clue) for n, clue in enumerate(clues)]
        for fact in facts.split()
    ]
    return np.array(rows, np.uint32)


_EARLIER, _LATER, _GAP = _recipe(_ORDER, 0), _recipe(_ORDER, 1), _recipe(_ORDER, 2, "one")
_FIRST, _LAST, _PAIR = _recipe(_FIT, 0), _recipe(_FIT, 1), _recipe(_FIT, 2, _PAIR_FACTS)
_ANY_WORD = _recipe(_WORDING, 0)
_GAPS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7], np.uint32)


def word_facts(words: Codes, lemmas: Codes, classes: Codes) -> Codes:
    """[sentence, word, fact], from [sentence, word] codes of sentences of one length."""
    found = np.zeros((*words.shape, len(_EARLIER)), np.uint32)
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


def order_clues(known: Codes, pauses: Ints, earlier: Ints, later: Ints) -> Codes:
    """[two words, clue]. `known` is [word, fact], and `pauses` counts the punctuation so far."""
    gaps = _GAPS[np.minimum(later - earlier, len(_GAPS) - 1)]
    gaps[pauses[later - 1] > pauses[earlier]] += len(_GAPS)
    return (known @ _EARLIER)[earlier] + (known @ _LATER)[later] + gaps[:, None] * _GAP


def fit_clues(known: Codes, starts: Ints, ends: Ints, pairs: Codes) -> Codes:
    """[phrase, clue]. `known` is [word, fact], and `pairs` is [phrase, fact]."""
    return (known @ _FIRST)[starts] + (known @ _LAST)[ends - 1] + pairs @ _PAIR


def wording_clues(known: Codes, sentences: Ints, characters: Codes) -> Codes:
    """[character, clue], each code point in its sentence. `known` is [sentence, word, fact]."""
    always = np.zeros((len(known), 1), np.uint32)
    clues = np.hstack(((known @ _ANY_WORD).reshape(len(known), -1), always))
    return clues[sentences] ^ characters[:, None] * np.uint32(0x85EBCA6B)


def slots(clues: Codes, weights: Floats) -> Codes:
    """Where each clue's weight is kept. The number of weights is a power of two."""
    return (clues * np.uint32(0x9E3779B1)) >> np.uint32(33 - len(weights).bit_length())
