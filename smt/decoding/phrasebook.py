"""All that a model knows about one run of English words, whatever sentence it stands in.

The phrase table speaks first. Where it has little to say, the word table adds the translations of
the word's other inflections, and the dictionary adds its own.
"""

import math
import re
from typing import NamedTuple

from smt.decoding.faithful import is_faithful
from smt.decoding.fixed import TITLES, fixed_translations
from smt.decoding.trace import Origin
from smt.decoding.vocabulary import Choice, word_choices
from smt.model.hashing import pair_facts
from smt.model.model import Model
from smt.model.ngrams import NO_CONTEXT
from smt.model.table import LONGEST_SENSE, Entry
from smt.text.characters import NUMBER, characters, hide_number, join
from smt.text.english import Token
from smt.text.names import may_be_a_name

WELL_KNOWN = 30  # a phrase seen this often needs no second opinion
_COUNT = re.compile(r"[\d,.]+(-[\d,.]+)?%?")
_CLOCK = re.compile(r"\d:\d\d$")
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
    entries = model.phrases.lookup(english) + _counted(model, english)
    doubtful = not entries or entries[0].english_count < WELL_KNOWN
    choices = {e.chinese: (e, Origin.TABLE) for e in _fit_for(model, tokens, entries)}
    doubtful = doubtful or not choices

    if len(tokens) == 1:
        # The first of these is in the greedy draft, so it is needed however well known the word.
        for entry, origin in model.cached(word_choices)(tokens[0])[: None if doubtful else 1]:
            if origin in (Origin.UNKNOWN, Origin.RULE):
                choices[entry.chinese] = entry, origin
            elif entry.chinese not in choices:
                choices[entry.chinese] = (
                    entry,
                    Origin.LEMMA if origin is Origin.TABLE else origin,
                )
    elif tokens[0].lemma in TITLES and all(map(may_be_a_name, tokens[1:])):
        for entry in _titled(model, *tokens):
            choices.setdefault(entry.chinese, (entry, Origin.RULE))
    listed = _in_dictionary(model, tokens)
    for entry in _fit_for(model, tokens, listed) if doubtful else ():
        choices.setdefault(entry.chinese, (entry, Origin.DICTIONARY))
    confirmed = {entry.chinese for entry in listed}
    return {
        chinese: describe(model, choice, english, chinese in confirmed)
        for chinese, choice in choices.items()
    }


def describe(model: Model, choice: Choice, english: str, listed: bool = False) -> Phrase:
    entry, origin = choice
    symbols, alone = model.cached(usage_of)(entry.chinese)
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
            alone=alone,
        )
    facts = pair_facts(english, entry.chinese)
    return Phrase(choice, values, symbols, entry.joins or USUAL_JOINS, facts)


def usage_of(model: Model, chinese: str) -> tuple[tuple[int, ...], float]:
    """The symbols of some Chinese, and their log probability with no context."""
    # Usage reads 7:45 as it is spoken, with its 點, or the search would add another.
    spoken = chinese + "點" * bool(_CLOCK.search(chinese))
    symbols = model.character_usage.encode(characters(spoken))
    return symbols, model.character_usage.score(NO_CONTEXT, symbols)[0]


def _fit_for(model: Model, tokens: tuple[Token, ...], entries: tuple[Entry, ...]) -> list[Entry]:
    """The faithful entries, with the tokens' number in the place of the table's 0."""
    if not entries:
        return []
    if numbers := [token for token in tokens if token.form[0].isdigit()]:
        if not all(_COUNT.fullmatch(token.form) for token in numbers):
            return []  # A time or a date brings its own unit, and a phrase would add another.
        (number,) = fixed_translations(numbers[0])
        entries = tuple(e._replace(chinese=_filled_in(e.chinese, number)) for e in entries)
    return [entry for entry in entries if is_faithful(model, tokens, entry)]


def _filled_in(chinese: str, number: str) -> str:
    # Converting Simplified text cannot tell 只, "only", from the 隻 that counts animals.
    return chinese.replace(f"{NUMBER}只", f"{NUMBER}隻").replace(NUMBER, number)


def _counted(model: Model, english: str) -> tuple[Entry, ...]:
    """The corpus mostly spells small numbers, so "0 cats" borrows from "three cats"."""
    if not english.startswith(f"{NUMBER} "):
        return ()
    return tuple(
        entry._replace(chinese=NUMBER + entry.chinese[1:])
        for word, numeral in (("three", "三"), ("two", "兩"))
        for entry in model.phrases.lookup(word + english[1:])[:1]
        if entry.chinese.startswith(numeral)
    )


def _titled(model: Model, title: Token, *names: Token) -> list[Entry]:
    """Chinese puts the title after the name."""
    name = join(word_choices(model, name)[0][0].chinese for name in names)
    return [e._replace(chinese=name + e.chinese) for e, _ in word_choices(model, title)]


def _in_dictionary(model: Model, tokens: tuple[Token, ...]) -> tuple[Entry, ...]:
    if len(tokens) > LONGEST_SENSE or not tokens[-1].is_word:
        return ()
    forms, lemmas = (
        " ".join([t.form for t in tokens]),
        " ".join([t.lemma for t in tokens]),
    )
    return model.dictionary.lookup(forms) or (
        model.dictionary.lookup(lemmas) if lemmas != forms else ()
    )
