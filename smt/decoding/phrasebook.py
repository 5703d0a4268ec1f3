"""All that a model knows about one run of English words, whatever sentence it stands in.

The phrase table speaks first. Where it has little to say, the word table adds the translations of
the word's other inflections, and the dictionary adds its own.
"""

import math
from typing import NamedTuple

from smt.decoding.trace import Origin
from smt.decoding.vocabulary import Choice, word_choices
from smt.model.hashing import pair_facts
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT
from smt.model.table import LONGEST_SENSE, Entry
from smt.text.characters import NUMBER, characters, hide_number
from smt.text.english import Token

WELL_KNOWN = 30  # a phrase seen this often needs no second opinion
USUAL_JOINS = tuple(map(math.log, (0.7, 0.1, 0.2) * 2))  # in order, swapped, apart; on each side


class Values(NamedTuple):
    """The terms that a phrase has wherever it stands. `smt.decoding.terms` explains each."""

    forward: float = 0.0
    backward: float = 0.0
    rarity: float = 0.0
    from_lemma: float = 0.0
    from_dictionary: float = 0.0
    listed: float = 0.0
    pieces: float = 0.0
    length: float = 0.0
    alone: float = 0.0
    empty: float = 0.0
    dropped: float = 0.0


class Phrase(NamedTuple):
    choice: Choice
    values: Values
    symbols: tuple[int, ...]  # its characters, for the usage model
    joins: tuple[float, ...]
    facts: tuple[int, ...]  # for the clues about fit


def look_up(model: Model, tokens: tuple[Token, ...]) -> dict[str, Phrase]:
    """The translations of exactly these tokens, by their Chinese."""
    english = " ".join([hide_number(token.form) for token in tokens])
    entries = model.phrases.lookup(english)
    if entries and (numbers := [token.text for token in tokens if token.form[0].isdigit()]):
        entries = tuple(e._replace(chinese=e.chinese.replace(NUMBER, numbers[0])) for e in entries)
    choices = {entry.chinese: (entry, Origin.TABLE) for entry in entries}
    doubtful = not entries or entries[0].english_count < WELL_KNOWN

    if len(tokens) == 1:
        # The first of these is in the greedy draft, so it is needed however well known the word.
        for entry, origin in model.cached(word_choices)(tokens[0])[: None if doubtful else 1]:
            if origin is Origin.UNKNOWN:
                choices[entry.chinese] = entry, origin
            elif entry.chinese not in choices:
                choices[entry.chinese] = entry, Origin.LEMMA if origin is Origin.TABLE else origin
    listed = _in_dictionary(model, tokens)
    for entry in listed if doubtful else ():
        choices.setdefault(entry.chinese, (entry, Origin.DICTIONARY))
    confirmed = {entry.chinese for entry in listed}
    return {
        chinese: describe(model, choice, english, chinese in confirmed)
        for chinese, choice in choices.items()
    }


def describe(model: Model, choice: Choice, english: str, listed: bool = False) -> Phrase:
    entry, origin = choice
    symbols = model.character_usage.encode(characters(entry.chinese))
    if origin is Origin.EMPTY:
        values = Values(empty=entry.forward, dropped=1.0)
    else:
        values = Values(
            entry.forward,
            entry.backward,
            rarity=1 / (entry.count + 1),
            from_lemma=float(origin is Origin.LEMMA),
            from_dictionary=float(origin is Origin.DICTIONARY),
            listed=float(listed),
            pieces=1.0,
            length=float(len(symbols)),
            alone=model.character_usage.score(NO_CONTEXT, symbols)[0],
        )
    facts = pair_facts(english, entry.chinese)
    return Phrase(choice, values, symbols, entry.joins or USUAL_JOINS, facts)


def _in_dictionary(model: Model, tokens: tuple[Token, ...]) -> tuple[Entry, ...]:
    if len(tokens) > LONGEST_SENSE or not tokens[-1].is_word:
        return ()
    forms, lemmas = " ".join([t.form for t in tokens]), " ".join([t.lemma for t in tokens])
    return model.dictionary.lookup(forms) or (
        model.dictionary.lookup(lemmas) if lemmas != forms else ()
    )
