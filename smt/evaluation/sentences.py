"""Test sets: sentences to measure on, the built-in set, and the scores on public ones."""

import json
from functools import cache
from typing import Any, NamedTuple

from smt.methods import FROM_CHINESE
from smt.resources import DATA

RESULTS = DATA / "results.json"  # the built-in model's, as benchmarks/results.py measured them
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


@cache
def published() -> dict[str, Any]:
    """`published()["sets"]["tatoeba"]["systems"]["greedy"]["bleu"]` is [value, low, high]."""
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def published_scores(method: str) -> dict[str, Any]:
    """On Tatoeba, the scores of every system that translates in this method's direction."""
    if method in FROM_CHINESE:
        return published().get("from_chinese", {})
    return published()["sets"]["tatoeba"]["systems"]
