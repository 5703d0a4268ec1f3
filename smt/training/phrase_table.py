"""The phrase table (Koehn, Och and Marcu 2003), from English forms to Chinese characters.

    P(t|s) = count*(s, t) / count(s)        P(s|t) = count*(s, t) / count(t)

Most long phrases are seen once, so a count c is discounted to c* = c * c / (c + 1). Each pair
also has a lexicalised reordering model (Tillmann 2004): the chance that it is monotone, swapped or
discontinuous with the phrase before it, and with the one after.

Pairs are pooled from two alignments, so one that only one of them finds counts for half.
Every number is written 0, so that "at 5" teaches "at 7".
"""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.arrays import Floats, Ints, offsets
from smt.model.table import LONGEST_PHRASE
from smt.text.characters import NUMBER, hide_number
from smt.training.alignment import Alignment
from smt.training.bitext import Bitext
from smt.training.extraction import Spans, aligned_range, extract, is_faithful
from smt.training.sentences import Sentences, hashes, spell
from smt.training.tables import best_rows

LONGEST_CHINESE = 9
MOST_UNALIGNED = 2
MOST_TRANSLATIONS = 16
MOST_PAIRS = 1_350_000  # keeps the file small, however large the corpus
DISCOUNT = 1.0
REORDERING_SMOOTHING = 1.5
MONOTONE, SWAP, DISCONTINUOUS = ORIENTATIONS = range(3)
REORDERING = [
    f"{name} {side}"
    for side in ("before", "after")
    for name in ("monotone", "swap", "discontinuous")
]


class Phrases(NamedTuple):
    rows: pd.DataFrame  # the table; each row also has the `Spans` of one place where it occurs
    english: Sentences  # the text that those spans are in
    seen_row: Ints  # for each occurrence, the index of its row
    seen_at: Ints  # and its first English token


def estimate(bitext: Bitext) -> Phrases:
    english, chinese = bitext.forms.renamed(hide_number), bitext.characters.renamed(hide_number)
    found = []
    for alignment in bitext.character_alignments:
        spans = extract(
            english, chinese, alignment, LONGEST_PHRASE, LONGEST_CHINESE, MOST_UNALIGNED
        )
        found.append(spans.only(is_faithful(bitext, alignment, spans)))
    rows, row_of = _count(english, chinese, found, bitext.weights / len(found))
    found = [spans.only(row >= 0) for spans, row in zip(found, row_of, strict=True)]
    seen_row = np.concatenate([row[row >= 0] for row in row_of])
    seen_at = np.concatenate([spans.english_start for spans in found])

    weights = bitext.weights[english.sentence_of[seen_at]] / len(found)
    sides = np.hstack(list(map(partial(_orientations, bitext), bitext.character_alignments, found)))
    counts = np.array(
        [
            np.bincount(seen_row, weights * (side == orientation), len(rows))
            for side in sides
            for orientation in ORIENTATIONS
        ]
    )
    usual = (counts.sum(axis=1, keepdims=True) + 1) / (rows["count"].sum() + 3)
    chances = (counts + REORDERING_SMOOTHING * usual) / (
        rows["count"].to_numpy() + REORDERING_SMOOTHING
    )
    rows[REORDERING] = np.round(np.log(chances).T * 4) / 4  # Finer would only enlarge the file.

    rows["merit"] = rows["forward"] + 0.4 * rows["backward"]
    rows = best_rows(rows, "english", "merit", MOST_TRANSLATIONS)
    spans = Spans(*(rows[name].to_numpy() for name in Spans._fields))
    texts = spell(english, *spans[:2], " "), spell(chinese, *spans[2:], "")
    rows = rows.assign(english=np.array(texts[0], object), chinese=np.array(texts[1], object))
    rows = rows[np.array(list(map(_can_be_written, *texts)), bool)]
    return Phrases(rows, english, seen_row, seen_at)


def _count(
    english: Sentences, chinese: Sentences, found: list[Spans], weights: Floats
) -> tuple[pd.DataFrame, list[Ints]]:
    """The pairs worth keeping, each with one place where it occurs; and each occurrence's row."""
    spans = Spans(*map(np.concatenate, zip(*found, strict=True)))
    weights = weights[english.sentence_of[spans.english_start]]
    english_of = pd.factorize(hashes(english, *spans[:2]))[0]
    chinese_of = pd.factorize(hashes(chinese, *spans[2:]))[0]
    pair_of = pd.factorize(english_of * len(chinese_of) + chinese_of)[0]
    counts = np.bincount(pair_of, weights)
    example = np.empty(len(counts), np.int64)
    example[pair_of] = np.arange(len(pair_of))

    # A short phrase comes up again far more often than a long one with the same count.
    lengths = (spans.english_end - spans.english_start)[example]
    times = np.bincount(pair_of) / len(found)
    kept = np.sort(np.argsort(-np.sqrt(counts * times) / lengths, kind="stable")[:MOST_PAIRS])
    example, discounted = example[kept], (counts * times / (times + DISCOUNT))[kept]
    english_counts = np.bincount(english_of, weights)[english_of[example]]
    rows = pd.DataFrame(spans.only(example)._asdict()).assign(
        english=english_of[example],
        count=counts[kept],
        english_count=english_counts,
        forward=np.log(discounted / english_counts),
        backward=np.log(discounted / np.bincount(chinese_of, weights)[chinese_of[example]]),
    )
    row_of_pair = np.full(len(counts), -1, np.int32)
    row_of_pair[kept] = np.arange(len(kept))
    return rows, np.split(row_of_pair[pair_of], np.cumsum([len(s[0]) for s in found])[:-1])


def _orientations(bitext: Bitext, alignment: Alignment, spans: Spans) -> tuple[Ints, Ints]:
    """How each pair stands to the Chinese before it, and to the Chinese after it."""
    english, chinese = bitext.lemmas, bitext.characters
    first, end = aligned_range(alignment.chinese, alignment.english, len(chinese.ids))
    aligned, aligned_before = np.append(np.flatnonzero(end), 0), offsets(end > 0)
    # English places are counted in aligned words, so that an unaligned one parts no neighbours.
    rank = offsets(alignment.fertility(english) > 0)
    own_start, own_end = rank[spans.english_start], rank[spans.english_end]
    sentence = english.sentence_of[spans.english_start]

    def neighbour(index: Ints, edge: Ints) -> tuple[Ints, Ints]:
        token = aligned[index]
        real = (index >= 0) & (index < len(aligned) - 1) & (chinese.sentence_of[token] == sentence)
        return rank[np.where(real, first[token], edge)], rank[np.where(real, end[token], edge)]

    low, high = neighbour(aligned_before[spans.chinese_start] - 1, english.starts[sentence])
    before = np.select([high == own_start, low == own_end], [MONOTONE, SWAP], DISCONTINUOUS)
    low, high = neighbour(aligned_before[spans.chinese_end], english.starts[sentence + 1])
    after = np.select([low == own_end, high == own_start], [MONOTONE, SWAP], DISCONTINUOUS)
    return before, after


_LATIN = re.compile("[A-Za-z]+")


def _can_be_written(english: str, chinese: str) -> bool:
    """At most one number to fill in, and no Latin word from nowhere."""
    if chinese.count(NUMBER) > 1:
        return False
    latin = _LATIN.findall(chinese)
    return not latin or all(word.lower() in english for word in latin)
