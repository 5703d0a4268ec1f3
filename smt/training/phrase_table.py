"""The phrase table (Koehn, Och and Marcu 2003), from English forms to Chinese characters.

    P(t|s) = count*(s, t) / count(s)        P(s|t) = count*(s, t) / count(t)

Most long phrases are seen once, so a count c is discounted to c* = c * c / (c + 1). Each
pair also records whether it joins its neighbours in order, swapped or apart (Tillmann 2004).

Pairs are pooled from two alignments, so one that only one of them finds counts for half.
Every number is written 0, so that "at 5" teaches "at 7".
"""

import re
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.arrays import Floats, Ints
from smt.model.table import LONGEST_PHRASE
from smt.text.characters import NUMBER, hide_number
from smt.training import phrase_evidence as evidence
from smt.training.bitext import Bitext
from smt.training.extraction import Spans, extract
from smt.training.sentences import Sentences
from smt.training.spans import hashes, spell
from smt.training.tables import best_rows

LONGEST_CHINESE = 9
MOST_UNLINKED = 2
MOST_TRANSLATIONS = 16
MOST_PAIRS = 1_500_000  # keeps the file small, however large the corpus
DISCOUNT = 1.0
JOIN_SMOOTHING = 1.5
JOINS = [f"{s}_{way}" for s in ("before", "after") for way in range(3)]


class Phrases(NamedTuple):
    rows: pd.DataFrame  # the table; each row also has the `Spans` of one place where it occurs
    english: Sentences  # the text that those spans are in
    seen_row: Ints  # for each occurrence, the index of its row
    seen_at: Ints  # and its first English token


def estimate(bitext: Bitext) -> Phrases:
    english, chinese = bitext.forms.renamed(hide_number), bitext.characters.renamed(hide_number)
    found = []
    for links in bitext.character_links:
        spans = extract(english, chinese, links, LONGEST_PHRASE, LONGEST_CHINESE, MOST_UNLINKED)
        found.append(_only(spans, evidence.is_faithful(bitext, links, spans)))
    rows, row_of = _count(english, chinese, found, bitext.weights / len(found))
    found = [_only(spans, row >= 0) for spans, row in zip(found, row_of, strict=True)]
    seen_row = np.concatenate([row[row >= 0] for row in row_of])
    seen_at = np.concatenate([spans.english_start for spans in found])

    weights = bitext.weights[english.sentence_of[seen_at]] / len(found)
    ways = np.hstack(list(map(partial(evidence.joins, bitext), bitext.character_links, found)))
    counts = np.array(
        [
            np.bincount(seen_row, weights * (side == way), len(rows))
            for side in ways
            for way in range(3)
        ]
    )
    usual = (counts.sum(axis=1, keepdims=True) + 1) / (rows["count"].sum() + 3)
    chances = (counts + JOIN_SMOOTHING * usual) / (rows["count"].to_numpy() + JOIN_SMOOTHING)
    rows[JOINS] = np.round(np.log(chances).T * 4) / 4  # Finer would only make the file larger.

    rows["promise"] = rows["forward"] + 0.4 * rows["backward"]
    rows = best_rows(rows, "english", "promise", MOST_TRANSLATIONS)
    spans = Spans(*(rows[name].to_numpy() for name in Spans._fields))
    sides = spell(english, *spans[:2], " "), spell(chinese, *spans[2:], "")
    rows = rows.assign(english=np.array(sides[0], object), chinese=np.array(sides[1], object))
    rows = rows[np.array(list(map(_can_be_written, *sides)), bool)]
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
    rows = pd.DataFrame(_only(spans, example)._asdict()).assign(
        english=english_of[example],
        count=counts[kept],
        english_count=english_counts,
        forward=np.log(discounted / english_counts),
        backward=np.log(discounted / np.bincount(chinese_of, weights)[chinese_of[example]]),
    )
    row_of_pair = np.full(len(counts), -1, np.int32)
    row_of_pair[kept] = np.arange(len(kept))
    return rows, np.split(row_of_pair[pair_of], np.cumsum([len(s[0]) for s in found])[:-1])


def _only(spans: Spans, which: np.ndarray) -> Spans:
    return Spans(*(column[which] for column in spans))


_LATIN = re.compile("[A-Za-z]+")


def _can_be_written(english: str, chinese: str) -> bool:
    """At most one number to fill in, and no Latin word from nowhere."""
    return chinese.count(NUMBER) <= 1 and all(w.lower() in english for w in _LATIN.findall(chinese))
