"""Sentence pairs, tokenised and aligned: what every table is counted from."""

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from smt.arrays import Floats, ranges
from smt.corpus.pairs import Pair
from smt.text import chinese, english
from smt.text.characters import characters
from smt.text.english import Token
from smt.training.alignment import Alignment, align
from smt.training.sentences import Sentences

HINT_WEIGHT = 0.5

type Progress = Callable[[str, float], None]
"""Told the stage's name, and what share of that stage is done."""

type Point = tuple[int, int]
"""An English token and a Chinese word that are aligned, each counted from 0 in its sentence."""


class PreparedPair(NamedTuple):
    tokens: Sequence[Token]
    words: Sequence[str]  # the Chinese, segmented
    weight: float = 1.0
    alignment: Collection[Point] | None = None  # if it is given, and need not be learnt


@dataclass(frozen=True)
class Bitext:
    spellings: Sentences  # the English as it was written
    forms: Sentences
    lemmas: Sentences
    words: Sentences
    characters: Sentences
    weights: Floats  # one a pair
    word_alignment: Alignment  # from lemmas to words
    # From lemmas to characters. The first is learnt directly, and the last through the words.
    # Where the word alignment is given, there is only the last.
    character_alignments: tuple[Alignment, ...]


class Tokenizer:
    """Cuts pairs into English tokens and Chinese words. `tokenized` text is cut at its spaces."""

    def __init__(self, pairs: Iterable[Pair], tokenized: bool = False) -> None:
        """`pairs` are the whole file's, since its script is decided once."""
        script = chinese.script_of([pair.chinese for pair in pairs])
        # A corpus repeats its words, and its sentences too where they have several translations.
        self._tokenized = tokenized
        self._normalize = cache(partial(chinese.normalize, script=script))
        self._segment = cache(lambda text: tuple(map(sys.intern, chinese.segment(text))))

    def __call__(self, pair: Pair) -> tuple[Sequence[Token], Sequence[str], int]:
        """The tokens, the words, and the length of the Chinese in characters."""
        if self._tokenized:
            words = [self._normalize(word) or word for word in pair.chinese.split()]
            return english.tokenized(pair.english), words, sum(map(len, words))
        text = self._normalize(pair.chinese)
        return english.tokenize(pair.english), self._segment(text), len(text)


def aligned(
    pairs: Sequence[PreparedPair], hints: Sequence[tuple[str, str]], progress: Progress
) -> Bitext:
    """`hints` are dictionary translations. They help to align rare words, and are not counted."""
    tokens = Sentences.of(pair.tokens for pair in pairs)
    forms, lemmas = tokens.renamed(lambda t: t.form), tokens.renamed(lambda t: t.lemma)
    words = Sentences.of(pair.words for pair in pairs)
    weights = np.array([pair.weight for pair in pairs], float)
    letters, word_starts = words.split(characters)

    direct: tuple[Alignment, ...] = ()
    if pairs[0].alignment is None:
        by_word, by_character = _learn(lemmas, words, weights, hints, progress)
        direct = (by_character,)
    else:
        points = [(n, *point) for n, pair in enumerate(pairs) for point in pair.alignment or ()]
        sentence, i, j = np.array(points, np.int64).reshape(-1, 3).T
        by_word = Alignment(lemmas.starts[sentence] + i, words.starts[sentence] + j)
    sizes = np.diff(word_starts)[by_word.chinese]
    spread = Alignment(by_word.english.repeat(sizes), ranges(word_starts[by_word.chinese], sizes))
    spellings = tokens.renamed(lambda t: t.text)
    return Bitext(spellings, forms, lemmas, words, letters, weights, by_word, (*direct, spread))


def _learn(
    lemmas: Sentences,
    words: Sentences,
    weights: Floats,
    hints: Sequence[tuple[str, str]],
    progress: Progress,
) -> tuple[Alignment, Alignment]:
    """The alignments to words and to characters. Each hint joins in as a pair of one word."""
    known_lemmas, known_words = set(lemmas.vocabulary), set(words.vocabulary)
    hints = [
        (lemma, word) for lemma, word in hints if lemma in known_lemmas and word in known_words
    ]
    guided_lemmas = lemmas.extended([lemma] for lemma, _ in hints)
    guided_words = words.extended([word] for _, word in hints)
    guided_weights = np.append(weights, [HINT_WEIGHT] * len(hints))

    def align_to(units: Sentences, stage: str) -> Alignment:
        found = align(guided_lemmas, units, guided_weights, partial(progress, stage))
        return found.only(found.english < len(lemmas.ids))

    return (
        align_to(guided_words, "Aligning words"),
        align_to(guided_words.split(characters)[0], "Aligning characters"),
    )
