"""The glossary: which Chinese words it lists, and with which senses.

A word that the dictionary lacks reads better as the shorter words that it has. The exceptions are
taught terms, which are glossed as taught, and names whose parts do not account for their English:
瑪莉 is "Mary". With no dictionary, a word is glossed with the English most often aligned to it.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from smt.arrays import Arrays
from smt.corpus.dictionary import Definition
from smt.model.glossary import (
    LONGEST_WORD,
    Sense,
    is_count,
    keywords,
    likeliest_cut,
    stem,
)
from smt.model.strings import pack
from smt.model.terms import Term
from smt.text.characters import has_chinese
from smt.text.chinese import pinyin
from smt.training.bitext import Bitext
from smt.training.kneser_ney import compact_logs
from smt.training.sense_counts import LEAST_COUNT, count_labels, weigh
from smt.training.senses import MEASURE_WORD, Candidate, Senses, dictionary_senses, listed_senses

UNSEEN_COUNT = 0.5
LEAST_TO_OVERRULE = 6  # occurrences, before the pairs may say that a dictionary word is none

type Parts = Callable[[str], Sequence[str]]


class Aligned(NamedTuple):
    """What the pairs show of one Chinese word."""

    seen: float
    english: dict[str, float]  # how often it is aligned to each lemma

    @property
    def likeliest(self) -> str:
        return max(self.english, key=self.english.__getitem__, default="")

    def count_of(self, stems: set[str]) -> float:
        return sum(n for lemma, n in self.english.items() if stem(lemma.lower()) in stems)


def estimate(
    bitext: Bitext,
    counts: Mapping[str, float],
    definitions: Sequence[Definition],
    terms: Sequence[Term],
) -> Arrays:
    """`counts` says how often each Chinese word was seen, in the usage text too."""
    aligned = _aligned_english(bitext)
    defined = dictionary_senses(definitions, counts)
    senses = {word: own for word, own in (defined | listed_senses()).items() if _is_listable(word)}
    others = set("".join([*counts, *senses, *(term.chinese for term in terms)]))
    if not definitions:
        others.update(counts)
    for word in filter(_is_listable, others.difference(senses)):
        senses[word] = [Candidate(pinyin(word), aligned[word].likeliest if word in aligned else "")]

    parts = _cutter(senses, counts)
    senses |= _names(senses, aligned, parts)
    taught: Senses = defaultdict(list)
    for english, chinese in dict.fromkeys(terms):
        if chinese not in defined:
            reading = _reading(chinese, parts(chinese), senses) if definitions else pinyin(chinese)
            taught[chinese].append(Candidate(reading, english))
    senses |= taught

    false_words = {
        word
        for word in (counts if definitions else ())
        if len(word) > 1 and word in senses and word not in taught and not senses[word][0].is_listed
        if _is_only_parts(word, parts(word), aligned.get(word, Aligned(0, {})), senses, counts)
    }
    # A name stays, as rare as if it had never been seen: 百度 may yet be Baidu.
    senses = {w: own for w, own in senses.items() if w not in false_words or own[0].is_name}

    def cut(word: str) -> Sequence[str]:
        if (word in senses and word not in false_words) or len(word) == 1 or not has_chinese(word):
            return [word]
        return [shorter for part in parts(word) for shorter in cut(part)]

    seen = {word: _unseen_count(own) for word, own in senses.items()} | dict.fromkeys(taught, 1.0)
    for word, count in counts.items():
        for part in cut(word):
            seen[part] = seen.get(part, 0) + count
    labels = count_labels(bitext, senses, cut)
    weighed = {word: weigh(senses[word], labels.get(word, {})) for word in sorted(senses)}
    return _arrays(weighed, seen, sorted(taught))


def _unseen_count(senses: Sequence[Candidate]) -> float:
    """An obscure place must not swallow everyday words: 湖裡 is "in the lake" before it is Huli."""
    return UNSEEN_COUNT / 10 if senses[0].is_name else UNSEEN_COUNT


def _is_listable(word: str) -> bool:
    return len(word) <= LONGEST_WORD and has_chinese(word)


def _aligned_english(bitext: Bitext) -> dict[str, Aligned]:
    words, lemmas = bitext.words, bitext.lemmas
    weights = bitext.weights[words.sentence_of]
    totals = np.bincount(words.ids, weights).tolist()
    aligned = {word: Aligned(n, {}) for word, n in zip(words.vocabulary, totals, strict=True)}
    # A lemma that is nearly always written with a capital is a name.
    capitals = np.bincount(lemmas.ids, bitext.spellings.where(lambda word: word[0].isupper()))
    is_name = (capitals > 0.9 * np.bincount(lemmas.ids)).tolist()
    english, chinese = bitext.word_alignment
    points = {"word": words.ids[chinese], "lemma": lemmas.ids[english], "count": weights[chinese]}
    rows = pd.DataFrame(points).groupby(["word", "lemma"], as_index=False).sum()
    for word, lemma, count in rows.itertuples(index=False):
        text = lemmas.vocabulary[lemma]
        if text[:1].isalnum():
            gloss = text.capitalize() if is_name[lemma] else text
            aligned[words.vocabulary[word]].english[gloss] = count
    return aligned


def _cutter(words: Iterable[str], counts: Mapping[str, float]) -> Parts:
    """What cuts a word into the likeliest row of shorter ones from among these."""
    listed, total = frozenset(words), sum(counts.values()) + 1

    @cache
    def parts(word: str) -> Sequence[str]:
        def log_frequency(part: str) -> float | None:
            if part == word or part not in listed:
                return None
            return math.log((counts.get(part, 0) + UNSEEN_COUNT) / total)

        return likeliest_cut(word, log_frequency)[1]

    return parts


def _signs(words: Sequence[str], senses: Senses) -> set[str]:
    """Every English stem that would show a sense of one of these words."""
    return {sign for word in words for sense in senses.get(word, ()) for sign in sense.signs}


def _names(senses: Senses, aligned: Mapping[str, Aligned], parts: Parts) -> Senses:
    """Words that the dictionary lacks, and that the pairs nearly always align to one name."""
    return {
        word: [Candidate(_reading(word, parts(word), senses), found.likeliest, is_name=True)]
        for word, found in aligned.items()
        if word not in senses
        and found.likeliest.istitle()
        and found.english[found.likeliest] >= max(LEAST_COUNT, found.seen / 2)
        and _is_listable(word)
        and keywords(found.likeliest).isdisjoint(_signs(parts(word), senses))
    }


def _reading(word: str, parts: Sequence[str], senses: Senses) -> str:
    """Its parts' readings. Where a part has several, pypinyin's guess at the whole word decides."""
    readings: list[str] = []
    for part in filter(senses.__contains__, parts):
        own = [sense.pinyin for sense in senses[part]]
        guess = pinyin(word).split()[len(readings) :][: len(part)] if len(set(own)) > 1 else []
        readings += guess if " ".join(guess) in own else own[0].split()
    return " ".join(readings)


def _is_only_parts(
    word: str, parts: Sequence[str], aligned: Aligned, senses: Senses, counts: Mapping[str, float]
) -> bool:
    """The dictionary's 三條 is a poker hand and its 不想 "unexpectedly", but the pairs' are not."""
    is_measure = any(sense.gloss == MEASURE_WORD for sense in senses.get(parts[-1], ()))
    if len(parts) == 2 and is_count(parts[0]) and is_measure:
        sure = {sign for sense in senses[word] for sign, share in sense.signs.items() if share == 1}
        return aligned.count_of(sure) <= aligned.seen / 4
    parts_stand_alone = all(counts.get(part, 0) >= counts.get(word, 0) for part in parts)
    if aligned.seen < LEAST_TO_OVERRULE or not parts_stand_alone:
        return False
    own = _signs([word], senses)
    for_parts = aligned.count_of(_signs(parts, senses) - own)
    return for_parts > max(aligned.seen / 2, 4 * aligned.count_of(own))


def _arrays(
    senses: Mapping[str, Sequence[Sense]], seen: Mapping[str, float], taught: Sequence[str]
) -> Arrays:
    rows = [sense for own in senses.values() for sense in own]
    counts = np.array([seen[word] for word in senses])
    return {
        "words": pack(senses),
        "log_frequencies": compact_logs(np.log(counts / counts.sum())),
        "sizes": np.array([len(own) for own in senses.values()], np.uint16),
        "pinyin": pack(sense.pinyin for sense in rows),
        "glosses": pack(sense.gloss for sense in rows),
        "log_probabilities": compact_logs(np.array([sense.log_probability for sense in rows])),
        "cues": pack(" ".join(f"{c}:{w:.1f}" for c, w in sense.cues.items()) for sense in rows),
        "taught": pack(taught),
    }
