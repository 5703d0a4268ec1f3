"""A corpus small enough to type and to watch: each iteration of EM, then alignments and phrases.

The models are the trainer's own. The trainer makes the two directions agree; here each learns
alone, as in the textbooks, and so the likelihood of an IBM model never falls.
"""

import re
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats
from smt.corpus.columns import chinese_share, is_english
from smt.corpus.files import split_lines, tidy
from smt.errors import InputError
from smt.text import chinese, english
from smt.text.characters import HAN, has_chinese
from smt.training.aligner import Aligner, Batch, Grid
from smt.training.alignment import IBM1_ITERATIONS, Alignment, symmetrise
from smt.training.extraction import extract
from smt.training.hmm import HMM
from smt.training.ibm1 import Model1
from smt.training.ibm2 import Model2
from smt.training.ibm3 import MOST_WORDS, Model3
from smt.training.sentences import Sentences
from smt.training.symmetrisation import HEURISTICS, likeliest_sources

MOST_PAIRS = 12
AVERAGE = "average"  # the trainer's own way to symmetrise

# A line is parted at "=" or a tab, or else where the language changes.
_SIDES = re.compile(rf"(.*?)[=＝\t](.*)|(\W*[{HAN}][^A-Za-z]*)([^{HAN}]*)|([^{HAN}]*)(.*)")


class SentencePair(NamedTuple):
    english: tuple[str, ...]
    chinese: tuple[str, ...]


class Kind(StrEnum):
    MODEL_1 = "Model 1"
    MODEL_2 = "Model 2"
    HMM = "HMM"
    MODEL_3 = "Model 3"


_MODELS: dict[Kind, type[Aligner]] = {
    Kind.MODEL_1: Model1,
    Kind.MODEL_2: Model2,
    Kind.HMM: HMM,
    Kind.MODEL_3: Model3,
}


class Iteration(NamedTuple):
    """Every array is [target word, source word], with a last column for NULL if it is allowed."""

    before: Floats  # the table t that the E step used
    posteriors: list[Floats]  # for each pair, the chance of each alignment point
    counts: Floats  # those chances, added up by word
    totals: Floats  # [source word]: what the M step divides by
    table: Floats  # the new t
    log_likelihood: float  # of the corpus, by the model as it stood before this iteration
    places: list[Floats]  # Model 2: the new a, for each pair
    jumps: Floats | None  # HMM: the new weights of jumps
    fertility: Floats | None  # Model 3: the new n, as [k, source word]


class Agreement(NamedTuple):
    """One pair's alignment, each as [Chinese word, English word]."""

    forward: Floats
    backward: Floats
    mean: Floats
    kept: Flags
    choices: tuple[Flags, Flags]  # each word's likeliest source, forward and backward


class PhrasePair(NamedTuple):
    english: range
    chinese: range


def read_typed(text: str) -> tuple[SentencePair, ...]:
    """Lines of `english = 中文`, either way round, less marks. Unspaced Chinese is segmented."""
    lines = [(n, line) for n, line in enumerate(split_lines(text), 1) if tidy(line)]
    if not 0 < len(lines) <= MOST_PAIRS:
        raise InputError(f"Type from 1 to {MOST_PAIRS} pairs, one a line. There are {len(lines)}.")
    return tuple(_pair(number, line) for number, line in lines)


def sides(pairs: tuple[SentencePair, ...]) -> tuple[Sentences, Sentences]:
    return Sentences.of(p.english for p in pairs), Sentences.of(p.chinese for p in pairs)


def history(
    english: Sentences,
    chinese: Sentences,
    kind: Kind,
    iterations: int,
    use_null: bool = True,
    reverse: bool = False,
) -> list[Iteration]:
    """The later models start from Model 1's table."""
    model: Aligner = Model1(Grid(english, chinese), reverse, use_null)
    if kind is not Kind.MODEL_1:
        for _ in range(IBM1_ITERATIONS):
            model.iterate()
    model = _MODELS[kind].after(model)
    return [_recorded_iteration(model) for _ in range(iterations)]


def agreement(
    pairs: tuple[SentencePair, ...], pair: int, *directions: Iteration, way: str = AVERAGE
) -> Agreement:
    """The symmetrisation of one iteration in each direction, English to Chinese first."""
    columns, rows = map(len, pairs[pair])
    there, back = (direction.posteriors[pair] for direction in directions)
    forward, backward = there[:, :columns], back[:, :rows].T  # without NULL
    choices = likeliest_sources(there)[:, :columns], likeliest_sources(back)[:, :rows].T
    kept = symmetrise(forward, backward) if way == AVERAGE else HEURISTICS[way](*choices)
    return Agreement(forward, backward, (forward + backward) / 2, kept, choices)


def phrase_pairs(kept: Flags) -> list[PhrasePair]:
    """All that agree with one pair's alignment, shortest first, by the trainer's extraction."""
    rows, columns = kept.shape
    source, target = (Sentences.of([[""] * length]) for length in (columns, rows))
    spans = extract(source, target, Alignment(*np.nonzero(kept.T)), columns, rows, rows)
    found = [PhrasePair(range(a, b), range(c, d)) for a, b, c, d in zip(*spans, strict=True)]
    return sorted(found, key=lambda p: (len(p.english), p.english.start, len(p.chinese)))


def _recorded_iteration(model: Aligner) -> Iteration:
    """`model.iterate()`, with its workings kept."""
    grid, by_pair = model.grid, {}

    def shown(chinese_by_english: Floats, null: Floats) -> Floats:
        columns = chinese_by_english.T if model.reverse else chinese_by_english
        return np.column_stack((columns, null)) if model.use_null else columns

    def square(by_word_pair: Floats, null: Floats) -> Floats:
        cells = np.zeros((len(grid.chinese.vocabulary), len(grid.english.vocabulary)))
        cells[grid.chinese_of, grid.english_of] = by_word_pair
        return shown(cells, null)

    def noted(batch: Batch) -> Floats:
        posteriors = model.posteriors(batch)
        targets = batch.english if model.reverse else batch.chinese
        for row, pair in enumerate(grid.english.sentence_of[batch.english[0]]):
            by_pair[pair] = shown(posteriors[:, row], model.null_counts[targets[:, row]].clip(0))
        return posteriors

    before = square(model.table, model.null)
    model.log_likelihood = 0.0
    expected = grid.expected_counts(noted)
    counts = square(
        expected, np.bincount(model.target.ids, model.null_counts.clip(0)).astype(float)
    )
    model.m_step(expected)
    shapes = zip(model.target.lengths, model.source.lengths, strict=True)
    return Iteration(
        before,
        [by_pair[pair] for pair in sorted(by_pair)],
        counts,
        counts.sum(axis=0),
        square(model.table, model.null),
        model.log_likelihood,
        [model.places[shape] for shape in shapes] if isinstance(model, Model2) else [],
        model.jumps if isinstance(model, HMM) else None,
        model.fertility.T if isinstance(model, Model3) else None,
    )


def _pair(number: int, line: str) -> SentencePair:
    match = _SIDES.fullmatch(line.strip())
    assert match
    left, right = sorted(
        (tidy(side) for side in match.groups() if side is not None), key=chinese_share
    )
    parts = [chinese.normalize(part) for part in right.split()]
    words = chinese.segment(parts[0]) if len(parts) == 1 else parts
    pair = SentencePair(
        tuple(token.spelling for token in english.tokenize(left) if token.is_word),
        tuple(bare for word in words if (bare := re.sub(r"^\W+|\W+$", "", word))),
    )
    if not all(pair) or not is_english(left) or not has_chinese(right):
        raise InputError(f"Line {number} needs English, then =, then Chinese.")
    if (longest := max(map(len, pair))) > MOST_WORDS:
        raise InputError(f"Line {number} has {longest} words on a side. The limit is {MOST_WORDS}.")
    return pair
