"""What the channel's three tables offer at one place in an English tree."""

import math
from collections.abc import Sequence

from smt.decoding.faithful import fixed_translations, is_faithful, must_be_said
from smt.decoding.phrasebook import completed, phrase_entries
from smt.model.conditional import Context
from smt.model.model import Model
from smt.model.table import Entry, Origin
from smt.syntax.channel import NOTHING, spell_order
from smt.syntax.tables import syntax_of
from smt.text.english import Token

MOST_ORDERS, MOST_INSERTIONS = 4, 5
LEAST = math.log(0.005)  # for an order or an insertion
WELL_KNOWN = 10  # a word seen less often than this may borrow from the phrasebook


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


def insertions(model: Model, context: Context) -> list[Entry]:
    """An entry's `forward` is its log n."""
    table = syntax_of(model).insert
    likely = {word: log for word, log in table.likeliest(context, MOST_INSERTIONS) if log > LEAST}
    return [
        completed(model, Entry(word, forward=log, origin=Origin.INSERTED))
        for word, log in ({NOTHING: table.score(context, NOTHING)} | likely).items()
    ]


def translations(model: Model, tokens: tuple[Token, ...]) -> list[Entry]:
    """Never an empty list for a single word."""
    entries = syntax_of(model).translate.lookup(" ".join(token.form for token in tokens))
    by_rule = any(map(fixed_translations, tokens))
    own = [e for e in entries if e.chinese and not by_rule and is_faithful(model, tokens, e)]
    found = [completed(model, entry) for entry in own]
    if (len(tokens) == 1 and (not own or own[0].english_count < WELL_KNOWN)) or by_rule:
        known = {entry.chinese for entry in own}
        others = [entry for entry in phrase_entries(model, tokens) if entry.chinese not in known]
        found += [entry._replace(borrowed=not by_rule) for entry in others]
    if not any(map(must_be_said, tokens)):
        found += [entry._replace(origin=Origin.EMPTY) for entry in entries if not entry.chinese]
    return found


def rivals(entries: Sequence[Entry]) -> tuple[tuple[str, float], ...]:
    chances = ((entry.chinese, math.exp(entry.forward)) for entry in entries)
    return tuple(sorted(chances, key=lambda rival: -rival[1]))
