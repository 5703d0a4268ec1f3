"""Sentence pairs from a file of `English TAB Chinese` lines."""

from pathlib import Path
from typing import NamedTuple

from smt.corpus.files import read_lines
from smt.errors import InputError


class Pair(NamedTuple):
    english: str
    chinese: str


def read_pairs(path: str | Path) -> list[Pair]:
    rows = (line.split("\t") for line in read_lines(path))
    pairs = [Pair(row[0].strip(), row[1].strip()) for row in rows if len(row) > 1]
    if not pairs:
        raise InputError(f"{path} holds no line of English, a tab and Chinese.")
    return pairs
