"""A model's numbers as a reader wants them: plain probabilities, each with its reasons."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from smt.model.layers import TOP_NGRAM_SHARE, LayeredNgramModel
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT, START, UNKNOWN, NgramModel
from smt.model.table import Entry
from smt.text import chinese, english
from smt.text.characters import ngram_symbol

_CONTEXT_WORDS = 2
_COMMONEST = 300


class Translation(NamedTuple):
    chinese: str
    forward: float  # P(t|s)
    backward: float  # P(s|t)
    times: float
    english_times: float


class Path(NamedTuple):
    """One n-gram model's part in a probability: `share` times the `backoffs` times `stored`."""

    share: float  # below 1 where one model is on top of another
    backoffs: tuple[float, ...]  # one for each context that had no count for the word
    context: list[str]  # the longest that had
    times: float  # that the word was seen after it
    stored: float

    @property
    def is_on_top(self) -> bool:
        return self.share == TOP_NGRAM_SHARE


class Prediction(NamedTuple):
    word: str
    probability: float  # the sum of the paths
    paths: list[Path]


def taught(model: Model, text: str) -> tuple[str, ...]:
    """The translations of `text`, if all of it is one taught term."""
    tokens = model.terms.marked(english.tokenize(text))
    return tokens[0].translations if len(tokens) == 1 and tokens[0].taught else ()


def translations(model: Model, text: str) -> list[tuple[str, str, list[Translation]]]:
    """For each table that has the text: the table's name, the key that it has, and its rows."""
    tokens = english.tokenize(text)
    forms, lemmas = " ".join(t.form for t in tokens), " ".join(t.lemma for t in tokens)
    found = []
    for name, table, keys in (
        ("words", model.words, [lemmas]),
        ("phrases", model.phrases, [forms]),
        ("dictionary", model.dictionary, [forms, lemmas]),
    ):
        if key := next(filter(table.lookup, keys), None):
            found.append((name, key, list(map(_translation, table.lookup(key)))))
    return found


def next_words(model: Model, text: str, most: int) -> tuple[list[str], list[Prediction]]:
    """The words of `text` as the language model sees them, and the likeliest to follow them."""
    ngrams = model.word_language_model
    typed = chinese.segment(chinese.normalize(text))[-_CONTEXT_WORDS:]
    context = list(map(ngram_symbol, typed)) or [START]
    layers = [_Layer(ngrams, context, 1)]
    if isinstance(ngrams, LayeredNgramModel):
        layers = [
            _Layer(ngrams.top, context, TOP_NGRAM_SHARE),
            _Layer(ngrams.beneath, context, 1 - TOP_NGRAM_SHARE),
        ]
    words = dict.fromkeys(word for layer in layers for seen in layer.seen for word in seen)
    chances = {w: _probability(ngrams, context, w) for w in words if w not in (START, UNKNOWN)}
    predictions = []
    for word in sorted(chances, key=chances.__getitem__, reverse=True)[:most]:
        # The model on top has no say about a word that it has never met.
        asked = [
            layer for layer in layers if layer is layers[-1] or any(layer.ngrams.encode([word]))
        ]
        predictions.append(Prediction(word, chances[word], [layer.path(word) for layer in asked]))
    return context, predictions


class _Layer:
    """One n-gram model at one context, and at each shorter context that it backs off to."""

    def __init__(self, ngrams: NgramModel, context: list[str], share: float) -> None:
        self.ngrams, self.share = ngrams, share
        self.contexts = [context[start:] for start in range(len(context) + 1)]
        # Every word follows the empty context, so only its commonest are candidates.
        self.seen = [
            dict(ngrams.followers(c, len(ngrams) if c else _COMMONEST)) for c in self.contexts
        ]

    def path(self, word: str) -> Path:
        found = (level for level, seen in enumerate(self.seen) if word in seen)
        level = next(found, len(self.seen) - 1)
        if word not in self.seen[level]:
            self.seen[level] = dict(self.ngrams.followers([], len(self.ngrams)))
        # No context has a count for the unknown word, so its chance shows each back-off factor.
        unseen = [_probability(self.ngrams, context, UNKNOWN) for context in self.contexts]
        return Path(
            self.share,
            tuple(longer / shorter for longer, shorter in pairwise(unseen[: level + 1])),
            self.contexts[level],
            self.seen[level].get(word, 0),
            _probability(self.ngrams, self.contexts[level], word),
        )


def _translation(entry: Entry) -> Translation:
    chances = math.exp(entry.forward), math.exp(entry.backward)
    return Translation(entry.chinese, *chances, entry.count, entry.english_count)


def _probability(ngrams: NgramModel, context: Sequence[str], word: str) -> float:
    state = ngrams.score(NO_CONTEXT, ngrams.encode(context))[1]
    return math.exp(ngrams.score(state, ngrams.encode([word]))[0])
