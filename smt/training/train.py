"""The whole of training, in order: prepare the text, align its words, count, and tune."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import chain
from textwrap import shorten
from typing import Any, NamedTuple

import numpy as np

from smt.arrays import Arrays
from smt.corpus.dictionary import Definition
from smt.corpus.pairs import Pair
from smt.corpus.treebank import Treebank
from smt.errors import InputError
from smt.model.model import Model
from smt.model.terms import Term, Terms, as_token, term_arrays
from smt.text import chinese
from smt.text.characters import characters
from smt.training import dictionary, features, glossary, kneser_ney, phrase_table, word_table
from smt.training.bitext import Bitext, Point, PreparedPair, Progress, Tokenizer, aligned
from smt.training.ready import ready_phrase_table
from smt.training.syntax import train as syntax
from smt.training.tables import table_arrays
from smt.training.terms import can_be_aligned, terms_in
from smt.training.tuning import tune
from smt.training.wording import Wording

LONGEST_ENGLISH, LONGEST_CHINESE = 60, 120  # words and characters; aligning costs their product
LARGE_CORPUS = 20_000  # pairs, from which memory matters more than a second
LEAST_WEIGHT, MOST_WEIGHT = 0.001, 1000
# The least count for an n-gram of each length. Only down-weighted text falls below 1.
WORD_NGRAMS = (0, 0.5, 0.9)
CHARACTER_NGRAMS = (0, 0.02, 0.3, 0.6, 1.5, 1.5)


class PairSource(NamedTuple):
    name: str
    pairs: Sequence[Pair]
    weight: float = 1.0  # how much one of its sentences counts
    tokenized: bool = False  # whether the spaces on both sides are the word boundaries
    alignments: Sequence[Collection[Point]] | None = None  # one a pair, in place of learning them

    @property
    def can_teach_terms(self) -> bool:
        """What is weighted down is only evidence, and what is cut up already stays so."""
        return self.weight >= 1 and not self.tokenized and self.alignments is None

    def reworded(self, wording: Wording) -> PairSource:
        lines = _reworded([pair.chinese for pair in self.pairs], wording)
        return self._replace(
            pairs=list(map(Pair, (pair.english for pair in self.pairs), lines, strict=True))
        )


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
    wording: Wording | None = None,
) -> Model:
    """A model of these texts, alone or on top of `base`. With `dev`, its weights are tuned.

    With a `treebank` it also has a parser and the tree channel. A `wording` is applied to
    the texts and to the dictionary's translations.
    """
    if wording:
        sources = [source.reworded(wording) for source in sources]
        usage = [text._replace(lines=_reworded(text.lines, wording)) for text in usage]
    weights = [(s.name, s.weight) for s in sources] + [(text.name, text.weight) for text in usage]
    for name, weight in weights:
        if not LEAST_WEIGHT <= weight <= MOST_WEIGHT:
            raise InputError(
                f"The weight of {name} must be from {LEAST_WEIGHT} to {MOST_WEIGHT}, not {weight}."
            )
    if len({source.alignments is None for source in sources}) > 1:
        raise InputError("Give alignments for every source of pairs, or for none.")
    pairs: list[PreparedPair] = []
    used: list[dict[str, Any]] = []
    terms: list[Term] = []
    for source in sources:
        taught = terms_in(source.pairs) if source.can_teach_terms else {}
        terms += chain.from_iterable(taught.values())
        prepared = _prepare(source, taught, progress)
        pairs += prepared
        counts = {"pairs": len(prepared), "skipped": len(source.pairs) - len(prepared)}
        if taught:
            counts["terms"] = len(taught)
        used.append({"name": source.name, "weight": source.weight} | counts)
    if not pairs:
        raise InputError(
            f"There is no pair of at most {LONGEST_ENGLISH} English words and {LONGEST_CHINESE} "
            "Chinese characters to train on. Split longer texts into sentences."
        )
    used += [{"name": text.name, "weight": text.weight, "lines": len(text.lines)} for text in usage]

    progress("Reading the dictionary", 0)
    translations = dictionary.translations(definitions)
    if wording:
        translations = [found._replace(chinese=wording(found.chinese)) for found in translations]
    bitext = aligned(pairs, [(found.english, found.chinese) for found in translations], progress)
    to_parse = syntax.worth_parsing(pairs) if treebank else {}
    del pairs, prepared  # Millions of small objects, in a large corpus.
    if len(bitext.weights) > LARGE_CORPUS:
        chinese.unload_dictionaries()
    sections = estimate(bitext, usage, definitions, translations, terms, progress)
    if terms:
        sections["terms"] = term_arrays(terms)
    about: dict[str, Any] = {"sources": used, "weights": {}}
    if treebank:
        sections |= syntax.estimate(treebank.trees, to_parse, bitext, progress)
        about["treebank"] = {"name": treebank.name, "trees": len(treebank.trees)}
    del bitext
    model = Model(about, sections)
    if base:
        model = model.on_top_of(base)
    else:
        progress("Making the phrase table ready", 0)
        model = Model(about, sections | {"phrases": ready_phrase_table(model)})
    script = chinese.script_of([pair.chinese for pair in dev])
    dev = [Pair(pair.english, chinese.normalize(pair.chinese, script)) for pair in dev]
    tunable = ("words", "phrases", "tree") if treebank else ("words", "phrases")
    for method in tunable if dev else ():
        tuned = tune(model, method, dev, partial(progress, f"Tuning {method}"))
        model = model.with_weights({method: tuned})
    return model


def estimate(
    bitext: Bitext,
    usage: Sequence[UsageSource],
    definitions: Sequence[Definition],
    translations: Sequence[dictionary.Translation],
    terms: Sequence[Term],
    progress: Progress,
) -> dict[str, Arrays]:
    """The sections of a model file."""
    progress("Counting words and phrases", 0)
    word_rows = word_table.estimate(bitext)
    phrases = phrase_table.estimate(bitext)
    sections = {
        "words": table_arrays(word_rows, exact=True),
        "phrases": table_arrays(phrases.rows, phrase_table.REORDERING),
    }
    if len(insertions := word_table.insertions(bitext)):
        sections["insertions"] = table_arrays(insertions, exact=True)
    progress("Learning order and wording", 0)
    phrases = features.worth_studying(phrases)  # The rest are a third of the memory in use.
    sections["clues"] = features.estimate(bitext, phrases)
    del phrases

    progress("Counting the language models", 0)
    words, weights = bitext.words, bitext.weights
    for text in usage:
        script = chinese.script_of(text.lines)
        lines = (chinese.segment(chinese.normalize(line, script)) for line in text.lines)
        words = words.extended(filter(None, lines))
        weights = np.append(weights, [text.weight] * (len(words) - len(weights)))
    sections["word_usage"] = kneser_ney.estimate(words, weights, WORD_NGRAMS, keep_counts=True)
    letters = words.split(characters)[0]
    sections["character_usage"] = kneser_ney.estimate(letters, weights, CHARACTER_NGRAMS)

    progress("Writing the glossary", 0)
    totals = np.bincount(words.ids, weights[words.sentence_of]).tolist()
    counts = dict(zip(words.vocabulary, totals, strict=True))
    sections["dictionary"] = table_arrays(dictionary.estimate(translations, counts))
    sections["glossary"] = glossary.estimate(bitext, counts, definitions, terms)
    return sections


def left_out(model: Model) -> list[str]:
    """A sentence for each source that had pairs too long to align."""
    return [
        f"{source['name']}: Left out {source['skipped']:,} of "
        f"{source['skipped'] + source['pairs']:,} pairs as too long (over {LONGEST_ENGLISH} "
        f"English words and marks, or {LONGEST_CHINESE} Chinese characters)."
        for source in model.about["sources"]
        if source.get("skipped")
    ]


def _reworded(lines: Sequence[str], wording: Wording) -> list[str]:
    script = chinese.script_of(lines)
    return [wording(chinese.to_traditional(line, script)) for line in lines]


def _prepare(
    source: PairSource, taught: Mapping[int, Sequence[Term]], progress: Progress
) -> list[PreparedPair]:
    if source.alignments is not None and len(source.alignments) != len(source.pairs):
        raise InputError(
            f"There are {len(source.alignments):,} alignments for {len(source.pairs):,} pairs."
        )
    prepared, tokenize = [], Tokenizer(source.pairs, source.tokenized)
    whole = Terms(chain.from_iterable(taught.values()))
    if can_be_aligned(whole.all):
        whole, taught = Terms([]), {}
    for number, pair in enumerate(source.pairs):
        if number % 2000 == 0:
            progress(f"Preparing {source.name}", number / len(source.pairs))
        if len(pair.english) + len(pair.chinese) > 30 * LONGEST_ENGLISH:
            continue
        tokens, words, length = tokenize(pair)
        if terms := taught.get(number):
            tokens, words = [as_token(terms[0].english, terms)], [terms[0].chinese]
        elif taught:
            words = whole.rejoined(words)
        if not (0 < len(tokens) <= LONGEST_ENGLISH and 0 < length <= LONGEST_CHINESE):
            continue
        given = None if source.alignments is None else source.alignments[number]
        for i, j in given or ():
            if not (0 <= i < len(tokens) and 0 <= j < len(words)):
                raise InputError(
                    f"The alignment of the pair “{shorten(pair.english, 60)}” has {i}-{j}, but "
                    f"it has {len(tokens)} English and {len(words)} Chinese tokens, counted from 0."
                )
        prepared.append(PreparedPair(tokens, words, source.weight, given))
    return prepared
