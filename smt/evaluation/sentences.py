"""Sentences to measure on, and the built-in set."""

from functools import cache
from typing import NamedTuple

from smt.resources import DATA

_LENGTHS = {5: "1–5", 7: "6–7", 9: "8–9", 14: "10–14", 24: "15–24"}  # by the most words of each
LENGTH_BANDS = tuple(f"{band} words" for band in (*_LENGTHS.values(), "25 or more"))


class Sentence(NamedTuple):
    english: str
    reference: str = ""  # a right translation, if there is one to score against
    phenomenon: str = ""  # what makes it hard

    @property
    def words(self) -> int:
        return len(self.english.split())

    @property
    def length_band(self) -> str:
        return LENGTH_BANDS[sum(self.words > most for most in _LENGTHS)]


@cache
def everyday() -> tuple[Sentence, ...]:
    """The built-in set. Its sentences, references and tags are model-written."""
    lines = (DATA / "everyday.tsv").read_text(encoding="utf-8").splitlines()
    return tuple(Sentence(*line.split("\t")) for line in lines)


def evenly(sentences: tuple[Sentence, ...], size: int) -> tuple[Sentence, ...]:
    """At most `size` of them, evenly spaced, so that every part of a sorted set has its share."""
    size = min(size, len(sentences))
    return tuple(sentences[index * len(sentences) // size] for index in range(size))
