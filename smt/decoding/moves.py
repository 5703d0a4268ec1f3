"""The moves: each looks at one place in the draft and offers edits, for the scorer to judge.

A place is an English token's number, except for `swap` and `shift`, which count along the Chinese.
"""

from collections.abc import Callable
from typing import cast

from smt.decoding.phrase_moves import merge, shift, split
from smt.decoding.scorer import Edit, Scorer
from smt.decoding.settings import Move
from smt.decoding.trace import Draft, says_something


def retranslate(scorer: Scorer, word: int) -> list[Edit]:
    """Offer the other translations of the piece that begins at this word."""
    at = _beginning_at(scorer.draft, word)
    if at is None:
        return []
    piece = scorer.draft[at]
    options = scorer.options(piece.start, piece.end)
    return [Edit(at, at + 1, (option,)) for option in options if option != piece]


def empty(scorer: Scorer, word: int) -> list[Edit]:
    """Offer nothing as the translation of a word that can mean nothing."""
    at = _beginning_at(scorer.draft, word)
    if at is None or scorer.draft[at].end > word + 1 or not scorer.draft[at].chinese:
        return []
    nothing = scorer.empty(word)
    if nothing is None:
        return []
    edit = Edit(at, at + 1, (nothing,))
    return [edit] if says_something(edit.apply(scorer.draft)) else []


def usage(scorer: Scorer, word: int) -> list[Edit]:
    """Offer the commonest follower of the Chinese word before."""
    at = _beginning_at(scorer.draft, word)
    if at is None:
        return []
    before = next((piece.chinese for piece in reversed(scorer.draft[:at]) if piece.chinese), "")
    offer = scorer.usage(scorer.draft[at], before)
    if offer is None or offer.chinese == scorer.draft[at].chinese:
        return []
    return [Edit(at, at + 1, (offer,))]


def swap(scorer: Scorer, place: int) -> list[Edit]:
    """Offer two neighbours the other way round. Empty pieces travel with the piece after them."""
    draft = scorer.draft
    if place >= len(draft) or not draft[place].chinese:
        return []
    after = next((at for at in range(place + 1, len(draft)) if draft[at].chinese), None)
    if after is None:
        return []
    first = place
    while first and not draft[first - 1].chinese:
        first -= 1
    return [Edit(first, after + 1, draft[place + 1 : after + 1] + draft[first : place + 1])]


def _beginning_at(draft: Draft, word: int) -> int | None:
    for at, piece in enumerate(draft):
        if piece.start == word:
            return at
    return None


Offers = Callable[[Scorer, int], list[Edit]]
OFFERS: dict[Move, Offers] = {
    Move.RETRANSLATE: retranslate,
    Move.EMPTY: empty,
    Move.USAGE: usage,
    Move.SWAP: swap,
    # Only `phrases` makes these three, and it always has a `PhraseScorer`.
    Move.MERGE: cast(Offers, merge),
    Move.SPLIT: cast(Offers, split),
    Move.SHIFT: cast(Offers, shift),
}
