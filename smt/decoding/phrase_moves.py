"""The moves that only `phrases` has (after Langlais, Patry and Gotti 2007).

A change of words often pays only together with a change of place, and a climb cannot cross the
dip between the two. So each of these moves also offers both at once. There are too many places
to score them all, and the order model, which is quick to ask, picks the few worth trying.
"""

from smt.decoding.phrase_scorer import PhraseScorer
from smt.decoding.scorer import Edit
from smt.decoding.trace import Draft

SHIFT_OPTIONS, MERGE_OPTIONS, SPLIT_OPTIONS = 3, 3, 2  # translations tried for a piece
LONGEST_BLOCK = 5  # pieces
REACH = 10  # how many pieces a block may pass
SHIFT_OFFERS, CARRY_OFFERS = 3, 2  # places tried
MARGIN = 3.0  # a place whose log odds are worse by more than this is not offered


def shift(scorer: PhraseScorer, place: int) -> list[Edit]:
    """Offer to move a block that begins here to the left or to the right."""
    draft = scorer.draft
    ways = [
        (gain, to, last)
        for last in range(place + 1, min(len(draft), place + LONGEST_BLOCK) + 1)
        for gain, to in _destinations(scorer, place, last, draft[place:last])
    ]
    ways = sorted(ways, reverse=True)[:SHIFT_OFFERS]
    edits = [_carry(draft, place, last, draft[place:last], (), to) for _, to, last in ways]
    if ways and ways[0][0] > 0:
        (_, to, last), piece = ways[0], draft[place]
        for option in scorer.options(piece.start, piece.end)[:SHIFT_OPTIONS]:
            if option != piece:
                edits.append(_carry(draft, place, last, (option, *draft[place + 1 : last]), (), to))
    return edits


def merge(scorer: PhraseScorer, word: int) -> list[Edit]:
    """Offer each phrase that begins at this word. Phrases that it cuts into are retranslated."""
    draft, edits = scorer.draft, []
    for end in scorer.phrase_ends[word][1:]:
        touched = [at for at, piece in enumerate(draft) if piece.start < end and piece.end > word]
        if len(touched) == 1:
            continue
        first, last = touched[0], touched[-1] + 1
        rest: Draft = ()
        homes = []  # where in `rest` the phrase's words stood
        for at, piece in enumerate(draft[first:last], first):
            if at in touched:
                rest += scorer.cover(piece.start, word)[1]
                homes.append(len(rest))
                rest += scorer.cover(end, piece.end)[1]
            else:
                rest += (piece,)
        phrases = scorer.options(word, end)[:MERGE_OPTIONS]
        for home in dict.fromkeys((homes[0], homes[-1])):
            edits += [Edit(first, last, (*rest[:home], p, *rest[home:])) for p in phrases]
        edits += _carried(scorer, first, last, phrases[:1], rest)
    return edits


def split(scorer: PhraseScorer, word: int) -> list[Edit]:
    """Offer to cut the phrase around this word just before it."""
    for at, piece in enumerate(scorer.draft):
        if piece.start < word < piece.end:
            lefts, rights = _halves(scorer, piece.start, word), _halves(scorer, word, piece.end)
            return [
                *(Edit(at, at + 1, left + right) for left in lefts for right in rights),
                Edit(at, at + 1, rights[0] + lefts[0]),
                *_carried(scorer, at, at + 1, lefts[0], rights[0]),
                *_carried(scorer, at, at + 1, rights[0], lefts[0]),
            ]
    return []


def _halves(scorer: PhraseScorer, start: int, end: int) -> list[Draft]:
    options = scorer.options(start, end)[:SPLIT_OPTIONS]
    return [(option,) for option in options] or [scorer.cover(start, end)[1]]


def _carried(
    scorer: PhraseScorer, first: int, last: int, moving: Draft, staying: Draft
) -> list[Edit]:
    """Replace `draft[first:last]` by `staying`, with `moving` at the likeliest places elsewhere."""
    ways = sorted(_destinations(scorer, first, last, moving), reverse=True)[:CARRY_OFFERS]
    return [_carry(scorer.draft, first, last, moving, staying, to) for _, to in ways]


def _carry(draft: Draft, first: int, last: int, moving: Draft, staying: Draft, to: int) -> Edit:
    if to < first:
        return Edit(to, last, moving + draft[to:first] + staying)
    return Edit(first, to, staying + draft[last:to] + moving)


def _destinations(
    scorer: PhraseScorer, first: int, last: int, moving: Draft
) -> list[tuple[float, int]]:
    """Where pieces that stand in `draft[first:last]` might go, each with its gain in log odds."""
    draft, reversal, ways = scorer.draft, scorer.order.reversal, []
    for sign, passed in ((1, range(last, len(draft))), (-1, range(first - 1, -1, -1))):
        gain = 0.0
        for at in passed[:REACH]:
            other = draft[at]
            for piece in moving:
                gain += sign * reversal(piece.start, piece.end, other.start, other.end)
            if gain > -MARGIN:
                ways.append((gain, at + (sign > 0)))
            elif gain < -3 * MARGIN:
                break
    return ways
