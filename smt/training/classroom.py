"""A corpus small enough to type and to watch: its two directions' histories, links and phrases."""

import re
from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats
from smt.corpus.files import split_lines, tidy
from smt.errors import InputError
from smt.text import chinese, english
from smt.text.characters import HAN
from smt.training.alignment import Links, symmetrise
from smt.training.extraction import extract
from smt.training.history import Iteration
from smt.training.ibm3 import MOST_WORDS
from smt.training.sentences import Sentences

MOST_PAIRS = 12

_SIDES = re.compile(rf"([^=]*)=(.*)|([^{HAN}]*)(.*)")  # at "=", else where the Chinese begins


class WordPair(NamedTuple):
    english: tuple[str, ...]
    chinese: tuple[str, ...]


class Agreement(NamedTuple):
    """One pair's links, each as [Chinese word, English word]."""

    forward: Floats
    backward: Floats
    mean: Floats
    kept: Flags


class PhrasePair(NamedTuple):
    english: range
    chinese: range


def read_typed(text: str) -> tuple[WordPair, ...]:
    """Lines of `english = 中文`, without punctuation. Chinese with no spaces is segmented."""
    lines = [(n, line) for n, line in enumerate(map(tidy, split_lines(text)), 1) if line]
    if not 0 < len(lines) <= MOST_PAIRS:
        raise InputError(f"Type from 1 to {MOST_PAIRS} pairs, one a line. There are {len(lines)}.")
    return tuple(_pair(number, line) for number, line in lines)


def sides(pairs: tuple[WordPair, ...]) -> tuple[Sentences, Sentences]:
    return Sentences.of(p.english for p in pairs), Sentences.of(p.chinese for p in pairs)


def agreement(pairs: tuple[WordPair, ...], pair: int, *directions: Iteration) -> Agreement:
    """The trainer's symmetrisation of one iteration in each direction, English to Chinese first."""
    columns, rows = map(len, pairs[pair])
    forward = directions[0].links[pair][:, :columns]
    backward = directions[1].links[pair][:, :rows].T
    return Agreement(forward, backward, (forward + backward) / 2, symmetrise(forward, backward))


def phrase_pairs(kept: Flags) -> list[PhrasePair]:
    """All that agree with one pair's links, shortest first, by the trainer's extraction."""
    rows, columns = kept.shape
    source, target = (Sentences.of([[""] * length]) for length in (columns, rows))
    spans = extract(source, target, Links(*np.nonzero(kept.T)), columns, rows, rows)
    found = [PhrasePair(range(a, b), range(c, d)) for a, b, c, d in zip(*spans, strict=True)]
    return sorted(found, key=lambda p: (len(p.english), p.english.start, len(p.chinese)))


def _pair(number: int, line: str) -> WordPair:
    match = _SIDES.fullmatch(line)
    assert match
    left, right = (side for side in match.groups() if side is not None)
    parts = [chinese.normalize(part) for part in right.split()]
    words = chinese.segment(parts[0]) if len(parts) == 1 else parts
    pair = WordPair(
        tuple(token.form for token in english.tokenize(left) if token.is_word),
        tuple(bare for word in words if (bare := re.sub(r"^\W+|\W+$", "", word))),
    )
    if not all(pair):
        raise InputError(f"Line {number} needs English, then =, then Chinese.")
    if (longest := max(map(len, pair))) > MOST_WORDS:
        raise InputError(f"Line {number} has {longest} words on a side. The limit is {MOST_WORDS}.")
    return pair
