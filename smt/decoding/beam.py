"""Stack decoding (Koehn, Och and Marcu 2003): the usual search, as a yardstick for refinement.

A translation grows left to right. Stack n holds the partial translations that cover n English
words, and only the best few grow further. They are ranked by their score so far plus an estimate
for the words still to do, or those that took the easy words first would crowd out the rest.
"""

import heapq
from functools import cache, partial
from typing import Any, NamedTuple

from smt.decoding.phrase_scorer import PhraseScorer
from smt.decoding.trace import Draft, says_something

STACK_SIZE = 20
MARGIN = 11.0  # a partial translation this far behind its stack's best is dropped
REACH = 8  # how far past the first untranslated word a piece may begin


class _Partial(NamedTuple):
    outlook: float  # the score plus the estimate
    score: float
    covered: int  # one bit an English token
    draft: Draft


def search(scorer: PhraseScorer) -> Draft:
    size = len(scorer.tokens)
    # Two partial translations in the same state have the same future, so only the better is kept.
    stacks: list[dict[Any, _Partial]] = [{} for _ in range(size + 1)]
    stacks[0][scorer.start] = _Partial(0.0, 0.0, 0, ())
    empties = [scorer.empty(word) for word in range(size)]
    estimate = cache(partial(_future, scorer))
    leaders = [float("-inf")] * (size + 1)
    for done, stack in enumerate(stacks[:-1]):
        best = heapq.nlargest(STACK_SIZE, stack.items(), key=lambda item: item[1].outlook)
        for state, (_, so_far, taken, draft) in best:
            gap = (~taken & (taken + 1)).bit_length() - 1
            for start in range(gap, min(size, gap + REACH + 1)):
                for end in scorer.phrase_ends[start]:
                    span = (1 << end) - (1 << start)
                    if taken & span:
                        break
                    covered, count = taken | span, done + end - start
                    future = estimate(covered)
                    nothing = empties[start] if end == start + 1 else None
                    for piece in filter(None, (*scorer.options(start, end), nothing)):
                        added, after, _ = scorer.link(state, piece)
                        score = so_far + added
                        if score + future < leaders[count] - MARGIN:
                            continue
                        leaders[count] = max(leaders[count], score + future)
                        rival = stacks[count].get(after)
                        if rival is None or score > rival.score:
                            stacks[count][after] = _Partial(
                                score + future, score, covered, (*draft, piece)
                            )
    finished = [whole.draft for whole in stacks[-1].values()]
    return max(filter(says_something, finished), key=scorer.hold, default=scorer.greedy())


def _future(scorer: PhraseScorer, covered: int) -> float:
    """The estimate for the gaps: each one's best pieces, judged without their neighbours."""
    total, start, size = 0.0, 0, len(scorer.tokens)
    for word in range(size + 1):
        if word == size or covered >> word & 1:
            total += scorer.cover(start, word)[0]
            start = word + 1
    return total
