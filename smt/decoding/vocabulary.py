"""What one English word may become: a translation, nothing, a word from usage, or itself."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from smt.decoding.faithful import RARE, is_faithful, is_negative, is_number
from smt.decoding.fixed import fixed_translations
from smt.decoding.trace import Origin
from smt.model.model import Model
from smt.model.ngrams import START
from smt.model.table import Entry
from smt.text.characters import has_chinese
from smt.text.english import Token
from smt.text.names import ALSO_WORDS, may_be_a_name
from smt.text.negation import is_chinese_negative

Choice = tuple[Entry, Origin]

LEAST_EMPTY = 0.35  # a word can mean nothing if training left it unlinked this often
DOUBT = 10  # imagined linked occurrences, since a rare word goes unlinked for want of evidence
FLOOR = math.log(1e-4)  # the probability of a translation that training never saw
_MARKS = dict(zip(".,?!:;", "。，？！：；", strict=True))


def word_choices(model: Model, token: Token) -> list[Choice]:
    """By rule, else from the tables or the dictionary, else as typed. Likeliest first."""
    if fixed := fixed_translations(token):
        origin = Origin.UNKNOWN if fixed == (token.text,) else Origin.RULE
        chance = -math.log(len(fixed))
        return [(Entry(chinese, 0, 0, chance, 0.0, ()), origin) for chinese in fixed]
    for entries, origin in _sources(model, token):
        if faithful := [entry for entry in entries if is_faithful(model, [token], entry)]:
            return [(entry, origin) for entry in faithful]
    return [(Entry(_MARKS.get(token.text, token.text), 0, 0, 0.0, 0.0, ()), Origin.UNKNOWN)]


def _sources(model: Model, token: Token) -> Iterator[tuple[Sequence[Entry], Origin]]:
    lemma = token.lemma.lower()
    words = [entry for entry in model.words.lookup(lemma) if entry.chinese]
    # For "nobody" the word table has the halves of 沒有人, where the phrase table has the whole.
    common = words and words[0].english_count >= RARE and token.form not in ALSO_WORDS
    if not common or is_faithful(model, [token], words[0]):
        yield words, Origin.TABLE
        yield model.dictionary.lookup(token.form), Origin.DICTIONARY
        yield model.dictionary.lookup(lemma), Origin.DICTIONARY
    if words:
        yield (
            sorted(model.phrases.lookup(token.form), key=lambda e: -e.forward),
            Origin.TABLE,
        )
        yield words, Origin.TABLE


@lru_cache(maxsize=20_000)
def must_be_said(token: Token) -> bool:
    """No gain in fluency makes up for a lost number, name or negation."""
    vital = may_be_a_name(token) or is_number(token) or is_negative(token)
    return vital or bool(fixed_translations(token))


def empty_choice(model: Model, token: Token) -> Choice | None:
    for entry in () if must_be_said(token) else model.words.lookup(token.lemma):
        if not entry.chinese and entry.count >= LEAST_EMPTY * (entry.english_count + DOUBT):
            return entry, Origin.EMPTY
    return None


def usage_choice(model: Model, before: str) -> Choice | None:
    """The commonest word after the last word of `before`, or at the start if that is empty."""
    usage = model.word_usage
    followers = usage.followers([before or START], most=8)
    if before and not followers:  # a phrase, not a word
        followers = usage.followers(model.glossary.split(before)[-1:], most=8)
    for word, _ in followers:
        if has_chinese(word) and not is_chinese_negative(word):
            return Entry(word, 0, 0, FLOOR, FLOOR, ()), Origin.USAGE
    return None
