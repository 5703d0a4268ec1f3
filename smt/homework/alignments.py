"""Alignment error rate (Och and Ney 2003), and the labelled alignments that it is measured on.

A labelled point is sure, written `2-1`, or only possible, written `2?1`. With A the points that
were found, S the sure ones, and P the sure and the possible ones, over all the pairs:

    precision = |A ∩ P| / |A|      recall = |A ∩ S| / |S|
    AER = 1 − (|A ∩ P| + |A ∩ S|) / (|A| + |S|)
"""

from collections.abc import Iterable, Sequence
from reprlib import repr as shortened
from typing import NamedTuple

from smt.corpus.files import read_lines
from smt.errors import InputError
from smt.homework.notebooks import FOLDER
from smt.training.aligned_pair import read_points
from smt.training.aligner import Grid
from smt.training.bitext import Point
from smt.training.ibm1 import Model1
from smt.training.sentences import Sentences

type Alignment = str | Iterable[Point]
MODEL1_ITERATIONS = 5


class LabelledPair(NamedTuple):
    english: tuple[str, ...]
    chinese: tuple[str, ...]
    sure: frozenset[Point]
    possible: frozenset[Point] = frozenset()  # besides the sure ones

    def checked(self, alignment: Alignment) -> set[Point]:
        """The points of a user's alignment of this pair."""
        try:
            points = read_points(alignment, 1)
        except InputError:
            raise InputError(
                f"The alignment of “{' '.join(self.english)}” is {shortened(alignment)}. It should "
                "be a list of points, like [(0, 0), (2, 1)]: positions, not words."
            ) from None
        for i, j in points:
            if not (0 <= i < len(self.english) and 0 <= j < len(self.chinese)):
                raise InputError(
                    f"The alignment of “{' '.join(self.english)}” has the point ({i}, {j}), but "
                    f"the pair has {len(self.english)} English and {len(self.chinese)} Chinese "
                    "tokens. A point is (English position, Chinese position), counted from 0."
                )
        return set(points)


class AlignmentScores(NamedTuple):
    aer: float
    precision: float
    recall: float

    def __repr__(self) -> str:
        return f"AER = {self.aer:.1f}, precision = {self.precision:.1f}, recall = {self.recall:.1f}"


def checked_alignments(
    alignments: Iterable[Alignment], corpus: Sequence[Sequence[Sequence[str]]]
) -> list[list[Point]]:
    """What a student's aligner returned for these pairs of token lists, or else its mistake."""
    wanted = f"It should return {len(corpus):,} lists of points, one for each pair"
    if isinstance(alignments, str) or not isinstance(alignments, Iterable):
        raise InputError(f"The aligner returned {shortened(alignments)}. {wanted}.")
    alignments = list(alignments)
    if len(alignments) != len(corpus):
        raise InputError(
            f"The aligner returned a list of {len(alignments):,}. {wanted}. "
            "Are `append` and `return` in the right loops?"
        )
    return [
        sorted(LabelledPair(tuple(english), tuple(chinese), frozenset()).checked(alignment))
        for alignment, (english, chinese) in zip(alignments, corpus, strict=True)
    ]


def alignment_error_rate(
    alignments: Iterable[Alignment], labelled: Sequence[LabelledPair]
) -> AlignmentScores:
    """Each from 0 to 100. An alignment is like `"0-0 2-1"` or `[(0, 0), (2, 1)]`."""
    if isinstance(alignments, str) or not isinstance(alignments, Iterable):
        raise InputError("Give a list of alignments, one for each labelled pair.")
    alignments = list(alignments)
    if len(alignments) != len(labelled) or not labelled:
        raise InputError(
            f"There are {len(alignments):,} alignments for {len(labelled):,} labelled pairs."
        )
    found = sure = found_sure = found_possible = 0
    for alignment, pair in zip(alignments, labelled, strict=True):
        points = pair.checked(alignment)
        found += len(points)
        sure += len(pair.sure)
        found_sure += len(points & pair.sure)
        found_possible += len(points & (pair.sure | pair.possible))
    return AlignmentScores(
        aer=100 - 100 * (found_possible + found_sure) / max(found + sure, 1),
        precision=100 * found_possible / max(found, 1),
        recall=100 * found_sure / max(sure, 1),
    )


def labelled_alignments() -> list[LabelledPair]:
    """Model-labelled. The tokens are stored with the labels, so no tokeniser can shift them."""
    pairs = []
    for number, line in enumerate(read_lines(FOLDER / "alignments.tsv"), 1):
        english, chinese, written = map(str.split, line.split("\t"))
        sure, possible = (
            read_points(" ".join(p.replace("?", "-") for p in written if mark in p), number)
            for mark in "-?"
        )
        tokens = tuple(english), tuple(chinese)
        pairs.append(LabelledPair(*tokens, frozenset(sure), frozenset(possible)))
    return pairs


def model1_alignments(corpus: Sequence[Sequence[Sequence[str]]]) -> list[list[Point]]:
    """For pairs of token lists: each Chinese word with its likeliest cause, unless that is NULL."""
    english, chinese = map(Sentences.of, zip(*corpus, strict=True))
    model = Model1(Grid(english, chinese))
    for _ in range(MODEL1_ITERATIONS):
        model.iterate()
    alignments: list[list[Point]] = [[] for _ in corpus]
    for batch in model.grid.batches:
        chances = model.posteriors(batch)
        causes, beats_null = chances.argmax(axis=2), chances.max(axis=2) > 1 - chances.sum(axis=2)
        for j, pair in zip(*beats_null.nonzero(), strict=True):
            number = english.sentence_of[batch.english[0, pair]]
            alignments[number].append((int(causes[j, pair]), int(j)))
    return alignments
