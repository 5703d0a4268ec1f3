"""The whole of training, in order: prepare the text, link its words, count, and tune."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from smt.arrays import Arrays
from smt.corpus.dictionary import Definition
from smt.corpus.pairs import Pair
from smt.corpus.treebank import Treebank
from smt.errors import InputError
from smt.model.model import Model
from smt.text import chinese, english
from smt.text.characters import characters
from smt.training import clues, dictionary, glossary, kneser_ney, phrase_table, word_table
from smt.training.bitext import Bitext, PreparedPair, link
from smt.training.syntax import train as syntax
from smt.training.tables import table_arrays
from smt.training.tuning import tune

LONGEST_ENGLISH, LONGEST_CHINESE = 60, 120  # words and characters; aligning costs their product
LEAST_WEIGHT, MOST_WEIGHT = 0.001, 1000
# The least count for an n-gram of each length. Only down-weighted text falls below 1.
WORD_NGRAMS = (0, 0.5, 0.9)
CHARACTER_NGRAMS = (0, 0.02, 0.3, 0.6, 1.5, 1.5)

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
    base: Model | None = None,
    treebank: Treebank | None = None,
) -> Model:
    """A model of these texts, alone or on top of `base`. With `dev`, its weights are tuned.

    With a `treebank` it also has a parser and the tree channel.
    """
    for name, _, weight in (*sources, *usage):
        if not LEAST_WEIGHT <= weight <= MOST_WEIGHT:
            raise InputError(
                f"The weight of {name} must be from {LEAST_WEIGHT} to {MOST_WEIGHT}, not {weight}."
            )
    pairs: list[PreparedPair] = []
    used: list[dict[str, Any]] = []
    for source in sources:
        prepared = _prepare(source, progress)
        pairs += prepared
        counts = {"pairs": len(prepared), "skipped": len(source.pairs) - len(prepared)}
        used.append({"name": source.name, "weight": source.weight} | counts)
    if not pairs:
        raise InputError(
            f"There is no pair of at most {LONGEST_ENGLISH} English words and {LONGEST_CHINESE} "
            "Chinese characters to train on. Split longer texts into sentences."
        )
    used += [{"name": text.name, "weight": text.weight, "lines": len(text.lines)} for text in usage]

    progress("Reading the dictionary", 0)
    translations = dictionary.translations(definitions)
    bitext = link(pairs, [(found.english, found.chinese) for found in translations], progress)
    to_parse = syntax.worth_parsing(pairs) if treebank else {}
    del pairs  # Millions of small objects, in a large corpus.
    sections = estimate(bitext, usage, definitions, translations, progress)
    about: dict[str, Any] = {"sources": used, "weights": {}}
    if treebank:
        sections |= syntax.estimate(treebank.trees, to_parse, bitext, progress)
        about["treebank"] = {"name": treebank.name, "trees": len(treebank.trees)}
    model = Model(about, sections)
    if base:
        model = model.on_top_of(base)
    tunable = ("words", "phrases", "tree") if treebank else ("words", "phrases")
    for method in tunable if dev else ():
        weights = tune(model, method, dev, partial(progress, f"Tuning {method}"))
        model = model.with_weights({method: weights})
    return model


def estimate(
    bitext: Bitext,
    usage: Sequence[UsageSource],
    definitions: Sequence[Definition],
    translations: Sequence[dictionary.Translation],
    progress: Progress,
) -> dict[str, Arrays]:
    """The sections of a model file."""
    progress("Counting words and phrases", 0)
    word_rows = word_table.estimate(bitext)
    phrases = phrase_table.estimate(bitext)
    sections = {
        "words": table_arrays(word_rows, exact=True),
        "phrases": table_arrays(phrases.rows, phrase_table.JOINS),
    }
    progress("Learning order and wording", 0)
    sections["clues"] = clues.estimate(bitext, phrases)

    progress("Counting Chinese usage", 0)
    words, weights = bitext.words, bitext.weights
    for text in usage:
        lines = (chinese.segment(chinese.normalize(line)) for line in text.lines)
        words = words.extended(filter(None, lines))
        weights = np.append(weights, [text.weight] * (len(words) - len(weights)))
    sections["word_usage"] = kneser_ney.estimate(words, weights, WORD_NGRAMS, keep_counts=True)
    letters = words.split(characters)[0]
    sections["character_usage"] = kneser_ney.estimate(letters, weights, CHARACTER_NGRAMS)

    progress("Writing the glossary", 0)
    totals = np.bincount(words.ids, weights[words.sentence_of]).tolist()
    counts = dict(zip(words.vocabulary, totals, strict=True))
    sections["dictionary"] = table_arrays(dictionary.estimate(translations, counts))
    sections["glossary"] = glossary.estimate(counts, word_rows, definitions)
    return sections


def _prepare(source: PairSource, progress: Progress) -> list[PreparedPair]:
    prepared = []
    for number, pair in enumerate(source.pairs):
        if number % 2000 == 0:
            progress(f"Preparing {source.name}", number / len(source.pairs))
        if len(pair.english) + len(pair.chinese) > 30 * LONGEST_ENGLISH:
            continue
        tokens, text = english.tokenize(pair.english), chinese.normalize(pair.chinese)
        if 0 < len(tokens) <= LONGEST_ENGLISH and 0 < len(text) <= LONGEST_CHINESE:
            prepared.append(PreparedPair(tokens, chinese.segment(text), source.weight))
    return prepared
