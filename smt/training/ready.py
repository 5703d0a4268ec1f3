"""The last step of training: doing once, for the whole phrase table, what every look-up would.

Phrases that lose a number or a negation are left out, and each entry is given the features that
do not depend on the sentence. The functions are the decoder's own, which it still calls for a
table that has not been through here: one in format 1, or one on top of another.
"""

from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from smt.arrays import Arrays, Floats, offsets
from smt.decoding.faithful import is_beyond_doubt, is_faithful
from smt.decoding.phrasebook import character_symbols, dictionary_entries, is_plain
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT
from smt.model.strings import pack, unpack
from smt.model.table import ALONE_UNIT, Entry
from smt.text.characters import has_chinese
from smt.text.tokens import Token, tokens_of


def ready_phrase_table(model: Model) -> Arrays:
    arrays = model.sections["phrases"]
    chinese, rows = unpack(arrays["chinese"]), offsets(arrays["sizes"])
    kept, listed = [True] * len(chinese), [False] * len(chinese)
    token_of = cache(_plain_token)
    english = unpack(arrays["english"])
    for words, (first, last) in zip(map(str.split, english), pairwise(rows.tolist()), strict=True):
        tokens = list(filter(None, map(token_of, words)))
        if len(tokens) < len(words):
            continue  # What it means depends on what is typed, as with a number.
        # Whether one word is a name shows only in how it is typed, too.
        if len(tokens) > 1 and not is_beyond_doubt(tokens, "".join(chinese[first:last])):
            kept[first:last] = [is_faithful(model, tokens, Entry(t)) for t in chinese[first:last]]
        if senses := {sense.chinese for sense in dictionary_entries(model, tokens)}:
            listed[first:last] = [text in senses for text in chinese[first:last]]

    chinese, keep = list(compress(chinese, kept)), np.array(kept, bool)
    numbers, texts = pd.factorize(np.array(chinese, object))
    lengths, alone = _lengths_and_alone(model, texts.tolist())[numbers].T
    ready = [lengths, np.round(alone / ALONE_UNIT).clip(0, 2**16 - 1), np.array(listed)[keep]]
    return {
        **arrays,
        "sizes": np.diff(offsets(keep)[rows]).astype(np.uint8),
        "chinese": pack(chinese),
        "counts": arrays["counts"][keep],
        "columns": np.ascontiguousarray(arrays["columns"][:, keep]),
        "ready": np.array(ready).astype(np.uint16),
    }


def _plain_token(word: str) -> Token | None:
    tokens = tokens_of(word)
    return tokens[0] if len(tokens) == 1 and is_plain(tokens[0]) else None


def _lengths_and_alone(model: Model, texts: Sequence[str]) -> Floats:
    """[text, 2]. Most phrases are a shorter one and one more character, so they build on it."""
    score, symbols_of = model.character_language_model.score, model.cached(character_symbols)
    scored: dict[str, tuple[int, float, int]] = {}  # a length, a log probability and a context
    for text in sorted(texts, key=len):
        if text[:-1] in scored and _stands_alone(text[-2]) and _stands_alone(text[-1]):
            (length, total, context), symbols = scored[text[:-1]], symbols_of(text[-1])
        else:
            length, total, context, symbols = 0, 0.0, NO_CONTEXT, character_symbols(model, text)
        more, context = score(context, symbols)
        scored[text] = length + len(symbols), total + more, context
    return np.array([scored[text][:2] for text in texts]).reshape(-1, 2)


@cache
def _stands_alone(character: str) -> bool:
    """A digit or a Latin letter may be part of a longer symbol."""
    return has_chinese(character) or character in "。，？！"
