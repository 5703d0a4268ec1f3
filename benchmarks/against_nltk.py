"""Against NLTK: its IBM Model 1 and its stack decoder, given the same words and tables.

Both Model 1s allow NULL, and are timed from lists of words to a table.
"""

import warnings
from collections.abc import Iterator, Sequence

from nltk.translate import AlignedSent, IBMModel1, PhraseTable, StackDecoder

import smt
from benchmarks.cost import Cost, Fresh
from benchmarks.inputs import Inputs
from benchmarks.python import translate_all
from benchmarks.table import Row, timed
from smt.corpus.pairs import Pair
from smt.model.ngrams import NO_CONTEXT
from smt.model.table import LONGEST_PHRASE
from smt.text import chinese, english
from smt.text.characters import characters
from smt.training.aligner import Grid
from smt.training.ibm1 import Model1
from smt.training.sentences import Sentences

PAIRS, ITERATIONS, DECODED = 20_000, 5, 20
Side = list[list[str]]


def measure(inputs: Inputs) -> Iterator[Row]:
    pairs = inputs.training[:: len(inputs.training) // PAIRS][:PAIRS]
    sources = [[token.lemma for token in english.tokenize(pair.english)] for pair in pairs]
    targets = [chinese.segment(chinese.normalize(pair.chinese)) for pair in pairs]
    costs = []
    for model_1 in (_our_model_1, _their_model_1):
        with Fresh() as python:
            costs.append(python.cost(model_1, sources, targets))
    yield from _rows(f"Model 1, {PAIRS:,} pairs, {ITERATIONS} iterations", *costs)

    pairs = inputs.everyday[:DECODED]
    with Fresh() as python:
        python.call(translate_all, inputs.warm_up, "beam")
        costs = [python.cost(translate_all, pairs, "beam"), python.cost(_their_decoder, pairs)]
    yield from _rows(f"Beam search, {DECODED} sentences", *costs)


def _rows(what: str, ours: Cost, theirs: Cost) -> Iterator[Row]:
    yield timed(what, ours)
    yield timed("  NLTK's", theirs, note=f"{theirs.cpu / ours.cpu:.0f} times ours")


def _our_model_1(sources: Side, targets: Side) -> None:
    grid = Grid(Sentences.of(sources), Sentences.of(targets))
    model = Model1(grid)
    for _ in range(ITERATIONS):
        model.iterate()


def _their_model_1(sources: Side, targets: Side) -> None:
    IBMModel1(list(map(AlignedSent, targets, sources, strict=True)), ITERATIONS)


def _their_decoder(pairs: Sequence[Pair]) -> None:
    """At its defaults, with our phrase table and character model."""
    model = smt.load_model()
    usage, table = model.character_language_model, PhraseTable()

    class Usage:
        def probability(self, phrase: Sequence[str]) -> float:
            return usage.score(NO_CONTEXT, usage.encode(phrase))[0]

        def probability_change(self, context: object, phrase: Sequence[str]) -> float:
            return self.probability(phrase)

    sentences = [[token.form for token in english.tokenize(pair.english)] for pair in pairs]
    for phrase in {
        tuple(words[start : start + length])
        for words in sentences
        for start in range(len(words))
        for length in range(1, LONGEST_PHRASE + 1)
    }:
        for entry in model.phrases.lookup(" ".join(phrase)):
            table.add(phrase, tuple(characters(entry.chinese)), entry.forward)
    decoder = StackDecoder(table, Usage())
    with warnings.catch_warnings(action="ignore"):  # It gives up on a word that the table lacks.
        for words in sentences:
            decoder.translate(words)
