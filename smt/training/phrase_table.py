"""The phrase table (Koehn, Och and Marcu 2003), from English forms to Chinese characters.

    P(t|s) = count*(s, t) / count(s)        P(s|t) = count*(s, t) / count(t)

Most long phrases are seen once, so a count c is discounted to c* = c * c / (c + 1), and three
better-attested opinions stand beside it: the same ratio over lemmas, and in each direction how
well the words inside the pair translate one another. Each pair also records whether it tends to
follow its neighbours in order, to swap with them, or to jump (Tillmann 2004).
"""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from smt.arrays import Flags, Floats, Hashes, Ints, offsets
from smt.text.characters import NUMBER
from smt.training.alignment import Links
from smt.training.extraction import Spans, extract, reach
from smt.training.sentences import Sentences
from smt.training.tables import best_rows

LONGEST_ENGLISH, LONGEST_CHINESE = 6, 10
MOST_UNLINKED = 2
MOST_TRANSLATIONS = 20
LEAST_COUNT = 0.2
DISCOUNT = 1.0
ORIENTATIONS = [f"{side}_{way}" for side in ("before", "after") for way in ("in", "swap", "jump")]
EXTRA = ["lexical_forward", "lexical_backward", "lemma_forward", *ORIENTATIONS]


def estimate(
    forms: Sentences,
    lemmas: Sentences,
    chinese: Sentences,
    alignments: Sequence[Links],
    weights: Floats,
) -> pd.DataFrame:
    """Pairs are pooled from several alignments, so one that all of them find counts for most."""
    seen = pd.concat(
        [
            _occurrences(forms, lemmas, chinese, links, weights / len(alignments))
            for links in alignments
        ],
        ignore_index=True,
    )
    pair, _ = pd.factorize(seen["english"].to_numpy() * np.uint64(31) + seen["chinese"].to_numpy())
    count = seen["count"].to_numpy()
    rows = seen.iloc[np.flatnonzero(np.diff(np.maximum.accumulate(pair), prepend=-1))].copy()
    rows["count"] = np.bincount(pair, count)

    def total(*keys: str) -> pd.Series:
        return rows.groupby(list(keys), sort=False)["count"].transform("sum")

    def discounted(counts: pd.Series) -> pd.Series:
        return counts * counts / (counts + DISCOUNT)

    rows["english_count"] = total("english")
    rows["forward"] = np.log(discounted(rows["count"]) / rows["english_count"])
    rows["backward"] = np.log(discounted(rows["count"]) / total("chinese"))
    rows["lemma_forward"] = np.log(discounted(total("lemmas", "chinese")) / total("lemmas"))
    for name in ("lexical_forward", "lexical_backward"):
        rows[name] = np.bincount(pair, count * seen[name].to_numpy()) / rows["count"]
    for side in ("before", "after"):
        ways = np.bincount(pair * 3 + seen[side].to_numpy(), count, len(rows) * 3).reshape(-1, 3)
        prior = (ways.sum(axis=0) + 1) / (ways.sum() + 3)
        names = [name for name in ORIENTATIONS if name.startswith(side)]
        rows[names] = np.log((ways + 1.5 * prior) / (ways.sum(axis=1, keepdims=True) + 1.5))

    rows["promise"] = rows["forward"] + 0.2 * (rows["lexical_forward"] + rows["lexical_backward"])
    rows = best_rows(rows[rows["count"] >= LEAST_COUNT], "english", "promise", MOST_TRANSLATIONS)
    rows["english"] = _spell(forms, rows["english_start"], rows["english_end"], " ")
    rows["chinese"] = _spell(chinese, rows["chinese_start"], rows["chinese_end"], "")
    return rows[list(map(_is_faithful, rows["english"].tolist(), rows["chinese"].tolist()))]


def _occurrences(
    forms: Sentences, lemmas: Sentences, chinese: Sentences, links: Links, weights: Floats
) -> pd.DataFrame:
    """One row each time that a phrase pair occurs, with its two sides as hashes."""
    spans = extract(forms, chinese, links, LONGEST_ENGLISH, LONGEST_CHINESE, MOST_UNLINKED)
    same_numbers = _number_sums(forms, *spans[:2]) == _number_sums(chinese, *spans[2:])
    spans = Spans(*(column[same_numbers] for column in spans))
    forms, lemmas, chinese = (side.renamed(_hide_number) for side in (forms, lemmas, chinese))
    forward = _link_logs(lemmas, chinese, links, weights)
    backward = _link_logs(chinese, lemmas, Links(*reversed(links)), weights)
    before, after = _orientations(forms, chinese, links, spans)
    return pd.DataFrame(
        spans._asdict()
        | {
            "english": _hashes(forms, *spans[:2]),
            "lemmas": _hashes(lemmas, *spans[:2]),
            "chinese": _hashes(chinese, *spans[2:]),
            "count": weights[forms.sentence_of[spans.english_start]],
            "lexical_forward": _sums(forward, *spans[2:]).astype(np.float32),
            "lexical_backward": _sums(backward, *spans[:2]).astype(np.float32),
            "before": before,
            "after": after,
        }
    )


def _link_logs(sources: Sentences, targets: Sentences, links: Links, weights: Floats) -> Floats:
    """For each target token, the log of its mean probability given its sources, or given NULL."""
    from_source, to_target = links
    fertility = np.bincount(to_target, minlength=len(targets.ids))
    unlinked = np.flatnonzero(fertility == 0)
    tokens = np.concatenate((to_target, unlinked))
    causes = np.concatenate((sources.ids[from_source] + 1, np.zeros(len(unlinked), np.int64)))
    couples, _ = pd.factorize(causes * len(targets.vocabulary) + targets.ids[tokens])
    counts = weights[targets.sentence_of[tokens]]
    chances = np.bincount(couples, counts)[couples] / np.bincount(causes, counts)[causes]
    return np.log(np.bincount(tokens, chances) / np.maximum(fertility, 1))


def _orientations(english: Sentences, chinese: Sentences, links: Links, spans: Spans) -> list[Ints]:
    """How each pair stands to the Chinese before and after it: 0 in order, 1 swapped, 2 apart."""
    first, end = reach(links.chinese, links.english, len(chinese.ids))
    linked = np.flatnonzero(end)
    rank = offsets(np.bincount(links.english, minlength=len(english.ids)) > 0)  # skips loose words
    own_start, own_end = rank[spans.english_start], rank[spans.english_end]
    sentence = english.sentence_of[spans.english_start]
    linked_before = offsets(end > 0)

    def neighbour(index: Ints, edge: Ints) -> tuple[Ints, Ints]:
        token = linked[index.clip(0, len(linked) - 1)]
        real = (index >= 0) & (index < len(linked)) & (chinese.sentence_of[token] == sentence)
        return rank[np.where(real, first[token], edge)], rank[np.where(real, end[token], edge)]

    low, high = neighbour(linked_before[spans.chinese_start] - 1, english.starts[sentence])
    before = np.select([high == own_start, low == own_end], [0, 1], 2)
    low, high = neighbour(linked_before[spans.chinese_end], english.starts[sentence + 1])
    after = np.select([low == own_end, high == own_start], [0, 1], 2)
    return [before.astype(np.int8), after.astype(np.int8)]


def _sums(values: Floats | Ints | Flags, starts: Ints, ends: Ints) -> Floats:
    totals = np.concatenate(([0], np.cumsum(values)))
    return totals[ends] - totals[starts]


def _number_sums(text: Sentences, starts: Ints, ends: Ints) -> Floats:
    """Equal on the two sides only if they hold the same numbers: 3 million is not 300萬."""
    from smt.model.clues import code

    codes = np.array([code(word) * word[0].isdigit() for word in text.vocabulary], np.int64)
    return _sums(codes[text.ids], starts, ends)


def _hashes(text: Sentences, starts: Ints, ends: Ints) -> Hashes:
    """A polynomial hash of each span, so that equal phrases can be counted without spelling them."""
    base = 0x9E3779B97F4A7C15
    codes = np.random.default_rng(0).integers(1, 2**64, len(text.vocabulary), np.uint64)
    powers, inverses = (
        np.cumprod(np.full(len(text.ids), factor, np.uint64))
        for factor in (base, pow(base, -1, 2**64))
    )
    totals = np.concatenate((np.zeros(1, np.uint64), np.cumsum(codes[text.ids] * powers)))
    return (totals[ends] - totals[starts]) * inverses[starts]


def _hide_number(word: str) -> str:
    return NUMBER if word[0].isdigit() else word


def _spell(text: Sentences, starts: pd.Series, ends: pd.Series, gap: str) -> list[str]:
    words = [_hide_number(word) + gap for word in text.vocabulary]
    whole = "".join(np.array(words, object)[text.ids])
    at = offsets(np.array(list(map(len, words)))[text.ids])
    return [
        whole[a:b] for a, b in zip(at[starts].tolist(), (at[ends] - len(gap)).tolist(), strict=True)
    ]


_LATIN = re.compile("[A-Za-z]+")


def _is_faithful(english: str, chinese: str) -> bool:
    """At most one number, to be filled in when translating, and no Latin word from nowhere."""
    return chinese.count(NUMBER) <= 1 and all(w.lower() in english for w in _LATIN.findall(chinese))
