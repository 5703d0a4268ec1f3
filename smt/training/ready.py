"""The last step of training: doing once, for the whole phrase table, what every look-up would.

Phrases that lose a number or a negation are left out, and each entry is given the features that
do not depend on the sentence. The functions are the decoder's own, which it still calls for a
table that has not been through here: one in format 1, or one on top of another.
"""

from functools import cache
from itertools import compress, pairwise

import numpy as np
import pandas as pd

from smt.arrays import Arrays, Floats, offsets
from smt.decoding.faithful import is_beyond_doubt, is_faithful
from smt.decoding.phrasebook import character_symbols, dictionary_entries, is_plain
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT
from smt.model.strings import Strings, pack
from smt.model.table import ALONE_UNIT, Entry
from smt.text.characters import has_chinese
from smt.text.tokens import Token, tokens_of
from smt.training.tables import text_column, texts_of


def ready_phrase_table(model: Model) -> Arrays:
    arrays = model.sections["phrases"]
    rows = offsets(arrays["sizes"])
    kept, listed = np.ones(rows[-1], bool), np.zeros(rows[-1], bool)
    token_of, chinese = cache(_plain_token), Strings(arrays["chinese"])
    for english, (first, last) in zip(Strings(arrays["english"]), pairwise(rows.data), strict=True):
        words = english.split()
        tokens = list(filter(None, map(token_of, words)))
        if len(tokens) < len(words):
            continue  # What it means depends on what is typed, as with a number.
        texts = chinese.between(first, last)
        # Whether one word is a name shows only in how it is typed, too.
        if len(tokens) > 1 and not is_beyond_doubt(tokens, "".join(texts)):
            kept[first:last] = [is_faithful(model, tokens, Entry(text)) for text in texts]
        if senses := {sense.chinese for sense in dictionary_entries(model, tokens)}:
            listed[first:last] = [text in senses for text in texts]

    numbers, distinct = pd.factorize(text_column(compress(chinese, kept)))
    lengths, alone = _lengths_and_alone(model, pd.Series(distinct))[numbers].T
    ready = [lengths, np.round(alone / ALONE_UNIT).clip(0, 2**16 - 1), listed[kept]]
    return {
        **arrays,
        "sizes": np.diff(offsets(kept)[rows]).astype(np.uint8),
        "chinese": pack(compress(chinese, kept)),
        "counts": arrays["counts"][kept],
        "columns": np.ascontiguousarray(arrays["columns"][:, kept]),
        "ready": np.array([column.astype(np.uint16) for column in ready]),
    }


def _plain_token(word: str) -> Token | None:
    tokens = tokens_of(word)
    return tokens[0] if len(tokens) == 1 and is_plain(tokens[0]) else None


def _lengths_and_alone(model: Model, texts: pd.Series) -> Floats:
    """[text, 2]. Most phrases are a shorter one and one more character, so they build on it."""
    score, symbols_of = model.character_language_model.score, model.cached(character_symbols)
    found = np.zeros((len(texts), 2))
    shorter: dict[str, tuple[int, float, int]] = {}  # a length, a log probability and a context
    for _, alike in texts.groupby(texts.str.len()):
        scored = {}
        for text in texts_of(alike):
            if text[:-1] in shorter and _stands_alone(text[-2]) and _stands_alone(text[-1]):
                (length, total, context), symbols = shorter[text[:-1]], symbols_of(text[-1])
            else:
                length, total, context, symbols = 0, 0.0, NO_CONTEXT, character_symbols(model, text)
            more, context = score(context, symbols)
            scored[text] = length + len(symbols), total + more, context
        found[alike.index] = np.array(list(scored.values()))[:, :2]
        shorter = scored
    return found


@cache
def _stands_alone(character: str) -> bool:
    """A digit or a Latin letter may be part of a longer symbol."""
    return has_chinese(character) or character in "。，？！"
