"""Chinese script, punctuation, segmentation and pinyin.

jieba's and pypinyin's dictionaries are Simplified, so both are shown the Simplified spelling and
their answers are carried back, character by character, to the Traditional one.
"""

import re
import unicodedata
import warnings
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import opencc

from smt.text.characters import HAN, characters

_simplified_to_taiwan = opencc.OpenCC("s2tw").convert
_taiwan_to_simplified = opencc.OpenCC("tw2s").convert

_FULL_WIDTH = str.maketrans(",?!;()“”‘’", "，？！；（）「」『』")
_SPACE_BESIDE_CHINESE = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


def to_simplified(text: str) -> str:
    return str(_taiwan_to_simplified(text))


def to_traditional(text: str) -> str:
    """Taiwan Traditional. Text that already is stays as it is: converting would damage 里長."""
    foreign = sum(map(_is_foreign_to_taiwan, text))
    if sum(map(_is_only_traditional, text)) > foreign:
        if not foreign:
            return text
        return "".join(_simplified_to_taiwan(c) if _is_foreign_to_taiwan(c) else c for c in text)
    converted = str(_simplified_to_taiwan(text))
    # OpenCC prefers the formal 臺, and reads the 明了 of 发明了 as the word 明瞭.
    converted = converted if "臺" in text else converted.replace("臺", "台")
    return re.sub("(?<=[發說證表聲聰查指標闡寫])明瞭", "明了", converted)


def normalize(text: str) -> str:
    """Taiwan Traditional with full-width punctuation, half-width digits and no stray spaces."""
    text = text.encode(errors="replace").decode()  # OpenCC cannot take half a surrogate pair.
    text = " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").split())
    text = re.sub(r"\.{3,}|。{3,}", "……", _SPACE_BESIDE_CHINESE.sub("", text))
    text = re.sub(r'"([^"]*)"', r"「\1」", text).translate(_FULL_WIDTH)
    text = re.sub(r"(?<=\d)，(?=\d{3})", ",", text)
    text = re.sub(r"(?<!\d):(?!/)|:(?![\d/])", "：", text)
    text = re.sub(rf"(?<=[{HAN}」）])\.|\.$", "。", text)
    return to_traditional(text)


def segment(text: str) -> list[str]:
    """Cut into words with jieba, never inside a number or a Latin word."""
    units = characters(text)
    # One stand-in letter a unit keeps jieba's cuts countable in units.
    spelling = "".join(unit if len(unit) == 1 and not unit.isascii() else " " for unit in units)
    simplified = to_simplified(spelling)
    # jieba's HMM, which guesses at unlisted words, glues pronouns to verbs and thins the counts.
    words = _jieba().cut(simplified if len(simplified) == len(spelling) else spelling, HMM=False)
    cuts = accumulate(map(len, words), initial=0)
    return ["".join(units[start:end]) for start, end in pairwise(cuts)]


def pinyin(word: str) -> str:
    """The reading with tone marks, a space between syllables; nothing for what is not Chinese."""
    import pypinyin  # Slow to import, and only training needs it.

    syllables = pypinyin.lazy_pinyin(to_simplified(word), pypinyin.Style.TONE, errors="ignore")
    return " ".join(syllables)


def tone_marks(numbered: str) -> str:
    """`lu:4 se4` as `lǜ sè`."""
    return " ".join(map(_marked, numbered.lower().replace("u:", "v").split()))


def commonness(word: str) -> int:
    """How often jieba's makers counted this word."""
    return int(_jieba().FREQ.get(to_simplified(word), 0))


@cache
def _marked(syllable: str) -> str:
    from pypinyin.contrib.tone_convert import to_tone

    return to_tone(syllable)


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(action="ignore"):  # jieba's source predates today's Python.
        import jieba
    # `initialize` would keep its dictionary in a shared temporary file, and be no faster.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


@cache
def _is_foreign_to_taiwan(character: str) -> bool:
    """Simplified, or a variant that Big5, Taiwan's character set, does without."""
    return not character.encode("big5", "ignore") and _simplified_to_taiwan(character) != character


@cache
def _is_only_traditional(character: str) -> bool:
    return not character.encode("gb2312", "ignore") and to_simplified(character) != character
