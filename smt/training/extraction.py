"""Phrase pairs that agree with the word links (Och, Tillmann and Ney 1999).

An English span and a Chinese span are a pair if a link joins them and no link leaves either.
The Chinese span that an English span's links reach holds at least those links, so the two agree
exactly when they hold equally many. Running totals answer that for a whole corpus at once.
"""

from typing import NamedTuple

import numpy as np

from smt.arrays import Ints, offsets
from smt.training.alignment import Links
from smt.training.sentences import Sentences


class Spans(NamedTuple):
    """Phrase pairs as flat token numbers. An end is one past the last token."""

    english_start: Ints
    english_end: Ints
    chinese_start: Ints
    chinese_end: Ints


def reach(own: Ints, other: Ints, tokens: int) -> tuple[Ints, Ints]:
    """For each token, the first token that it links to and one past the last; 0 if it has none."""
    first = np.full(tokens, np.iinfo(np.int32).max, np.int32)
    end = np.zeros(tokens, np.int32)
    np.minimum.at(first, own, other.astype(np.int32))
    np.maximum.at(end, own, other.astype(np.int32) + 1)
    return first, end


def extract(
    english: Sentences,
    chinese: Sentences,
    links: Links,
    longest_english: int,
    longest_chinese: int,
    most_unlinked: int,
) -> Spans:
    """Every pair within the limits. Each Chinese edge may take in `most_unlinked` loose tokens."""
    first, end = reach(links.english, links.chinese, len(english.ids))
    english_links = offsets(np.bincount(links.english, minlength=len(english.ids)))
    chinese_links = offsets(np.bincount(links.chinese, minlength=len(chinese.ids)))

    tight = []
    start = np.arange(len(english.ids), dtype=np.int32)
    low, high = first, end
    for length in range(1, longest_english + 1):
        fits = start + length <= english.starts[english.sentence_of[start] + 1]
        start = start[fits]
        low = np.minimum(low[fits], first[start + length - 1])
        high = np.maximum(high[fits], end[start + length - 1])
        inside = english_links[start + length] - english_links[start]
        agree = (inside > 0) & (inside == chinese_links[high] - chinese_links[low.clip(0, high)])
        tight.append((start[agree], start[agree] + length, low[agree], high[agree]))
    spans = Spans(*map(np.concatenate, zip(*tight, strict=True)))

    sentence = english.sentence_of[spans.english_start]
    opening, closing = chinese.starts[sentence], chinese.starts[sentence + 1]
    inside = chinese_links[spans.chinese_end] - chinese_links[spans.chinese_start]
    widened = []
    for left in range(most_unlinked + 1):
        for right in range(most_unlinked + 1):
            low, high = spans.chinese_start - left, spans.chinese_end + right
            keep = (low >= opening) & (high <= closing) & (high - low <= longest_chinese)
            keep[keep] = chinese_links[high[keep]] - chinese_links[low[keep]] == inside[keep]
            widened.append([column[keep] for column in (*spans[:2], low, high)])
    return Spans(*map(np.concatenate, zip(*widened, strict=True)))
