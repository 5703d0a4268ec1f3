"""Sentence pairs, tokenised and linked: what every table is counted from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from smt.arrays import Floats, ranges
from smt.text.characters import characters
from smt.text.english import Token
from smt.training.alignment import Links, align
from smt.training.sentences import Sentences

HINT_WEIGHT = 0.5


class PreparedPair(NamedTuple):
    tokens: Sequence[Token]
    words: Sequence[str]  # the Chinese, segmented
    weight: float


@dataclass(frozen=True)
class Bitext:
    forms: Sentences
    lemmas: Sentences
    words: Sentences
    characters: Sentences
    weights: Floats  # one a pair
    word_links: Links  # from lemmas to words
    # Two opinions on the links from lemmas to characters: learnt directly, and through the words.
    character_links: tuple[Links, Links]


def link(
    pairs: Sequence[PreparedPair],
    hints: Sequence[tuple[str, str]],
    progress: Callable[[str, float], None],
) -> Bitext:
    """`hints` are dictionary translations. They guide rare words' links, and are not counted."""
    english = Sentences.of(pair.tokens for pair in pairs)
    forms, lemmas = english.renamed(lambda t: t.form), english.renamed(lambda t: t.lemma)
    words = Sentences.of(pair.words for pair in pairs)
    weights = np.array([pair.weight for pair in pairs], float)
    letters, word_starts = words.split(characters)

    known_lemmas, known_words = set(lemmas.vocabulary), set(words.vocabulary)
    hints = [
        (lemma, word) for lemma, word in hints if lemma in known_lemmas and word in known_words
    ]
    guided_lemmas = lemmas.extended([lemma] for lemma, _ in hints)
    guided_words = words.extended([word] for _, word in hints)
    guided_weights = np.append(weights, [HINT_WEIGHT] * len(hints))

    def links_to(chinese: Sentences, stage: str) -> Links:
        links = align(guided_lemmas, chinese, guided_weights, lambda done: progress(stage, done))
        return Links(*(side[links.english < len(lemmas.ids)] for side in links))

    word_links = links_to(guided_words, "Aligning words")
    direct = links_to(guided_words.split(characters)[0], "Aligning characters")
    sizes = np.diff(word_starts)[word_links.chinese]
    spread = Links(word_links.english.repeat(sizes), ranges(word_starts[word_links.chinese], sizes))
    return Bitext(forms, lemmas, words, letters, weights, word_links, (direct, spread))
