"""Forced decoding: the best-scoring draft that spells a given Chinese sentence.

This is stack decoding in which a piece may be added only if its Chinese comes next in the
sentence. Script, punctuation width and spaces make no difference.
"""

import heapq
import unicodedata
from collections import defaultdict
from typing import Any, NamedTuple

from smt.decoding.scorer import Scorer
from smt.decoding.settings import MAX_CHARACTERS
from smt.decoding.trace import Draft, Piece, text_of
from smt.errors import InputError
from smt.text.chinese import normalize, segment, to_simplified

STACK_SIZE = 12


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
        if not 0 < len(attempt.strip()) <= MAX_CHARACTERS:
            raise InputError(f"A translation must have 1 to {MAX_CHARACTERS:,} characters.")
        return _spell(scorer, attempt, also)
    words = sorted(word for piece in attempt for word in range(piece.start, piece.end))
    if words != list(range(len(scorer.tokens))):
        raise InputError("A draft must translate each English word exactly once.")
    empties = filter(None, map(scorer.empty, words))
    own = {piece[:3]: piece for piece in (*also, *empties, *scorer.every_piece())}
    if all(piece[:3] in own for piece in attempt):
        return Match(tuple(own[piece[:3]] for piece in attempt))
    return _spell(scorer, text_of(attempt), also)


def _spell(scorer: Scorer, chinese: str, also: Draft) -> Match:
    wanted, size = spelling(chinese), len(scorer.tokens)
    if not scorer.tokens[-1].is_word and wanted[-1:].isalnum():
        wanted += spelling(scorer.greedy()[-1].chinese)  # People leave off the final stop.
    empties = [piece for word in range(size) if (piece := scorer.empty(word))]
    fitting: list[list[tuple[Piece, int]]] = [[] for _ in range(len(wanted) + 1)]
    for piece in (*scorer.every_piece(), *also):
        spelt = spelling(piece.chinese)
        for at in range(len(wanted)) if spelt else ():
            if wanted.startswith(spelt, at):
                fitting[at].append((piece, at + len(spelt)))
    # For each place in the Chinese, the English words that can still be accounted for after it.
    possible = [sum(map(_bits, empties))] * (len(wanted) + 2)
    for at in reversed(range(len(wanted))):
        possible[at] = possible[at + 1]
        for piece, _ in fitting[at]:
            possible[at] |= _bits(piece)

    everything, furthest = (1 << size) - 1, 0
    stacks: list[defaultdict[int, dict[Any, tuple[float, Draft]]]]
    stacks = [defaultdict(dict) for _ in fitting]  # by characters spelt, then by words covered
    stacks[0][0][scorer.start, 0] = (0.0, ())
    for at, by_words in enumerate(stacks):
        for done in range(size):
            best = heapq.nlargest(STACK_SIZE, by_words[done].items(), key=lambda item: item[1][0])
            for (state, covered), (score, draft) in best:
                furthest = at
                # An empty piece could go anywhere; these are the two places that make sense.
                due = ((~covered & (covered + 1)).bit_length() - 1, draft[-1].end if draft else 0)
                for piece, after in fitting[at] + [(p, at) for p in empties if p.start in due]:
                    now = covered | _bits(piece)
                    if covered & _bits(piece) or now | possible[after] != everything:
                        continue
                    added, following, _ = scorer.link(state, piece)
                    stack = stacks[after][now.bit_count()]
                    if (following, now) not in stack or stack[following, now][0] < score + added:
                        stack[following, now] = (score + added, (*draft, piece))
    if finished := [draft for _, draft in stacks[-1][size].values()]:
        return Match(max(finished, key=scorer.hold))
    return _obstacles(scorer, wanted, fitting, possible[0], furthest)


def _obstacles(
    scorer: Scorer,
    wanted: str,
    fitting: list[list[tuple[Piece, int]]],
    possible: int,
    furthest: int,
) -> Match:
    english = tuple(t.text for word, t in enumerate(scorer.tokens) if not possible >> word & 1)
    spelt = {n for at, pieces in enumerate(fitting) for _, end in pieces for n in range(at, end)}
    missing = set(range(len(wanted))) - spelt
    if not missing and not english:  # Each word can be had, but not all of them together.
        missing = {min(furthest, len(wanted) - 1)}
    words, at = [], 0
    for word in segment(normalize(wanted)):
        if missing.intersection(range(at, at := at + len(spelling(word)))):
            words.append(word)
    return Match(None, tuple(dict.fromkeys(words)), english)


def _bits(piece: Piece) -> int:
    return (1 << piece.end) - (1 << piece.start)
