"""A Chinese-English dictionary, turned round to translate words that the pairs lack.

A dictionary has no probabilities, so each translation gets a made-up count: how common the Chinese
word is, divided by how far down its entry the English sense stands.
"""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from smt.corpus.dictionary import Definition
from smt.text.characters import HAN
from smt.text.english import tokenize
from smt.training.tables import best_rows

LONGEST_SENSE = 3  # English words; anything longer is an explanation, not a translation
MOST_TRANSLATIONS = 6
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_NOT_A_MEANING = re.compile(
    r"^(CL:|see |surname |used in |also (pr|written)|Taiwan pr|abbr\.|Kangxi radical)|variant of"
)
_NOT_EVERYDAY = re.compile(r"\((old|archaic|literary|dialect|classical|slang|Cantonese|Internet)")


def meanings(definition: Definition) -> Iterator[tuple[str, bool]]:
    """The senses without their asides, each with whether it is in everyday use."""
    for sense in definition.senses:
        if _NOT_A_MEANING.search(sense):
            continue
        for meaning in _ASIDE.sub("", _ASIDE.sub("", sense)).split(";"):
            # In "Paris, capital of France" the name is the meaning.
            meaning = " ".join(meaning.split(",")[0].split()).removeprefix("to ").strip("!?. ")
            if meaning:
                yield meaning, not _NOT_EVERYDAY.search(sense)


def estimate(definitions: Sequence[Definition], commonness: Callable[[str], float]) -> pd.DataFrame:
    found = []
    for definition in definitions:
        if not re.fullmatch(f"[{HAN}·]+", definition.chinese):
            continue
        # A lone character is usually common as a part of other words, not as a word.
        share = commonness(definition.chinese) ** 0.5 / (4 if len(definition.chinese) == 1 else 1)
        for rank, (meaning, everyday) in enumerate(meanings(definition)):
            if meaning.count(" ") > LONGEST_SENSE:
                continue
            tokens = tokenize(re.sub("^(a|an|the|be) ", "", meaning))
            if 0 < len(tokens) <= LONGEST_SENSE and all(
                t.is_word and not t.is_literal for t in tokens
            ):
                english = " ".join(token.form for token in tokens)
                found.append(
                    (english, definition.chinese, share / (rank + 2) / (1 if everyday else 9))
                )
    rows = pd.DataFrame(found, columns=["english", "chinese", "share"]).astype({"share": float})
    rows = rows.groupby(["english", "chinese"], as_index=False).max()
    for name, side in (("forward", "english"), ("backward", "chinese")):
        rows[name] = np.log(rows["share"] / rows.groupby(side)["share"].transform("sum"))
    return best_rows(rows, "english", "share", MOST_TRANSLATIONS).assign(count=0, english_count=0)
