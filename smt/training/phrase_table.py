"""The phrase table (Koehn, Och and Marcu 2003), from English forms to Chinese characters.

    P(t|s) = count*(s, t) / count(s)        P(s|t) = count*(s, t) / count(t)

Most long phrases are seen once, so a count c is discounted to c* = c * c / (c + 1). Each pair
also has a lexicalised reordering model (Tillmann 2004): the chance that it is monotone, swapped or
discontinuous with the phrase before it, and with the one after.

Pairs are pooled from two alignments, so one that only one of them finds counts for half.
Every number is written 0, so that "at 5" teaches "at 7".
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.arrays import Ints, offsets
from smt.model.table import LONGEST_PHRASE
from smt.text.characters import NUMBER, hide_number
from smt.training.alignment import Alignment
from smt.training.bitext import Bitext
from smt.training.extraction import Spans, aligned_range, extract, is_faithful
from smt.training.sentences import Sentences, hashes, spell
from smt.training.tables import best_rows, text_column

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
    rows, found, row_of = _count(bitext, english, chinese)
    seen_row = np.concatenate(row_of)
    seen_at = np.concatenate([spans.english_start for spans in found])
    weights = bitext.weights[english.sentence_of[seen_at]] / len(found)
    sides = np.hstack(
        list(map(partial(_orientations, bitext), bitext.character_alignments, found, strict=True))
    )
    totals = rows["count"].to_numpy()
    for name, (side, orientation) in zip(REORDERING, product(sides, ORIENTATIONS), strict=True):
        counts = np.bincount(seen_row, weights * (side == orientation), len(rows))
        usual = (counts.sum() + 1) / (totals.sum() + 3)
        chances = (counts + REORDERING_SMOOTHING * usual) / (totals + REORDERING_SMOOTHING)
        # Finer would only enlarge the file.
        rows[name] = (np.round(np.log(chances) * 4) / 4).astype(np.float32)
    del found, row_of, weights, sides, totals  # Each has a number for every occurrence.

    rows["merit"] = rows["forward"] + 0.4 * rows["backward"]
    rows = best_rows(rows, "english", "merit", MOST_TRANSLATIONS)
    rows = rows[
        np.fromiter(map(_can_be_written, *_texts(rows, english, chinese), strict=True), bool)
    ]
    texts = [text_column(side).array for side in _texts(rows, english, chinese)]
    return Phrases(rows.assign(english=texts[0], chinese=texts[1]), english, seen_row, seen_at)


def _texts(rows: pd.DataFrame, english: Sentences, chinese: Sentences) -> list[Iterator[str]]:
    spans = Spans(*(rows[name].to_numpy() for name in Spans._fields))
    return [spell(english, *spans[:2], " "), spell(chinese, *spans[2:], "")]


def _count(
    bitext: Bitext, english: Sentences, chinese: Sentences
) -> tuple[pd.DataFrame, list[Spans], list[Ints]]:
    """The pairs worth keeping, each with one place where it occurs. Then by each alignment, their
    occurrences and the row of each."""
    found = [_extract(bitext, english, chinese, one) for one in bitext.character_alignments]
    weights = np.concatenate([bitext.weights[english.sentence_of[s.english_start]] for s in found])
    weights /= len(found)
    english_of = _numbers(np.concatenate([hashes(english, *spans[:2]) for spans in found]))
    chinese_of = _numbers(np.concatenate([hashes(chinese, *spans[2:]) for spans in found]))
    pair_of = _numbers(english_of.astype(np.int64) * len(chinese_of) + chinese_of)
    counts = np.bincount(pair_of, weights)
    example = np.empty(len(counts), np.int32)
    example[pair_of] = np.arange(len(pair_of))

    # A short phrase comes up again far more often than a long one with the same count.
    lengths = np.concatenate([spans.english_end - spans.english_start for spans in found])[example]
    times = np.bincount(pair_of) / len(found)
    kept = np.sort(np.argsort(-np.sqrt(counts * times) / lengths, kind="stable")[:MOST_PAIRS])
    row_of_pair = np.full(len(counts), -1, np.int32)
    row_of_pair[kept] = np.arange(len(kept))
    example, counts, times = example[kept], counts[kept], times[kept]

    discounted = counts * times / (times + DISCOUNT)
    english_counts = np.bincount(english_of, weights)[english_of[example]]
    places = (np.concatenate(column)[example] for column in zip(*found, strict=True))
    columns = dict(zip(Spans._fields, places, strict=True)) | {
        "english": english_of[example],
        "count": counts,
        "english_count": english_counts,
        "forward": np.log(discounted / english_counts),
        "backward": np.log(discounted / np.bincount(chinese_of, weights)[chinese_of[example]]),
    }
    row_of = np.split(row_of_pair[pair_of], np.cumsum([len(spans[0]) for spans in found])[:-1])
    found = [spans.only(row >= 0) for spans, row in zip(found, row_of, strict=True)]
    return pd.DataFrame(columns, copy=False), found, [row[row >= 0] for row in row_of]


def _extract(bitext: Bitext, english: Sentences, chinese: Sentences, alignment: Alignment) -> Spans:
    spans = extract(english, chinese, alignment, LONGEST_PHRASE, LONGEST_CHINESE, MOST_UNALIGNED)
    return spans.only(is_faithful(bitext, alignment, spans))


def _numbers(keys: Ints) -> Ints:
    """From 0 up, and the same for equal keys."""
    return _small(pd.factorize(keys, size_hint=1)[0])


def _small(numbers: Ints) -> Ints:
    """In half the room, and so is all that is looked up in them."""
    return numbers.astype(np.int32)


def _orientations(bitext: Bitext, alignment: Alignment, spans: Spans) -> tuple[Ints, Ints]:
    """How each pair stands to the Chinese before it, and to the Chinese after it."""
    english, chinese = bitext.lemmas, bitext.characters
    first, end = aligned_range(alignment.chinese, alignment.english, len(chinese.ids))
    aligned, aligned_before = _small(np.append(np.flatnonzero(end), 0)), _small(offsets(end > 0))
    # English places are counted in aligned words, so that an unaligned one parts no neighbours.
    rank, starts = _small(offsets(alignment.fertility(english) > 0)), _small(english.starts)
    own_start, own_end = rank[spans.english_start], rank[spans.english_end]
    sentence = english.sentence_of[spans.english_start]

    def neighbour(index: Ints, edge: Ints) -> tuple[Ints, Ints]:
        token = aligned[index]
        real = (index >= 0) & (index < len(aligned) - 1) & (chinese.sentence_of[token] == sentence)
        return rank[np.where(real, first[token], edge)], rank[np.where(real, end[token], edge)]

    low, high = neighbour(aligned_before[spans.chinese_start] - 1, starts[sentence])
    before = np.select([high == own_start, low == own_end], [MONOTONE, SWAP], DISCONTINUOUS)
    low, high = neighbour(aligned_before[spans.chinese_end], starts[sentence + 1])
    after = np.select([low == own_end, high == own_start], [MONOTONE, SWAP], DISCONTINUOUS)
    return before.astype(np.int8), after.astype(np.int8)


_LATIN = re.compile("[A-Za-z]+")


def _can_be_written(english: str, chinese: str) -> bool:
    """At most one number to fill in, and no Latin word from nowhere."""
    if chinese.count(NUMBER) > 1:
        return False
    latin = _LATIN.findall(chinese)
    return not latin or all(word.lower() in english for word in latin)
