"""The last step of `rules`: each word that is still English takes its first translation."""

import re
from collections.abc import Mapping, Sequence

from smt.decoding.faithful import fixed_translations, is_faithful
from smt.decoding.phrasebook import word_entries
from smt.model.model import Model
from smt.model.table import LONGEST_SENSE, Origin
from smt.result import Draft, TranslationOption
from smt.syntax.transfer_tree import Node
from smt.text.english import Token

_OPEN_TAGS = ("NN", "VB")
Found = tuple[str, Origin]


def look_up(
    model: Model, listed: Mapping[str, str], tokens: Sequence[Token], words: Sequence[Node]
) -> Draft:
    """`listed` is the rule file's own word list. The words that rules dropped come last."""
    draft: list[TranslationOption] = []
    while words:
        at, chinese = words[0].at, words[0].chinese
        if at is None:
            at = draft[-1].end if draft else 0
            draft.append(_option(tokens, at, 0, (chinese, Origin.INSERTED)))
        elif chinese:
            draft.append(_option(tokens, at, 1, (chinese, Origin.RULE)))
        else:
            run = tokens[at : at + _untouched(words, at)]
            draft.append(_option(tokens, at, *_longest(model, listed, run, words[0].label)))
        words = words[max(1, draft[-1].end - at) :]
    said = {at for piece in draft for at in range(piece.start, piece.end)}
    dropped = (at for at in range(len(tokens)) if at not in said)
    return (*draft, *(_option(tokens, at, 1, ("", Origin.EMPTY)) for at in dropped))


def _untouched(words: Sequence[Node], first: int) -> int:
    """How many words are still English and still in their order, and so could be one entry."""
    stops = (n for n, word in enumerate(words) if word.at != first + n or word.chinese)
    return min(next(stops, len(words)), LONGEST_SENSE)


def _longest(
    model: Model, listed: Mapping[str, str], run: Sequence[Token], tag: str
) -> tuple[int, Found]:
    before_a_term = next((at for at, token in enumerate(run) if token.taught), len(run))
    for size in range(before_a_term, 0, -1):
        first, *others = run[:size]
        keys = [" ".join((word, *(t.form for t in others))) for word in (first.form, first.lemma)]
        if chinese := next(filter(None, map(listed.get, keys)), None):
            return size, (chinese, Origin.RULE)
        # "Ice cream" and "give up" are entries. "That is" is one too, but seldom means it.
        if (others and not tag.startswith(_OPEN_TAGS)) or any(map(_is_special, run[:size])):
            continue
        for key in (*reversed(keys), *_stems(keys[0])):
            for entry in model.dictionary.lookup(key):
                if is_faithful(model, run[:size], entry):
                    return size, (entry.chinese, Origin.DICTIONARY)
    entry = word_entries(model, run[0])[0]
    # The learnt tables only spell names and marks, or stand in where the model has no dictionary.
    if entry.origin is Origin.TABLE and not _is_special(run[0]) and len(model.dictionary):
        return 1, (run[0].text, Origin.UNKNOWN)
    return 1, (entry.chinese, entry.origin)


def _stems(word: str) -> tuple[str, str]:
    """For an ending that the lemma kept: "sadly" is "sad", and "bigger" is "big"."""
    stem = re.sub("(?<=...)(ly|er|est|ing|ed)$", "", word)
    return stem, stem if stem == word else re.sub(r"(.)\1$", r"\1", stem)


def _is_special(token: Token) -> bool:
    return token.is_name or not token.is_word or bool(fixed_translations(token))


def _option(tokens: Sequence[Token], start: int, size: int, found: Found) -> TranslationOption:
    source = " ".join(token.text for token in tokens[start : start + size])
    return TranslationOption(start, start + size, *found, source)
