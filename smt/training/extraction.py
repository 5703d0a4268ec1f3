"""Phrase pairs that are consistent with the word alignment (Och, Tillmann and Ney 1999).

An English span and a Chinese span are a pair if an alignment point joins them and none leaves
either. The Chinese span that an English span's points reach holds at least those points, so the
two are consistent exactly when they hold equally many. Running totals answer that for a whole
corpus at once. Pairs that are consistent but unfaithful, by a slip of the alignment, then go.
"""

from typing import NamedTuple

import numpy as np

from smt.arrays import Flags, Floats, Ints, offsets
from smt.model.classifiers import code
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.training.alignment import Alignment
from smt.training.bitext import Bitext
from smt.training.sentences import Sentences, sums

LEAST_LOOSE = 0.45  # a phrase may begin or end with a word that is this often unaligned


class Spans(NamedTuple):
    """Phrase pairs as flat token numbers. An end is one past the last token."""

    english_start: Ints
    english_end: Ints
    chinese_start: Ints
    chinese_end: Ints

    def only(self, which: Flags | Ints) -> Spans:
        return Spans(*(column[which] for column in self))


def aligned_range(own: Ints, other: Ints, tokens: int) -> tuple[Ints, Ints]:
    """For each token, the first token that it is aligned to, and one past the last or else 0."""
    first = np.full(tokens, np.iinfo(np.int32).max, np.int32)
    end = np.zeros(tokens, np.int32)
    np.minimum.at(first, own, other.astype(np.int32))
    np.maximum.at(end, own, other.astype(np.int32) + 1)
    return first, end


def extract(
    english: Sentences,
    chinese: Sentences,
    alignment: Alignment,
    longest_english: int,
    longest_chinese: int,
    most_unaligned: int,
) -> Spans:
    """Every pair within the limits. Each Chinese edge may take in `most_unaligned` loose tokens."""
    first, end = aligned_range(alignment.english, alignment.chinese, len(english.ids))
    english_points = offsets(alignment.fertility(english))
    chinese_points = offsets(np.bincount(alignment.chinese, minlength=len(chinese.ids)))

    tight = []
    start = np.arange(len(english.ids), dtype=np.int32)
    low, high = first, end
    for length in range(1, longest_english + 1):
        fits = start + length <= english.starts[english.sentence_of[start] + 1]
        start = start[fits]
        low = np.minimum(low[fits], first[start + length - 1])
        high = np.maximum(high[fits], end[start + length - 1])
        inside = english_points[start + length] - english_points[start]
        agree = (inside > 0) & (inside == chinese_points[high] - chinese_points[low.clip(0, high)])
        tight.append((start[agree], start[agree] + length, low[agree], high[agree]))
    spans = Spans(*map(np.concatenate, zip(*tight, strict=True)))

    sentence = english.sentence_of[spans.english_start]
    opening, closing = chinese.starts[sentence], chinese.starts[sentence + 1]
    # How far each span may grow on either side: to the next aligned token, or its sentence's end.
    aligned = np.diff(chinese_points) > 0
    tokens = np.concatenate(([-1], np.flatnonzero(aligned), [len(chinese.ids)]))
    rank = offsets(aligned)
    room_left = spans.chinese_start - np.maximum(tokens[rank[spans.chinese_start]] + 1, opening)
    room_right = np.minimum(tokens[rank[spans.chinese_end] + 1], closing) - spans.chinese_end
    room = longest_chinese - (spans.chinese_end - spans.chinese_start)
    widened = []
    for left in range(most_unaligned + 1):
        for right in range(most_unaligned + 1):
            fits = (room_left >= left) & (room_right >= right) & (room >= left + right)
            kept = spans.only(np.flatnonzero(fits))
            widened.append((*kept[:2], kept.chinese_start - left, kept.chinese_end + right))
    return Spans(*map(np.concatenate, zip(*widened, strict=True)))


def is_faithful(bitext: Bitext, alignment: Alignment, spans: Spans) -> Flags:
    """False for a pair that would lose or invent a number, a negation, or a word at its edge."""
    english, chinese = bitext.lemmas, bitext.characters
    start, end = spans.english_start, spans.english_end
    faithful = sums(_numbers(english), start, end) == sums(_numbers(chinese), *spans[2:])

    negative = english.where(is_english_negative)
    negated = (np.bincount(english.sentence_of, negative) > 0)[english.sentence_of[start]]
    chinese_negative = sums(chinese.where(is_chinese_negative), *spans[2:]) > 0
    faithful &= ~negated | ((sums(negative, start, end) > 0) == chinese_negative)

    unaligned = alignment.fertility(english) == 0
    missed = unaligned & (unaligned_share(bitext, alignment) < LEAST_LOOSE)
    return faithful & ~missed[start] & ~missed[end - 1]


def unaligned_share(bitext: Bitext, alignment: Alignment) -> Floats:
    """For each English token, how often its lemma is unaligned. A rare one is given the doubt."""
    lemmas, weights = bitext.lemmas.ids, bitext.weights[bitext.lemmas.sentence_of]
    unaligned = alignment.fertility(bitext.lemmas) == 0
    return (np.bincount(lemmas, weights * unaligned) / (np.bincount(lemmas, weights) + 5))[lemmas]


def _numbers(text: Sentences) -> Ints:
    """A code for each number, so that 3 million does not pair with 300萬; 0 for other tokens."""
    codes = [code(word) if word[0].isdigit() else 0 for word in text.vocabulary]
    return np.array(codes, np.int64)[text.ids]
