"""Chinese words with their pinyin and their own meaning, for readers who know no Chinese.

A word has several senses, each with its reading. The one shown has the highest

    log P(sense | word) + the weights of its cues that are present + ENGLISH_WEIGHT * overlap ** 2

A cue is a neighbouring character or an English word, and the overlap is the share of the gloss's
words that stand in the aligned English (Lesk 1986). The English only chooses among the word's own
senses. If it were itself the gloss, every mistranslation would look right.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from smt.arrays import Arrays, offsets
from smt.model.strings import Strings
from smt.model.terms import LONGEST_CHINESE_TERM
from smt.text.characters import characters, has_chinese
from smt.text.english import tokenize
from smt.text.zhuyin import zhuyin

LONGEST_WORD = 6  # characters
ENGLISH_WEIGHT = 7.0
# A cue is one of these marks and then a neighbour or an English stem.
BEFORE, AFTER, ENGLISH = "<", ">", "="
# Two kinds of neighbour count as one each: what a measure word follows, and a clause's edge.
COUNT, EDGE = "#", "."

# Log frequencies.
_UNLISTED = -20.0  # of a character that is no word
_RARE = -17.0  # of a word that only the model on top lists
_TAUGHT = -12.0  # the least for a taught term

_COUNTING = re.compile(r"[第好]?[\d.,〇零一二兩三四五六七八九十百千萬億幾半每這那哪某整]+")
_CUE = re.compile(r"(\S+):(\d{1,2}\.\d)")
_FILLERS = "a an the to be of or and in on at for with by as from that one it sb sth 's etc"

type Stems = frozenset[str]


class Word(NamedTuple):
    text: str
    pinyin: str
    gloss: str

    @property
    def zhuyin(self) -> str:
        return zhuyin(self.pinyin)


class Sense(NamedTuple):
    pinyin: str
    gloss: str
    log_probability: float = 0.0
    cues: Mapping[str, float] = {}


class Glossary:
    def __init__(self, arrays: Arrays) -> None:
        self._words = Strings(arrays["words"])
        self._log_frequencies = arrays["log_frequencies"]
        self._pinyin = Strings(arrays["pinyin"])
        self._glosses = Strings(arrays["glosses"])
        if "sizes" not in arrays:
            arrays = _one_sense_each(len(self._words))
        self._first_sense = offsets(arrays["sizes"])
        self._log_probabilities = arrays["log_probabilities"]
        self._cues = Strings(arrays["cues"])
        self._taught = Strings(arrays["taught"])
        per_sense = (self._pinyin, self._glosses, self._log_probabilities, self._cues)
        if not (
            len(self._words) == len(self._log_frequencies) == len(arrays["sizes"])
            and all(len(column) == self._first_sense[-1] for column in per_sense)
        ):
            raise ValueError("the arrays of the glossary do not agree")
        self.longest = LONGEST_CHINESE_TERM if len(self._taught) else LONGEST_WORD
        self._remember()

    def _remember(self) -> None:
        """A page asks about the same few phrases on every rerun."""
        self.senses = lru_cache(maxsize=5000)(self._senses)
        self._cut = lru_cache(maxsize=5000)(self._likeliest_cut)

    def log_frequency(self, word: str) -> float | None:
        index = self._words.find(word)
        return None if index is None else float(self._log_frequencies[index])

    def is_taught(self, word: str) -> bool:
        return self._taught.find(word) is not None

    def split(self, chinese: str) -> list[str]:
        """Cut a phrase into the likeliest row of listed words."""
        return list(self._cut(chinese)[1])

    def explain(self, chinese: str, english: str = "") -> list[Word]:
        """A phrase word by word. Punctuation and Latin letters have no pinyin and no gloss."""
        return self.annotate([chinese], [english])[0]

    def annotate(self, phrases: Sequence[str], english: Sequence[str] = ()) -> list[list[Word]]:
        """The words of each of a sentence's phrases. `english` is what each phrase translates."""
        cuts = [self.split(p) if has_chinese(p) else [p] if p else [] for p in phrases]
        texts = [text for cut in cuts for text in cut]
        english = english or [""] * len(phrases)
        sources = [
            s for cut, text in zip(cuts, english, strict=True) for s in self._share(cut, text)
        ]
        words = self._choose(texts, sources)
        if len(phrases) > 1:
            words = self._rejoined(words, sources)
        ends = accumulate(map(len, cuts))
        return [words[end - len(cut) : end] for cut, end in zip(cuts, ends, strict=True)]

    def _share(self, words: Sequence[str], english: str) -> list[Stems]:
        """The English left to each word, once the others' commonest senses have taken theirs."""
        if not english or not any(map(self.senses, words)):
            return [frozenset()] * len(words)
        usual = [keywords(_best(self.senses(word)).gloss) for word in words]
        unclaimed = stems(english).difference(*usual)
        return [unclaimed | (stems(english) & own) for own in usual]

    def _choose(self, texts: Sequence[str], sources: Sequence[Stems]) -> list[Word]:
        padded = [EDGE, *texts, EDGE]
        words = []
        for before, text, after, english in zip(padded, texts, padded[2:], sources, strict=False):
            sense = _best(self.senses(text), english, (cue_before(before), cue_after(after)))
            words.append(Word(text, sense.pinyin, sense.gloss))
        return words

    def _rejoined(self, words: list[Word], sources: Sequence[Stems]) -> list[Word]:
        """Where two phrases share a word, as 睡 and 覺 do, each part is read as in the whole."""
        whole = self.split(" ".join(word.text for word in words))
        cuts = set(accumulate(map(len, whole), initial=0))
        starts = list(accumulate((len("".join(word.text.split())) for word in words), initial=0))
        for n, (start, middle, end) in enumerate(zip(starts, starts[1:], starts[2:], strict=False)):
            if start in cuts and middle not in cuts and end in cuts:
                senses = self.senses(words[n].text + words[n + 1].text)
                before = cue_before(words[n - 1].text if n else EDGE)
                sense = _best(senses, sources[n] | sources[n + 1], [before])
                syllables = sense.pinyin.split()
                if len(syllables) == end - start:
                    halves = syllables[: middle - start], syllables[middle - start :]
                    for at, half in enumerate(halves, n):
                        words[at] = _as_part(words[at], " ".join(half), sense, sources[at])
        return words

    def _senses(self, word: str) -> Sequence[Sense]:
        index = self._words.find(word)
        if index is None:
            return ()
        first, last = self._first_sense[index : index + 2].tolist()
        return [
            Sense(pinyin, gloss, log, {cue: float(weight) for cue, weight in _CUE.findall(cues)})
            for pinyin, gloss, log, cues in zip(
                self._pinyin.between(first, last),
                self._glosses.between(first, last),
                self._log_probabilities[first:last].tolist(),
                self._cues.between(first, last),
                strict=True,
            )
        ]

    def _likeliest_cut(self, chinese: str) -> tuple[float, tuple[str, ...]]:
        return likeliest_cut(chinese, self.log_frequency, self.longest)


class LayeredGlossary(Glossary):
    """Terms taught on top come first. Otherwise the glossary beneath has the better evidence."""

    def __init__(self, top: Glossary, beneath: Glossary) -> None:
        self.top, self.beneath = top, beneath
        self.longest = max(top.longest, beneath.longest)
        self._remember()

    def is_taught(self, word: str) -> bool:
        return self.top.is_taught(word)

    def log_frequency(self, word: str) -> float | None:
        if self.is_taught(word):
            # Likelier than any way to cut it up, but not so likely as to break up longer words.
            return max(_TAUGHT, self.beneath._cut(word)[0] + 2)
        known = self.beneath.log_frequency(word)
        return _RARE if known is None and self.top.log_frequency(word) is not None else known

    def _senses(self, word: str) -> Sequence[Sense]:
        if not self.is_taught(word) and (known := self.beneath.senses(word)):
            return known
        return [self._with_reading_from_beneath(word, sense) for sense in self.top.senses(word)]

    def _with_reading_from_beneath(self, word: str, sense: Sense) -> Sense:
        """A model trained with no dictionary knows only the mainland's readings."""
        parts = [part for part in self.beneath.explain(word, sense.gloss) if has_chinese(part.text)]
        if not all(part.pinyin for part in parts):
            return sense
        return sense._replace(pinyin=" ".join(part.pinyin for part in parts))


def likeliest_cut(
    chinese: str, log_frequency: Callable[[str], float | None], longest: int = LONGEST_WORD
) -> tuple[float, tuple[str, ...]]:
    """The best score and its words under a unigram model, by dynamic programming."""
    units = characters(chinese)
    best: list[tuple[float, int]] = [(0.0, 0)]  # up to each end: the score, its last word's start
    for end in range(1, len(units) + 1):
        ways = [(best[end - 1][0] + _UNLISTED, end - 1)]
        for start in range(max(0, end - longest), end):
            if (log := log_frequency("".join(units[start:end]))) is not None:
                ways.append((best[start][0] + log, start))
        best.append(max(ways))
    words, end = [], len(units)
    while end:
        start = best[end][1]
        words.append("".join(units[start:end]))
        end = start
    return best[-1][0], tuple(reversed(words))


def is_count(word: str) -> bool:
    """Whether a measure word may follow: a number, or "this", "that" or "every"."""
    return word[0].isalnum() and _COUNTING.fullmatch(word) is not None


def cue_before(word: str) -> str:
    return BEFORE + (COUNT if is_count(word) else _kind(word[-1]))


def cue_after(word: str) -> str:
    return AFTER + (COUNT if word[0].isdigit() else _kind(word[0]))


def stem(lemma: str) -> str:
    """Chinese does not tell "sudden" from "suddenly"."""
    return lemma.removesuffix("ly") if len(lemma) > 5 else lemma


@lru_cache(maxsize=20_000)
def stems(english: str) -> Stems:
    return frozenset(stem(token.lemma.lower()) for token in tokenize(english) if token.is_word)


@lru_cache(maxsize=20_000)
def keywords(gloss: str) -> Stems:
    """The stems that show this sense in English. A note in brackets is no translation."""
    found = frozenset() if gloss.startswith("(") else stems(gloss)
    return found.difference(_FILLERS.split()) or found


def _best(
    senses: Sequence[Sense], aligned: Stems = frozenset(), neighbours: Sequence[str] = ()
) -> Sense:
    if len(senses) < 2:
        return senses[0] if senses else Sense("", "")

    def score(sense: Sense) -> float:
        total = sense.log_probability
        for cue, weight in sense.cues.items():
            if cue in neighbours or (cue[0] == ENGLISH and cue[1:] in aligned):
                total += weight
        if aligned and (wanted := keywords(sense.gloss)):
            total += ENGLISH_WEIGHT * (len(wanted & aligned) / len(wanted)) ** 2
        return total

    return max(senses, key=score)


def _as_part(word: Word, pinyin: str, whole: Sense, aligned: Stems) -> Word:
    """A lone character keeps only a gloss that its English bears out: 美國 is not "beautiful"."""
    wanted = keywords(word.gloss)
    is_borne_out = bool(word.gloss) and (not wanted or not aligned.isdisjoint(wanted))
    if (len(word.text) > 1 or is_borne_out) and pinyin == word.pinyin:
        return word
    return Word(word.text, pinyin, whole.gloss)


def _kind(character: str) -> str:
    if has_chinese(character):
        return character
    return "a" if character.isalnum() else EDGE


def _one_sense_each(size: int) -> Arrays:
    """What a glossary of format 1 lacks."""
    return {
        "sizes": np.ones(size, np.uint8),
        "log_probabilities": np.zeros(size, np.float16),
        "cues": np.full(size, ord("\n"), np.uint8),
        "taught": np.zeros(0, np.uint8),
    }
