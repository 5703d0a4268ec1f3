"""Pinyin and a short gloss for every Chinese word that a model can write.

The gloss is the dictionary sense that the pairs link to the word most often. Without a
dictionary entry it is the English word likeliest to have produced it, the highest P(s|t).
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from smt.arrays import Arrays
from smt.corpus.dictionary import Definition
from smt.model.glossary import LONGEST_WORD
from smt.model.strings import pack
from smt.text.characters import has_chinese
from smt.text.chinese import pinyin, tone_marks
from smt.training.dictionary import meanings
from smt.training.kneser_ney import compact_logs

LONGEST_GLOSS = 22
_MEASURE = "(measure word)"
# Grammar words, whose dictionary entries are essays and whose links are accidents.
_GRAMMAR_WORDS = {
    "的": ("de", "'s, of"),
    "了": ("le", "(done)"),
    "嗎": ("ma", "(question)"),
    "呢": ("ne", "(question)"),
    "吧": ("ba", "(suggestion)"),
    "啊": ("a", "(exclamation)"),
    "著": ("zhe", "(-ing)"),
    "過": ("guò", "(ever), pass"),
    "得": ("de", "(so that)"),
    "地": ("de", "(-ly), ground"),
    "把": ("bǎ", "(object)"),
    "被": ("bèi", "(passive)"),
    "們": ("men", "(plural)"),
    "在": ("zài", "at, in"),
    "會": ("huì", "will, can"),
    "就": ("jiù", "then, just"),
    "要": ("yào", "want, will"),
    "上": ("shàng", "on, up"),
    "一個": ("yí ge", "a, one"),
    "不會": ("bú huì", "will not"),
    "個": ("gè", _MEASURE),
    "隻": ("zhī", _MEASURE),
    "件": ("jiàn", _MEASURE),
    "張": ("zhāng", _MEASURE),
    "條": ("tiáo", _MEASURE),
    "位": ("wèi", _MEASURE),
    "架": ("jià", _MEASURE),
    "首": ("shǒu", _MEASURE),
    "本": ("běn", _MEASURE),
    "輛": ("liàng", _MEASURE),
}


def estimate(
    counts: Mapping[str, float], word_table: pd.DataFrame, definitions: Sequence[Definition]
) -> Arrays:
    """`counts` says how often each Chinese word was seen."""
    entries = defaultdict(list)
    for definition in definitions:
        entries[definition.chinese].append(definition)
    linked: defaultdict[str, dict[str, float]] = defaultdict(dict)
    columns = (word_table[name].tolist() for name in ("chinese", "english", "count"))
    for chinese, english, count in zip(*columns, strict=True):
        linked[chinese][english] = count

    # With a dictionary, a word that it lacks reads better as the shorter words that it has.
    whole = {*entries, *linked} if entries else {*counts}
    whole = {w for w in whole if not entries or w in entries or max(linked[w].values()) >= 5}
    words = {*whole, *"".join(counts), *"".join(whole)}
    listed = sorted(word for word in words if has_chinese(word) and len(word) <= LONGEST_WORD)
    notes = [
        _GRAMMAR_WORDS.get(w) or _describe(w, entries.get(w, []), linked.get(w, {})) for w in listed
    ]
    seen = np.array([counts.get(word, 0) + 0.5 for word in listed])
    return {
        "words": pack(listed),
        "pinyin": pack(reading for reading, _ in notes),
        "glosses": pack(gloss for _, gloss in notes),
        "log_frequencies": compact_logs(np.log(seen / seen.sum())),
    }


def _describe(word: str, entries: list[Definition], linked: Mapping[str, float]) -> tuple[str, str]:
    senses = [
        (linked.get(meaning.lower(), 0), everyday, entry.reading.islower(), -rank, meaning, entry)
        for entry in entries
        for rank, (meaning, everyday) in enumerate(meanings(entry))
    ]
    # "uncle" reads better than "paternal uncle", where the pairs agree with the dictionary.
    likeliest = max(linked, key=linked.__getitem__, default="")
    for *_, meaning, entry in senses if linked.get(likeliest, 0) >= 3 else ():
        if likeliest in meaning.lower().split() and all(sense[0] == 0 for sense in senses):
            return tone_marks(entry.reading), likeliest
    short = [sense for sense in senses if len(sense[4]) <= LONGEST_GLOSS]
    if not senses or (linked and not short):
        return pinyin(word), likeliest
    *_, meaning, entry = max(short or senses, key=lambda sense: sense[:4])
    if len(meaning) > LONGEST_GLOSS:
        meaning = re.sub(r" \S*$", "", meaning[:LONGEST_GLOSS]) + "…"
    return tone_marks(entry.reading), meaning
