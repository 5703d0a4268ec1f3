"""One pair's word alignment, as `smt.align` gives it and `smt.train` takes it.

Written out, it is in the Pharaoh format that alignment tools share. `0-0 2-1` aligns English
token 0 to Chinese word 0, and English token 2 to Chinese word 1.
"""

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from html import escape

import numpy as np

from smt.corpus.files import Skipped
from smt.corpus.pairs import Pair
from smt.errors import InputError
from smt.training.alignment import align
from smt.training.bitext import Point, Progress, Tokenizer
from smt.training.sentences import Sentences

LONGEST_ALIGNED = 1000  # tokens on a side; the HMM's work grows with the cube of the length
_LONGEST_TEXT = 100 * LONGEST_ALIGNED  # characters; more is not even cut into tokens
_LARGEST_GRID = 2500  # cells that a notebook is asked to draw


@dataclass(frozen=True, repr=False)
class AlignedPair:
    english: tuple[str, ...]
    chinese: tuple[str, ...]
    points: tuple[Point, ...] = ()  # (index in `english`, index in `chinese`), in order

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points)

    def __str__(self) -> str:
        return " ".join(f"{i}-{j}" for i, j in self.points)

    def __repr__(self) -> str:
        """With the tokens that the numbers count. A bar in the text is escaped, as in Moses."""
        sides = (" ".join(side).replace("|", "&#124;") for side in (self.english, self.chinese))
        return " ||| ".join([*sides, str(self)])

    def _repr_html_(self) -> str:
        """The alignment matrix, with English down the side."""
        if not 0 < len(self.english) * len(self.chinese) <= _LARGEST_GRID:
            return f"<pre>{escape(repr(self))}</pre>"
        heads = "".join(f"<th>{j}<br>{escape(word)}</th>" for j, word in enumerate(self.chinese))
        rows = [f'<tr lang="zh-Hant"><th></th>{heads}</tr>']
        for i, token in enumerate(self.english):
            marks = ("●" if (i, j) in self.points else "·" for j in range(len(self.chinese)))
            cells = "".join(f"<td>{mark}</td>" for mark in marks)
            rows.append(f"<tr><th>{escape(token)} {i}</th>{cells}</tr>")
        return f"<table>{''.join(rows)}</table>"


def align_rows(
    rows: Sequence[Pair | None], tokenized: bool, progress: Progress
) -> tuple[list[AlignedPair], list[Skipped]]:
    """The trainer's word alignment of each row, and the rows that were too long to have one."""
    results, too_long = [AlignedPair((), ())] * len(rows), []
    usable, lemmas, segmented = [], [], []
    tokenize = Tokenizer(filter(None, rows), tokenized)
    for number, pair in enumerate(rows):
        if number % 2000 == 0:
            progress("Preparing the pairs", number / len(rows))
        if pair is None:
            continue
        if max(map(len, pair)) > _LONGEST_TEXT:
            too_long.append(Skipped(number + 1, f"of over {_LONGEST_TEXT:,} characters on a side"))
            continue
        tokens, words, _ = tokenize(pair)
        if tokenized:  # As they were given, not as they were normalised.
            results[number] = AlignedPair(tuple(pair.english.split()), tuple(pair.chinese.split()))
        else:
            results[number] = AlignedPair(tuple(token.spelling for token in tokens), tuple(words))
        if max(len(tokens), len(words)) > LONGEST_ALIGNED:
            too_long.append(Skipped(number + 1, f"of over {LONGEST_ALIGNED:,} tokens on a side"))
        elif tokens and words:
            usable.append(number)
            lemmas.append([token.lemma for token in tokens])
            segmented.append(words)
    if not usable:
        return results, too_long

    english, chinese = Sentences.of(lemmas), Sentences.of(segmented)
    found = align(english, chinese, np.ones(len(usable)), partial(progress, "Aligning words"))
    sentence = english.sentence_of[found.english]
    i, j = found.english - english.starts[sentence], found.chinese - chinese.starts[sentence]
    points: list[list[Point]] = [[] for _ in usable]
    for n, point in zip(sentence.tolist(), zip(i.tolist(), j.tolist(), strict=True), strict=True):
        points[n].append(point)
    for number, own in zip(usable, points, strict=True):
        results[number] = replace(results[number], points=tuple(sorted(own)))
    return results, too_long


def read_points(alignment: str | Iterable[Point], number: int) -> list[Point]:
    """The points of the `number`-th alignment that a user gave, written out or as (i, j)."""
    try:
        if isinstance(alignment, str):
            written = (point.split("-") for point in alignment.split())
            return sorted({(int(i), int(j)) for i, j in written})
        return sorted({(operator.index(i), operator.index(j)) for i, j in alignment})
    except TypeError, ValueError:
        raise InputError(
            f"Alignment {number:,} is not like '0-0 2-1' or [(0, 0), (2, 1)]."
        ) from None
