"""A model's numbers as a reader wants them: plain probabilities, each with its reasons."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from smt.model.layers import TOP_NGRAM_SHARE, LayeredNgramModel
from smt.model.model import Model
from smt.model.ngrams import END, NO_CONTEXT, START, UNKNOWN, NgramModel
from smt.model.table import Entry
from smt.text import chinese, english
from smt.text.characters import ngram_symbol

WORD_ORDER, CHARACTER_ORDER = 3, 6  # of the two language models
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
    typed = _last(chinese.segment(chinese.normalize(text)), WORD_ORDER - 1)
    context = list(map(ngram_symbol, typed)) or [START]
    # Every word follows the empty context, so only its commonest are candidates.
    words = dict.fromkeys(
        word
        for layer, _ in _layers(ngrams)
        for shorter in _shortenings(context)
        for word, _ in layer.followers(shorter, len(layer) if shorter else _COMMONEST)
    )
    chances = {w: _probability(ngrams, context, w) for w in words if w not in (START, UNKNOWN)}
    likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:most]
    return context, [predict(ngrams, context, word) for word in likeliest]


def predict(ngrams: NgramModel, context: list[str], word: str) -> Prediction:
    *on_top, beneath = _layers(ngrams)
    # The model on top has no say about a word that it has never met.
    asked = [(layer, share) for layer, share in on_top if any(layer.encode([word]))] + [beneath]
    paths = [_path(layer, share, context, word) for layer, share in asked]
    return Prediction(word, _probability(ngrams, context, word), paths)


def predict_each(ngrams: NgramModel, symbols: Sequence[str], order: int) -> list[Prediction]:
    """Each symbol of a sentence, and then its end, after the `order` - 1 symbols before it."""
    padded = [START, *symbols, END]
    return [
        predict(ngrams, _last(padded[:at], order - 1), padded[at]) for at in range(1, len(padded))
    ]


def log_probability(predictions: Sequence[Prediction]) -> float:
    return sum(math.log(one.probability) for one in predictions)


def perplexity(predictions: Sequence[Prediction]) -> float:
    """One over the geometric mean of the probabilities."""
    return math.exp(-log_probability(predictions) / len(predictions))


def sample(ngrams: NgramModel, order: int, chance: Random, most: int) -> list[str]:
    """A sentence drawn symbol by symbol. It ends with `END`, unless it is cut off at `most`."""
    layers, shares = zip(*_layers(ngrams), strict=True)
    symbols = [START]
    while len(symbols) <= most and symbols[-1] != END:
        (layer,) = chance.choices(layers, shares)
        chances = layer.next_probabilities(_last(symbols, order - 1))
        chances[list(layer.encode([UNKNOWN, START]))] = 0  # Neither can be written.
        totals = chances.cumsum()
        symbols.append(layer.vocabulary[totals.searchsorted(chance.random() * totals[-1], "right")])
    return symbols[1:]


def _layers(ngrams: NgramModel) -> list[tuple[NgramModel, float]]:
    """Each model that has a say, with its share. The one beneath comes last."""
    if isinstance(ngrams, LayeredNgramModel):
        return [(ngrams.top, TOP_NGRAM_SHARE), (ngrams.beneath, 1 - TOP_NGRAM_SHARE)]
    return [(ngrams, 1)]


def _last(symbols: list[str], count: int) -> list[str]:
    return symbols[-count:] if count else []


def _shortenings(context: list[str]) -> list[list[str]]:
    """A context, and each shorter one that it backs off to."""
    return [context[start:] for start in range(len(context) + 1)]


def _path(ngrams: NgramModel, share: float, context: list[str], word: str) -> Path:
    tried = []
    for shorter in _shortenings(context):
        tried.append(shorter)
        if (times := ngrams.count([*shorter, word])) is not None:
            break
    # No context has a count for the unknown word, so its chance shows each back-off factor.
    unseen = [_probability(ngrams, one, UNKNOWN) for one in tried]
    backoffs = tuple(before / after for before, after in pairwise(unseen))
    return Path(share, backoffs, shorter, times or 0, _probability(ngrams, shorter, word))


def _translation(entry: Entry) -> Translation:
    chances = math.exp(entry.forward), math.exp(entry.backward)
    return Translation(entry.chinese, *chances, entry.count, entry.english_count)


def _probability(ngrams: NgramModel, context: Sequence[str], word: str) -> float:
    state = ngrams.score(NO_CONTEXT, ngrams.encode(context))[1]
    return math.exp(ngrams.score(state, ngrams.encode([word]))[0])
