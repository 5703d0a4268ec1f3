"""The whole of training, in order: prepare the text, align it, count, and tune."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, Floats, Ints, ranges
from smt.corpus.dictionary import Definition
from smt.corpus.pairs import Pair
from smt.errors import InputError
from smt.model.model import Model
from smt.text import chinese, english
from smt.text.characters import characters
from smt.training import clues, dictionary, glossary, kneser_ney, phrase_table, word_table
from smt.training.alignment import Links, align
from smt.training.sentences import Sentences
from smt.training.tables import table_arrays
from smt.training.tuning import tune

LONGEST_ENGLISH, LONGEST_CHINESE = 60, 120  # words and characters; aligning costs their product
# The least count for an n-gram of each length. Only down-weighted text falls below 1.
WORD_NGRAMS = (0, 0.3, 0.6)
CHARACTER_NGRAMS = (0, 0.1, 0.3, 0.6, 0.6, 0.6)

Progress = Callable[[str, float], None]
"""Told the stage's name, and what share of that stage is done."""


class PairSource(NamedTuple):
    name: str
    pairs: Sequence[Pair]
    weight: float = 1.0  # how much one of its sentences counts


class UsageSource(NamedTuple):
    name: str
    lines: Sequence[str]
    weight: float = 1.0


def train(
    sources: Sequence[PairSource],
    usage: Sequence[UsageSource] = (),
    definitions: Sequence[Definition] = (),
    dev: Sequence[Pair] = (),
    progress: Progress = lambda stage, share: None,
) -> Model:
    tokens, segmented, pair_weights, used = [], [], [], []
    for source in sources:
        before = len(tokens)
        for number, pair in enumerate(source.pairs):
            if number % 2000 == 0:
                progress(f"Preparing {source.name}", number / len(source.pairs))
            source_side, text = english.tokenize(pair.english), chinese.normalize(pair.chinese)
            if 0 < len(source_side) <= LONGEST_ENGLISH and 0 < len(text) <= LONGEST_CHINESE:
                tokens.append(source_side)
                segmented.append(chinese.segment(text))
        kept = len(tokens) - before
        pair_weights += [source.weight] * kept
        used.append(
            {
                "name": source.name,
                "weight": source.weight,
                "pairs": kept,
                "skipped": len(source.pairs) - kept,
            }
        )
    if not tokens:
        raise InputError("There is no pair to train on.")
    weights = np.array(pair_weights)
    forms = Sentences.of([token.form for token in sentence] for sentence in tokens)
    lemma_of = {token.form: token.lemma for token in {t for sentence in tokens for t in sentence}}
    lemmas = forms.renamed(lemma_of.__getitem__)
    words = Sentences.of(segmented)
    letters, word_starts = words.split(characters)

    word_links = align(lemmas, words, weights, lambda share: progress("Aligning words", share))
    letter_links = align(
        lemmas, letters, weights, lambda share: progress("Aligning characters", share)
    )
    alignments = (letter_links, _spread(word_links, word_starts))

    progress("Counting phrases", 0)
    word_rows = word_table.estimate(lemmas, words, word_links, weights)
    phrase_rows = phrase_table.estimate(forms, lemmas, letters, alignments, weights)
    sections: dict[str, Arrays] = {
        "words": table_arrays(word_rows, exact=True),
        "phrases": table_arrays(phrase_rows, phrase_table.EXTRA),
    }
    progress("Learning clues", 0)
    sections["clues"] = clues.estimate(forms, lemmas, letters, letter_links, weights)

    progress("Counting Chinese usage", 0)
    for text in usage:
        lines = [chinese.segment(chinese.normalize(line)) for line in text.lines if line.strip()]
        segmented += lines
        pair_weights += [text.weight] * len(lines)
        used.append({"name": text.name, "weight": text.weight, "lines": len(lines)})
    words, weights = Sentences.of(segmented), np.array(pair_weights)
    sections["word_usage"] = kneser_ney.estimate(words, weights, WORD_NGRAMS, keep_counts=True)
    sections["character_usage"] = kneser_ney.estimate(
        words.split(characters)[0], weights, CHARACTER_NGRAMS
    )

    progress("Building the dictionary", 0)
    counts = dict(
        zip(
            words.vocabulary,
            np.bincount(words.ids, weights[words.sentence_of]).tolist(),
            strict=True,
        )
    )
    listed = dictionary.estimate(
        definitions, lambda word: 1 + chinese.commonness(word) + 100 * counts.get(word, 0)
    )
    sections["dictionary"] = table_arrays(listed)
    sections["glossary"] = glossary.estimate(counts, word_rows, definitions)
    progress("Done", 0)

    model = Model({"sources": used, "weights": {}}, sections)
    if dev:
        model = model.with_weights(
            {
                method: tune(
                    model,
                    method,
                    dev,
                    lambda share, method=method: progress(f"Tuning {method}", share),
                )
                for method in ("words", "phrases")
            }
        )
    return model


def _spread(links: Links, word_starts: Ints) -> Links:
    """Links to words, as links to each of their characters."""
    sizes = np.diff(word_starts)[links.chinese]
    return Links(np.repeat(links.english, sizes), ranges(word_starts[links.chinese], sizes))
