"""What the channel's three tables offer at one place in an English tree."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from smt.decoding.faithful import is_faithful
from smt.decoding.fixed import fixed_translations
from smt.decoding.phrasebook import look_up, usage_of
from smt.decoding.trace import Origin
from smt.decoding.vocabulary import Choice, must_be_said
from smt.model.conditional import Context
from smt.model.model import Model
from smt.model.table import Entry
from smt.syntax.channel import NOTHING, spell_order
from smt.syntax.ngram_ranking import Symbols
from smt.syntax.tables import syntax_of
from smt.text.english import Token

MOST_ORDERS, MOST_INSERTIONS = 4, 5
LEAST = math.log(0.005)  # for an order or an insertion
WELL_KNOWN = 10  # a word seen less often than this may borrow from the phrasebook


class Values(NamedTuple):
    """The terms of `tree`'s score that need no neighbours. `smt.decoding.terms` explains each."""

    reorder: float = 0.0
    insert: float = 0.0
    inserted: float = 0.0
    forward: float = 0.0
    backward: float = 0.0
    rarity: float = 0.0
    borrowed: float = 0.0
    pieces: float = 0.0
    empty: float = 0.0
    dropped: float = 0.0
    length: float = 0.0
    alone: float = 0.0


class Offer(NamedTuple):
    """Some Chinese, or nothing. The entry's `forward` is its log n or log t."""

    entry: Entry
    origin: Origin
    values: Values
    symbols: Symbols


def orders(model: Model, context: Context, children: int) -> dict[tuple[int, ...], float]:
    """Orders of a phrase's children, each with its log r. The English order comes first."""
    same, table = tuple(range(children)), syntax_of(model).reorder
    if children == 1:
        return {same: 0.0}
    found = {same: table.score(context, spell_order(same))}
    for order, log in table.likeliest(context, MOST_ORDERS):
        if log > LEAST and sorted(order.split()) == sorted(map(str, same)):
            found[tuple(map(int, order.split()))] = log
    return found


def insertions(model: Model, context: Context) -> list[Offer]:
    table = syntax_of(model).insert
    likely = {word: log for word, log in table.likeliest(context, MOST_INSERTIONS) if log > LEAST}
    return [
        _offer(
            model,
            (Entry(word, 0, 0, log, 0, ()), Origin.INSERTED),
            Values(insert=log, inserted=bool(word)),
        )
        for word, log in ({NOTHING: table.score(context, NOTHING)} | likely).items()
    ]


def translations(model: Model, tokens: tuple[Token, ...]) -> list[Offer]:
    """Never an empty list for a single word."""
    entries = syntax_of(model).translate.lookup(" ".join(token.form for token in tokens))
    by_rule = any(map(fixed_translations, tokens))
    own = [e for e in entries if e.chinese and not by_rule and is_faithful(model, tokens, e)]
    offers = [_translation(model, (entry, Origin.TABLE), borrowed=False) for entry in own]
    if (len(tokens) == 1 and (not own or own[0].english_count < WELL_KNOWN)) or by_rule:
        known = {entry.chinese for entry in own}
        others = [
            phrase for chinese, phrase in look_up(model, tokens).items() if chinese not in known
        ]
        offers += [_translation(model, phrase.choice, borrowed=not by_rule) for phrase in others]
    for entry in () if any(map(must_be_said, tokens)) else entries:
        if not entry.chinese:
            offers.append(
                _offer(model, (entry, Origin.EMPTY), Values(empty=entry.forward, dropped=1))
            )
    return offers


def rivals(offers: Sequence[Offer]) -> tuple[tuple[str, float], ...]:
    chances = ((offer.entry.chinese, math.exp(offer.entry.forward)) for offer in offers)
    return tuple(sorted(chances, key=lambda rival: -rival[1]))


def _translation(model: Model, choice: Choice, borrowed: bool) -> Offer:
    _, count, _, forward, backward, _ = choice[0]
    values = Values(forward=forward, backward=backward, rarity=1 / (count + 1))
    return _offer(model, choice, values._replace(borrowed=borrowed, pieces=1))


def _offer(model: Model, choice: Choice, values: Values) -> Offer:
    symbols, alone = usage_of(model, choice[0].chinese)
    return Offer(*choice, values._replace(length=len(symbols), alone=alone), symbols)
