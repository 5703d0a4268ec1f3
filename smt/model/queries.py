"""A model's numbers as a reader wants them: plain probabilities, each with its reasons."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT, START, UNKNOWN, NgramModel
from smt.model.table import Entry
from smt.text import chinese, english

_CONTEXT_WORDS = 2
_CANDIDATES = 300  # from each length of context, commonest first


class Translation(NamedTuple):
    chinese: str
    forward: float  # P(t|s)
    backward: float  # P(s|t)
    times: float
    english_times: float


class Prediction(NamedTuple):
    """`probability` is `stored` times the `backoffs`."""

    word: str
    probability: float
    backoffs: tuple[float, ...]  # one for each context that had no count for the word
    context_length: int  # of the longest that had
    times: float  # seen after that context
    stored: float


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
    """The words of `text` that the usage model sees, and the likeliest to follow them."""
    usage = model.word_usage
    context = chinese.segment(chinese.normalize(text))[-_CONTEXT_WORDS:] or [START]
    contexts = [context[start:] for start in range(len(context) + 1)]
    # The shortest context is followed by every word, so only its commonest are listed.
    seen = [dict(usage.followers(c, len(usage) if c else _CANDIDATES)) for c in contexts]
    whole = _state(usage, context)
    candidates = dict.fromkeys(word for counts in seen for word in counts)
    scores = {w: usage.score(whole, usage.encode([w]))[0] for w in candidates if w != START}
    scores.pop(UNKNOWN, None)
    # No context has a count for the unknown word, so its probability shows each back-off factor.
    unseen = [_probability(usage, shorter, UNKNOWN) for shorter in contexts]

    def explained(word: str) -> Prediction:
        level = next(level for level, counts in enumerate(seen) if word in counts)
        return Prediction(
            word,
            math.exp(scores[word]),
            tuple(unseen[above] / unseen[above + 1] for above in range(level)),
            len(contexts[level]),
            seen[level][word],
            _probability(usage, contexts[level], word),
        )

    likeliest = sorted(scores, key=scores.__getitem__, reverse=True)[:most]
    return context, list(map(explained, likeliest))


def _translation(entry: Entry) -> Translation:
    chances = math.exp(entry.forward), math.exp(entry.backward)
    return Translation(entry.chinese, *chances, entry.count, entry.english_count)


def _state(usage: NgramModel, context: Sequence[str]) -> int:
    return usage.score(NO_CONTEXT, usage.encode(context))[1]


def _probability(usage: NgramModel, context: Sequence[str], word: str) -> float:
    return math.exp(usage.score(_state(usage, context), usage.encode([word]))[0])
