"""The moves that only `phrases` has (after Langlais, Patry and Gotti 2007)."""

from smt.decoding.phrase_scorer import PhraseScorer
from smt.decoding.scorer import Edit
from smt.decoding.trace import Draft

MERGE_OPTIONS = 3
SPLIT_OPTIONS = 2
SHIFT_REACH = 10  # pieces in the two blocks together
SHIFT_OFFERS = 2
SHIFT_MARGIN = 4.0  # a move that loses more than this on order alone is not offered


def merge(scorer: PhraseScorer, word: int) -> list[Edit]:
    """Offer each phrase that begins at this word. Phrases that it cuts into are retranslated."""
    draft, edits = scorer.draft, []
    for end in scorer.phrase_ends[word][1:]:
        touched = [at for at, piece in enumerate(draft) if piece.start < end and piece.end > word]
        if len(touched) == 1:
            continue
        first, last = touched[0], touched[-1]
        # The phrase can stand where the first or the last of its words stood.
        for home in (first, last) if last - first >= len(touched) else (first,):
            before: Draft = ()
            after: Draft = ()
            for at in range(first, last + 1):
                piece = draft[at]
                if at in touched:
                    left, right = (
                        scorer.cover(piece.start, word)[1],
                        scorer.cover(end, piece.end)[1],
                    )
                else:
                    left, right = (piece,), ()
                if at < home:
                    before += left + right
                elif at == home:
                    before, after = before + left, right
                else:
                    after += left + right
            for phrase in scorer.options(word, end)[:MERGE_OPTIONS]:
                edits.append(Edit(first, last + 1, (*before, phrase, *after)))
    return edits


def split(scorer: PhraseScorer, word: int) -> list[Edit]:
    """Offer to cut the phrase around this word just before it, with the halves in either order."""
    for at, piece in enumerate(scorer.draft):
        if piece.start < word < piece.end:
            lefts, rights = _halves(scorer, piece.start, word), _halves(scorer, word, piece.end)
            edits = [Edit(at, at + 1, left + right) for left in lefts for right in rights]
            return [*edits, Edit(at, at + 1, rights[0] + lefts[0])]
    return []


def shift(scorer: PhraseScorer, place: int) -> list[Edit]:
    """Offer to move a block that begins here past the block after it.

    There are too many such moves to score, so only those that the order model likes are offered.
    """
    draft = scorer.draft
    limit = min(len(draft), place + SHIFT_REACH)
    gains = [0.0] * limit  # for each piece, of putting it ahead of the growing block
    ranked = []
    for middle in range(place + 1, limit):
        total, (start, end) = 0.0, draft[middle - 1][:2]
        for last in range(middle, limit):
            gains[last] += scorer.order.reversal(start, end, draft[last].start, draft[last].end)
            total += gains[last]
            if scorer.order_weight * total > -SHIFT_MARGIN and last > place + 1:
                ranked.append((-total, middle, last + 1))
    return [
        Edit(place, end, draft[middle:end] + draft[place:middle])
        for _, middle, end in sorted(ranked)[:SHIFT_OFFERS]
    ]


def _halves(scorer: PhraseScorer, start: int, end: int) -> list[Draft]:
    options = scorer.options(start, end)[:SPLIT_OPTIONS]
    return [(option,) for option in options] or [scorer.cover(start, end)[1]]
