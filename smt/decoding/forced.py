"""Forced decoding: the best-scoring draft that spells a given Chinese sentence.

This is stack decoding in which a piece may be added only if its Chinese comes next in the
sentence. Script, punctuation width and spaces make no difference. The search may also skip a
character or leave out an English word, as a fault, so that it can say what was out of reach.
"""

import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from functools import reduce
from heapq import nlargest
from itertools import accumulate
from operator import and_
from typing import Any, NamedTuple

from smt.decoding.scorer import Scorer
from smt.decoding.trace import Draft, Piece, text_of
from smt.errors import InputError
from smt.text.chinese import normalize, segment, to_simplified

STACK_SIZE = 10
SLACK = 2  # a partial draft with this many more faults than the best is dropped


class Match(NamedTuple):
    """A draft, or else what stands in the way of one."""

    draft: Draft | None
    chinese: tuple[str, ...] = ()  # words that no English word here can become
    english: tuple[str, ...] = ()  # words none of whose translations is there


def spelling(chinese: str) -> str:
    return "".join(unicodedata.normalize("NFKC", to_simplified(normalize(chinese))).lower().split())


def adopt(scorer: Scorer, attempt: str | Draft, also: Draft = ()) -> Match:
    """Typed Chinese, or a draft made under other settings, as a draft of this scorer's pieces.

    `also` holds more pieces to try, such as words that usage suggested.
    """
    if isinstance(attempt, str):
        longest = 40 + 2 * sum(len(token.text) for token in scorer.tokens)
        if not 0 < len(attempt.strip()) <= longest:
            raise InputError(f"A translation of this sentence must have 1 to {longest} characters.")
        return _spell(scorer, attempt, also)
    words = sorted(word for piece in attempt for word in range(piece.start, piece.end))
    if words != list(range(len(scorer.tokens))):
        raise InputError("A draft must translate each English word exactly once.")
    empties = filter(None, map(scorer.empty, words))
    own = {piece[:3]: piece for piece in (*also, *empties, *scorer.every_piece())}
    if all(piece[:3] in own for piece in attempt):
        return Match(tuple(own[piece[:3]] for piece in attempt))
    return _spell(scorer, text_of(attempt), also)


class _Partial(NamedTuple):
    soundness: int  # minus the characters skipped and the words that can no longer be placed
    score: float
    draft: Draft
    skipped: tuple[int, ...]  # the characters that no piece spelt


def _spell(scorer: Scorer, chinese: str, also: Draft) -> Match:
    wanted, size = spelling(chinese), len(scorer.tokens)
    if not scorer.tokens[-1].is_word and wanted[-1:].isalnum():
        wanted += spelling(scorer.greedy()[-1].chinese)  # People leave off the final stop.
    empties = [piece for word in range(size) if (piece := scorer.empty(word))]
    fitting = _fitting(wanted, (*scorer.every_piece(), *also))
    # For each place in the Chinese, the English words that nothing from there on can translate.
    lost = [(1 << size) - 1 - sum(map(_bits, empties))] * (len(wanted) + 2)
    for at in reversed(range(len(wanted))):
        lost[at] = reduce(and_, (~_bits(piece) for piece, _ in fitting[at]), lost[at + 1])

    # By characters spelt, then by words covered, then by state.
    stacks: list[defaultdict[int, dict[Any, _Partial]]] = [defaultdict(dict) for _ in fitting]

    def push(at: int, state: Any, covered: int, score: float, draft: Draft, skipped: Any) -> None:
        new = _Partial(-len(skipped) - (lost[at] & ~covered).bit_count(), score, draft, skipped)
        stack = stacks[at][covered.bit_count()]
        stack[state, covered] = max(stack.get((state, covered), new), new, key=_merit)

    push(0, scorer.start, 0, 0.0, (), ())
    for at, by_words in enumerate(stacks):
        soundest = max(p.soundness for stack in by_words.values() for p in stack.values())
        for done in range(size + 1):
            best = nlargest(STACK_SIZE, by_words[done].items(), key=lambda item: _merit(item[1]))
            for (state, covered), (soundness, score, draft, skipped) in best:
                if soundness < soundest - SLACK:
                    break
                if at < len(wanted):
                    push(at + 1, state, covered, score, draft, (*skipped, at))
                # An empty piece could go anywhere; these are the two places that make sense.
                due = ((~covered & (covered + 1)).bit_length() - 1, draft[-1].end if draft else 0)
                for piece, after in fitting[at] + [(p, at) for p in empties if p.start in due]:
                    if not covered & _bits(piece):
                        added, following, _ = scorer.link(state, piece)
                        now = covered | _bits(piece)
                        push(after, following, now, score + added, (*draft, piece), skipped)

    if whole := [p.draft for p in stacks[-1][size].values() if not p.skipped]:
        return Match(max(whole, key=scorer.hold))
    ends = [item for stack in stacks[-1].values() for item in stack.items()]
    (_, covered), nearest = max(ends, key=lambda item: _merit(item[1]))
    english = (t.text for word, t in enumerate(scorer.tokens) if (lost[-1] & ~covered) >> word & 1)
    return Match(None, _words_at(wanted, nearest.skipped), tuple(english))


def _merit(partial: _Partial) -> tuple[int, float]:
    return partial.soundness, partial.score


def _fitting(wanted: str, pieces: Draft) -> list[list[tuple[Piece, int]]]:
    """For each place in `wanted`, the pieces that spell what comes next, and where each ends."""
    fitting: list[list[tuple[Piece, int]]] = [[] for _ in range(len(wanted) + 1)]
    for piece in pieces:
        if spelt := spelling(piece.chinese):
            for found in re.finditer(f"(?={re.escape(spelt)})", wanted):
                fitting[found.start()].append((piece, found.start() + len(spelt)))
    return fitting


def _words_at(wanted: str, places: tuple[int, ...]) -> tuple[str, ...]:
    words = segment(normalize(wanted))
    ends = list(accumulate(len(spelling(word)) for word in words))
    return tuple(dict.fromkeys(words[min(bisect(ends, at), len(words) - 1)] for at in places))


def _bits(piece: Piece) -> int:
    return (1 << piece.end) - (1 << piece.start)
