"""The last step of training: doing once, for the whole phrase table, what every look-up would.

Phrases that lose a number or a negation are left out, and each entry is given the features that
do not depend on the sentence. The functions are the decoder's own, which it still calls for a
table that has not been through here: one in format 1, or one on top of another.
"""

from collections.abc import Iterable
from itertools import compress, pairwise

import numpy as np

from smt.arrays import Arrays, offsets
from smt.decoding.faithful import is_faithful
from smt.decoding.phrasebook import character_symbols, dictionary_entries, is_plain
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT
from smt.model.strings import pack, unpack
from smt.model.table import ALONE_UNIT, Entry
from smt.text.tokens import tokens_of


def ready_phrase_table(model: Model) -> Arrays:
    arrays = model.sections["phrases"]
    chinese, rows = unpack(arrays["chinese"]), offsets(arrays["sizes"])
    kept, listed = [True] * len(chinese), [False] * len(chinese)
    for english, (first, last) in zip(
        unpack(arrays["english"]), pairwise(rows.tolist()), strict=True
    ):
        words = english.split()
        tokens = [token for word in words for token in tokens_of(word)]
        if len(tokens) != len(words) or not all(map(is_plain, tokens)):
            continue  # What it means depends on what is typed, as with a number.
        if len(tokens) > 1:  # Whether one word is a name shows only in how it is typed.
            for row in range(first, last):
                kept[row] = is_faithful(model, tokens, Entry(chinese[row]))
        if senses := {sense.chinese for sense in dictionary_entries(model, tokens)}:
            listed[first:last] = [text in senses for text in chinese[first:last]]

    chinese, keep = list(compress(chinese, kept)), np.array(kept, bool)
    measured = _lengths_and_alone(model, set(chinese))
    lengths, alone = np.array([measured[text] for text in chinese]).reshape(-1, 2).T
    ready = [lengths, np.round(alone / ALONE_UNIT).clip(0, 2**16 - 1), np.array(listed)[keep]]
    return {
        **arrays,
        "sizes": np.diff(offsets(keep)[rows]).astype(np.uint8),
        "chinese": pack(chinese),
        "counts": arrays["counts"][keep],
        "columns": np.ascontiguousarray(arrays["columns"][:, keep]),
        "ready": np.array(ready).astype(np.uint16),
    }


def _lengths_and_alone(model: Model, texts: Iterable[str]) -> dict[str, tuple[int, float]]:
    """Most phrases are a shorter one and one more character, so the shorter ones go first."""
    score, found = model.character_language_model.score, {}
    scored: dict[tuple[int, ...], tuple[float, int]] = {}
    for text in sorted(texts, key=len):
        symbols = character_symbols(model, text)
        if shorter := scored.get(symbols[:-1]):
            more, context = score(shorter[1], symbols[-1:])
            scored[symbols] = shorter[0] + more, context
        else:
            scored[symbols] = score(NO_CONTEXT, symbols)
        found[text] = len(symbols), scored[symbols][0]
    return found
