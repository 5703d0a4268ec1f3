"""Chinese words with their pinyin and their own meaning, for readers who know no Chinese.

A gloss never depends on the English being translated, or every mistranslation would look right.
"""

from collections.abc import Sequence
from typing import NamedTuple

from smt.arrays import Arrays
from smt.model.strings import Strings
from smt.text.characters import characters, has_chinese
from smt.text.zhuyin import zhuyin

LONGEST_WORD = 6
_UNLISTED = -20.0  # the log frequency of a character that is no word


class Word(NamedTuple):
    text: str
    pinyin: str
    gloss: str

    @property
    def zhuyin(self) -> str:
        return zhuyin(self.pinyin)


class Glossary:
    def __init__(self, arrays: Arrays) -> None:
        self._words = Strings(arrays["words"])
        self._pinyin = Strings(arrays["pinyin"])
        self._glosses = Strings(arrays["glosses"])
        self._logs = arrays["log_frequencies"]
        if not len(self._words) == len(self._pinyin) == len(self._glosses) == len(self._logs):
            raise ValueError("the arrays of the glossary do not agree")

    def split(self, chinese: str) -> list[str]:
        """Cut a phrase into the likeliest row of listed words."""
        units = characters(chinese)
        best: list[tuple[float, list[str]]] = [(0.0, [])]
        for end in range(1, len(units) + 1):
            ways = [(best[end - 1][0] + _UNLISTED, [*best[end - 1][1], units[end - 1]])]
            for start in range(max(0, end - LONGEST_WORD), end):
                word = "".join(units[start:end])
                if (index := self._words.find(word)) is not None:
                    score, words = best[start]
                    ways.append((score + float(self._logs[index]), [*words, word]))
            best.append(max(ways))
        return best[-1][1]

    def annotate(self, phrases: Sequence[str], english: Sequence[str] = ()) -> list[list[Word]]:
        """The words of each of a sentence's phrases. `english` is what each phrase translates."""
        return [self.explain(phrase) for phrase in phrases]

    def explain(self, chinese: str, english: str = "") -> list[Word]:
        """A phrase word by word. Punctuation and Latin letters have no pinyin and no gloss."""
        if not has_chinese(chinese):
            return [Word(chinese, "", "")] if chinese else []
        return [self._word(word) for word in self.split(chinese)]

    def _word(self, word: str) -> Word:
        index = self._words.find(word)
        if index is None:
            return Word(word, "", "")
        (pinyin,), (gloss,) = (s.between(index, index + 1) for s in (self._pinyin, self._glosses))
        return Word(word, pinyin, gloss)
