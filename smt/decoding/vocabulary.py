"""What one English word may become: a translation, nothing, a word from usage, or itself."""

import math

from smt.decoding.trace import Origin
from smt.model.model import Model
from smt.model.ngrams import START
from smt.model.table import Entry
from smt.text.characters import has_chinese
from smt.text.english import Token

Choice = tuple[Entry, Origin]

LEAST_EMPTY = 0.1  # a word can mean nothing if training left it unlinked this often
FLOOR = math.log(1e-4)  # the probability of a translation that training never saw
_NEGATIONS = {"not", "no", "never"}
_MARKS = dict(zip(".,?!:;()", "。，？！：；（）", strict=True))


def word_choices(model: Model, token: Token) -> list[Choice]:
    """From the word table, else from the dictionary, else the word as typed. Likeliest first."""
    if not token.is_literal:
        if entries := [entry for entry in model.words.lookup(token.lemma) if entry.chinese]:
            return [(entry, Origin.TABLE) for entry in entries]
        if listed := model.dictionary.lookup(token.form) or model.dictionary.lookup(token.lemma):
            return [(entry, Origin.DICTIONARY) for entry in listed]
    return [copy_choice(token)]


def copy_choice(token: Token) -> Choice:
    return Entry(_MARKS.get(token.text, token.text), 0, 0, 0.0, 0.0, ()), Origin.UNKNOWN


def empty_choice(model: Model, token: Token) -> Choice | None:
    # Chinese often fuses "not" into its neighbour, so it looks droppable, and never is.
    if token.is_literal or token.lemma in _NEGATIONS:
        return None
    entries = model.words.lookup(token.lemma)
    for entry in entries:
        if not entry.chinese and entry.forward >= math.log(LEAST_EMPTY) and len(entries) > 1:
            return entry, Origin.EMPTY
    return None


def usage_choice(model: Model, before: str) -> Choice | None:
    """The commonest Chinese word after `before`, or at the start of a sentence if that is empty."""
    for word, _ in model.word_usage.followers([before or START], most=8):
        if has_chinese(word):
            return Entry(word, 0, 0, FLOOR, FLOOR, ()), Origin.USAGE
    return None
