"""Sentence pairs as batches for the network, and the vocabulary that they need."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from smt.arrays import Ints
from smt.decoding.phrasebook import likeliest_entry
from smt.model.model import Model
from smt.neural.vocabulary import (
    EDGE,
    PAD,
    PLACEHOLDER,
    RESERVED,
    UNKNOWN,
    Vocabulary,
    kind_of,
    with_placeholders,
)
from smt.text.characters import has_chinese
from smt.text.chinese import normalize, script_of
from smt.text.english import Token, tokenize
from smt.text.tokens import tokens_of
from smt.training.train import LONGEST_CHINESE, LONGEST_ENGLISH, PairSource

LEAST_COUNT = 3  # a rarer word has only its hint
MOST_ENGLISH, MOST_CHINESE = 12_000, 4500
BATCH_SIZE = 4000  # tokens and characters


class Example(NamedTuple):
    tokens: Sequence[Token]
    chinese: str  # with placeholders
    hidden: set[int]  # the tokens that those stand for
    weight: float


def examples_of(source: PairSource) -> Iterator[Example]:
    """A token is hidden if the Chinese has it just as a rule or the English gives it."""
    script = script_of([pair.chinese for pair in source.pairs])
    for pair in source.pairs:
        tokens = tokenize(pair.english)
        copies = {
            at: token.translations if token.is_literal else (token.text,)
            for at, token in enumerate(tokens)
            if token.is_word or token.is_literal
        }
        chinese, hidden = with_placeholders(normalize(pair.chinese, script), copies)
        if 0 < len(tokens) <= LONGEST_ENGLISH and 0 < len(chinese) <= LONGEST_CHINESE:
            yield Example(tokens, chinese, hidden, source.weight)


def hints_of(model: Model) -> dict[str, str]:
    """Greedy's translation of every word that the model knows."""
    hints = {}
    for word in sorted({*model.words.all_english(), *model.dictionary.all_english()}):
        tokens = tokens_of(word) if word and " " not in word else ()
        if len(tokens) == 1 and not tokens[0].translations:
            chinese = likeliest_entry(model, tokens[0]).chinese
            if has_chinese(chinese) or not tokens[0].is_word:
                hints[word] = chinese
    return hints


def vocabulary_of(examples: Sequence[Example], hints: dict[str, str]) -> Vocabulary:
    english: Counter[str] = Counter()
    chinese_counts = Counter("".join(hints.values()))
    for tokens, chinese, hidden, weight in examples:
        for at, token in enumerate(tokens):
            for word in {kind_of(token)} if at in hidden else {token.form, token.lemma}:
                english[word] += weight  # type: ignore[assignment]
        chinese_counts.update(chinese)
    words = [word for word, count in _by_count(english)[:MOST_ENGLISH] if count >= LEAST_COUNT]
    characters = [character for character, _ in _by_count(chinese_counts)[:MOST_CHINESE]]
    return Vocabulary([*RESERVED, *words], [*RESERVED, *characters], hints)


def _by_count(counts: Counter[str]) -> list[tuple[str, int]]:
    found = [item for item in counts.items() if item[0] not in (*RESERVED, " ")]
    return sorted(found, key=lambda item: (-item[1], item[0]))


class Batches:
    def __init__(self, examples: Sequence[Example], vocabulary: Vocabulary) -> None:
        self._weights = [example.weight for example in examples]
        self._sources = [np.array(vocabulary.source(e.tokens, e.hidden)) for e in examples]
        self._targets = [np.array([EDGE, *vocabulary.target(e.chinese), EDGE]) for e in examples]
        forms = np.concatenate([source[:, :2].max(axis=1) for source in self._sources])
        # The rarer a word, the more often it is withheld, so that the network learns to use hints.
        self._withheld = 0.03 + 2 / (4 + np.bincount(forms, minlength=len(vocabulary.english)))
        self._withheld[: PLACEHOLDER + 1] = 0

    def epoch(self, number: int) -> list[tuple[Ints, Ints]]:
        """A pair is drawn as many times as its weight, on average. Like lengths go together."""
        chance = random.Random(number)
        drawn = [n for n, w in enumerate(self._weights) for _ in range(int(w + chance.random()))]
        chance.shuffle(drawn)
        batches = [self._padded(group) for group in self._groups(drawn)]
        chance.shuffle(batches)
        draws = np.random.default_rng(number)
        for source, _ in batches:
            words = source[..., :2]
            words[draws.random(words.shape[:2]) < self._withheld[words[..., 0]]] = UNKNOWN
        return batches

    def in_order(self) -> list[tuple[Ints, Ints]]:
        return [self._padded(group) for group in self._groups(range(len(self._weights)))]

    def _groups(self, numbers: Sequence[int]) -> Iterator[list[int]]:
        group: list[int] = []
        longest = (0, 0)
        for n in sorted(numbers, key=lambda n: (len(self._targets[n]), len(self._sources[n]))):
            sizes = len(self._sources[n]), len(self._targets[n])
            longest = max(longest[0], sizes[0]), sizes[1]
            if group and sum(longest) * (len(group) + 1) > BATCH_SIZE:
                yield group
                group, longest = [], sizes
            group.append(n)
        if group:
            yield group

    def _padded(self, group: Sequence[int]) -> tuple[Ints, Ints]:
        return _stack([self._sources[n] for n in group]), _stack([self._targets[n] for n in group])


def _stack(rows: Sequence[Ints]) -> Ints:
    stacked = np.full((len(rows), *max(row.shape for row in rows)), PAD)
    for place, row in zip(stacked, rows, strict=True):
        place[: len(row)] = row
    return stacked
