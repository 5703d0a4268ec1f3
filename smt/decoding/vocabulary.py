"""What one English word may become: a translation, nothing, a word from usage, or itself."""

import math

from smt.decoding.trace import Origin
from smt.model.model import Model
from smt.model.ngrams import START
from smt.model.table import Entry
from smt.text.characters import has_chinese
from smt.text.english import Token
from smt.text.negation import is_chinese_negative, is_english_negative

Choice = tuple[Entry, Origin]

LEAST_EMPTY = 0.35  # a word can mean nothing if training left it unlinked this often
DOUBT = 10  # imagined linked occurrences, since a rare word goes unlinked for want of evidence
FLOOR = math.log(1e-4)  # the probability of a translation that training never saw
_MARKS = dict(zip(".,?!:;()“”", "。，？！：；（）「」", strict=True))


def word_choices(model: Model, token: Token) -> list[Choice]:
    """From the word table, else from the dictionary, else the word as typed. Likeliest first."""
    if not token.is_literal:
        if entries := [entry for entry in model.words.lookup(token.lemma) if entry.chinese]:
            return [(entry, Origin.TABLE) for entry in entries]
        if listed := model.dictionary.lookup(token.form) or model.dictionary.lookup(token.lemma):
            return [(entry, Origin.DICTIONARY) for entry in listed]
    return [(Entry(_MARKS.get(token.text, token.text), 0, 0, 0.0, 0.0, ()), Origin.UNKNOWN)]


def must_be_said(token: Token) -> bool:
    """No gain in fluency makes up for a lost number or negation."""
    return token.is_literal or is_english_negative(token.lemma)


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
