"""Parts of speech, by logistic regression over each word's spelling and neighbours.

    P(tag | sentence, place) is proportional to exp(the sum of its features' weights for that tag)

A small treebank lacks most everyday words. The tagger tells the parser which tags are worth trying
(Ratnaparkhi 1996), helped by word classes learnt from all the English that training saw.
"""

import re
import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from smt.arrays import Arrays, Floats, Ints
from smt.model.classifiers import WEIGHT_UNIT
from smt.model.strings import unpack
from smt.syntax.words import plain
from smt.text import lemmas

SLOTS = 2**16


class Tagger:
    def __init__(self, arrays: Arrays) -> None:
        self.tags = unpack(arrays["tags"])
        self._weights = arrays["weights"]
        self._classes = dict(zip(unpack(arrays["words"]), arrays["classes"].tolist(), strict=True))
        if self._weights.shape != (SLOTS, len(self.tags)):
            raise ValueError("the arrays of the tagger do not agree")

    def probabilities(self, words: Sequence[str]) -> Floats:
        """[word, tag]"""
        return softmax(self._weights[features(words, self._classes)].sum(axis=1) * WEIGHT_UNIT)


def softmax(scores: Floats) -> Floats:
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return chances / chances.sum(axis=1, keepdims=True)


def features(words: Sequence[str], classes: dict[str, int]) -> Ints:
    """[word, feature]: the slot that holds each feature's weights."""
    w = ["", "", *map(plain, words), "", ""]
    c = [classes.get(word, _forms(word)) if word else "" for word in w]
    shapes = ["", "", *map(_shape, words), "", ""]
    rows = []
    for at in range(2, len(words) + 2):
        word, before, after = w[at], w[at - 1], w[at + 1]
        forms = _forms(word)
        facts = (
            *(word, word[-1:], word[-2:], word[-3:], word[-4:], word[:2], forms, c[at]),
            *((shapes[at], at == 2), shapes[at - 1 : at + 2], (shapes[at], at == 2, forms)),
            *(before, after, w[at - 2], w[at + 2], before[-2:], after[-2:]),
            *(c[at - 1], c[at + 1], c[at - 2], c[at + 2]),
            *((before, word), (word, after), (c[at - 1], word), (word, c[at + 1])),
            *((c[at - 1], c[at]), (c[at], c[at + 1]), (c[at - 1], c[at + 1])),
            *((before, forms), (forms, after), (w[at - 2], forms), (c[at - 2], c[at - 1])),
        )
        rows.append([zlib.crc32(f"{n} {fact}".encode()) % SLOTS for n, fact in enumerate(facts)])
    return np.array(rows)


def _shape(word: str) -> str:
    """`McCoy` is XxXx, and `3.5` is 0.0."""
    return re.sub(r"\d+", "0", re.sub("[a-z]+", "x", re.sub("[A-Z]+", "X", word)))[:5]


@lru_cache(maxsize=50_000)
def _forms(word: str) -> str:
    """How the word is inflected, and what other endings it takes: a verb takes -ing."""
    if not word.isalpha():
        return "other"
    lemma = lemmas.lemmatize(word)
    stems = (lemma, lemma.removesuffix("e"), lemma + lemma[-1], lemma.removesuffix("y") + "i")
    endings = [
        ending
        for ending in ("ing", "est", "ly", "s")
        if any(lemmas.is_known(stem + ending) for stem in stems)
    ]
    inflection = re.sub(".*?(ing|ed|s|er|est|n)?$", r"\1", word) if lemma.lower() != word else "="
    return " ".join([inflection, str(lemma.islower()), *endings])
