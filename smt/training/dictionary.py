"""A Chinese-English dictionary, turned round to translate words that the pairs lack.

A dictionary has no probabilities, so each translation gets a made-up count: how common the Chinese
word is, divided by how far down its entry the English sense stands.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.corpus.dictionary import Definition
from smt.model.table import LONGEST_SENSE
from smt.text.characters import HAN
from smt.text.chinese import commonness, plain_tai
from smt.text.english import tokenize
from smt.training.tables import best_rows

MOST_TRANSLATIONS = 6
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOT_A_MEANING = re.compile(
    r"^(CL:|see |surname |used in |also (pr|written)|Taiwan pr|abbr\.|Kangxi radical)|variant of"
)
_NOT_EVERYDAY = re.compile(r"\((old|archaic|literary|dialect|classical|slang|Cantonese|Internet)")
# In "Nantou city and county in central Taiwan" the name is the meaning.
_PLACE = re.compile(r"([A-Z][\w']+) (?i:city|county|township|town|district|village)\b.*")


class Translation(NamedTuple):
    english: str
    chinese: str
    prominence: float  # high for an everyday sense near the top of its entry


def meanings_in(sense: str) -> Iterator[tuple[str, bool]]:
    """A sense's synonyms without their asides, each with whether it is in everyday use."""
    if _NOT_A_MEANING.search(sense):
        return
    for meaning in _ASIDE.sub("", _ASIDE.sub("", sense)).split(";"):
        # In "Paris, capital of France" the name is the meaning.
        meaning = " ".join(meaning.split(",")[0].split()).removeprefix("to ").strip("!?. ")
        if meaning:
            yield meaning, not _NOT_EVERYDAY.search(sense)


def translations(definitions: Sequence[Definition]) -> list[Translation]:
    found = []
    for definition in definitions:
        if not re.fullmatch(f"[{HAN}·]+", definition.chinese):
            continue
        meanings = chain.from_iterable(map(meanings_in, definition.senses))
        for rank, (meaning, everyday) in enumerate(meanings):
            if "Taiwan" in meaning and (place := _PLACE.fullmatch(meaning)):
                meaning = place[1]
            if meaning.count(" ") > LONGEST_SENSE:
                continue
            tokens = tokenize(re.sub("^(a|an|the|be) ", "", meaning))
            plain = all(token.is_word and not token.is_literal for token in tokens)
            if plain and 0 < len(tokens) <= LONGEST_SENSE:
                english = " ".join(token.form for token in tokens)
                prominence = (1 if everyday else 0.1) / (rank + 2)
                found.append(Translation(english, definition.chinese, prominence))
    return found


def estimate(found: Sequence[Translation], counts: Mapping[str, float]) -> pd.DataFrame:
    """`counts` says how often the training text has each Chinese word."""

    def share(word: str, prominence: float) -> float:
        common = (1 + commonness(word) + 100 * counts.get(word, 0)) ** 0.5
        # A lone character is usually common as a part of other words, not as a word.
        return prominence * common / (4 if len(word) == 1 else 1)

    if not _prefers_formal_tai(counts):
        found = [entry._replace(chinese=plain_tai(entry.chinese)) for entry in found]
    rows = pd.DataFrame(list(found), columns=Translation._fields)
    rows["share"] = np.array([share(word, prominence) for _, word, prominence in found], float)
    rows = rows.groupby(["english", "chinese"], as_index=False)[["share"]].max()
    for name, side in (("forward", "english"), ("backward", "chinese")):
        rows[name] = np.log(rows["share"] / rows.groupby(side)["share"].transform("sum"))
    return best_rows(rows, "english", "share", MOST_TRANSLATIONS).assign(count=0, english_count=0)


def _prefers_formal_tai(counts: Mapping[str, float]) -> bool:
    """CC-CEDICT writes 臺. A model should not, unless its training text does."""
    formal, plain = (sum(n for word, n in counts.items() if tai in word) for tai in "臺台")
    return formal > plain
