"""Chinese script, punctuation, segmentation and pinyin.

jieba's and pypinyin's dictionaries are Simplified, so both are shown the Simplified spelling and
their answers are carried back, character by character, to the Traditional one.
"""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise
from typing import Any

import opencc

from smt.text.characters import HAN, characters, has_chinese

_converter = cache(opencc.OpenCC)  # From Simplified, it takes 44 MB and is seldom needed.

_SAMPLE_LINES = 5000
_STRAY_SHARE = 0.05  # of a file's lines may be in the other script before the file is mixed
_END_OF_COMMON_BIG5 = b"\xc6\x80"
# Simplified characters that Big5 counts as common. Taiwan hardly writes the first group, and writes
# the second only in surnames and some words: 皇后 could be either script, but 以后 could not.
_TELLING = frozenset("么儿几听坏并愿扑挂虫荐")
_TELLING_IF_CONVERTED = re.compile("(?<!姓)[后里于只干面表松象]")

_FULL_WIDTH = str.maketrans(",?!;()“”‘’", "，？！；（）「」『』")
_SYLLABLE = re.compile(r"[a-zü]+\d?")
_HAN_RUN = re.compile(f"([{HAN}]+)")
_SPACE_BESIDE_CHINESE = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


class Script(Enum):
    TRADITIONAL = auto()
    SIMPLIFIED = auto()
    MIXED = auto()  # or not known, as for a single typed line


def to_simplified(text: str) -> str:
    return str(_converter("tw2s").convert(text))


def script_of(lines: Sequence[str]) -> Script:
    """The script of a whole file, which settles those of its lines that could be either."""
    leanings = [_leaning(line) for line in lines[:: 1 + len(lines) // _SAMPLE_LINES]]
    simplified = sum(leaning > 0 for leaning in leanings)
    traditional = sum(leaning < 0 for leaning in leanings)
    if simplified < _STRAY_SHARE * traditional:
        return Script.TRADITIONAL
    if traditional < _STRAY_SHARE * simplified:
        return Script.SIMPLIFIED
    return Script.MIXED


def to_traditional(line: str, script: Script = Script.MIXED) -> str:
    """Taiwan Traditional. A line that already is stays as it is: converting would damage 不准."""
    if _is_simplified(line, script):
        return _convert_by_word(line)
    return "".join(map(_in_taiwan_form, line))


def plain_tai(text: str) -> str:
    """Taiwan writes both the formal 臺 and the everyday 台. This is the text with only 台."""
    return text.replace("臺", "台")


def normalize(text: str, script: Script = Script.MIXED) -> str:
    """Taiwan Traditional with full-width punctuation, half-width digits and no stray spaces.

    `script` is that of the file from which the text comes.
    """
    text = text.encode(errors="replace").decode()  # OpenCC cannot take half a surrogate pair.
    text = " ".join(unicodedata.normalize("NFKC", text).replace("\ufeff", "").split())
    text = re.sub(r"\.{3,}|。{3,}", "……", _SPACE_BESIDE_CHINESE.sub("", text))
    text = re.sub(r'"([^"]*)"', r"「\1」", text).translate(_FULL_WIDTH)
    text = re.sub(r"(?<=\d)，(?=\d{3})", ",", text)
    text = re.sub(r"(?<!\d):(?!/)|:(?![\d/])", "：", text)
    text = re.sub(rf"(?<=[{HAN}」）])\.|\.$", "。", text)
    return to_traditional(text, script)


def segment(text: str) -> list[str]:
    """Cut into words with jieba, never inside a number or a Latin word."""
    units = characters(text)
    # One stand-in letter a unit keeps jieba's cuts countable in units.
    spelling = "".join(unit if len(unit) == 1 and not unit.isascii() else " " for unit in units)
    simplified = to_simplified(spelling)
    words = _cut(simplified if len(simplified) == len(spelling) else spelling)
    cuts = accumulate(map(len, words), initial=0)
    return ["".join(units[start:end]) for start, end in pairwise(cuts)]


def pinyin(word: str) -> str:
    """The reading with tone marks, a space between syllables; nothing for what is not Chinese."""
    import pypinyin  # Slow to import, and only training needs it.

    guesses = pypinyin.lazy_pinyin(to_simplified(word), pypinyin.Style.TONE, errors="ignore")
    # One Simplified character may stand for several: 只 is zhǐ, but 隻 can only be zhī.
    pairs = zip(guesses, filter(None, map(_readings, word)), strict=False)
    return " ".join(guess if guess in own or guess.isascii() else own[0] for guess, own in pairs)


def tone_marks(numbered: str) -> str:
    """`lu:4 se4` as `lǜ sè`."""
    return " ".join(map(_marked, _SYLLABLE.findall(numbered.lower().replace("u:", "v"))))


def commonness(word: str) -> int:
    """How often jieba's makers counted this word."""
    return int(_jieba().FREQ.get(to_simplified(word), 0))


def unload_dictionaries() -> None:
    """They take 100 MB, and most of a second to load again."""
    for loaded in (_jieba, _converter, _cut_run, _convert):
        loaded.cache_clear()


@cache
def _readings(character: str) -> list[str]:
    import pypinyin

    found = pypinyin.pinyin(character, heteronym=True, errors="ignore")
    return found[0] if found else []


@cache
def _marked(syllable: str) -> str:
    from pypinyin.contrib.tone_convert import to_tone

    return to_tone(syllable)


def _cut(simplified: str) -> Iterator[str]:
    for number, run in enumerate(_HAN_RUN.split(simplified)):
        yield from _cut_run(run) if number % 2 else run


@lru_cache(maxsize=20_000)  # A Simplified line is cut twice, and formal text repeats its clauses.
def _cut_run(run: str) -> tuple[str, ...]:
    # jieba's HMM, which guesses at unlisted words, glues pronouns to verbs and thins the counts.
    return tuple(_jieba().cut(run, HMM=False))


@cache
def _jieba() -> Any:
    with warnings.catch_warnings(action="ignore"):  # jieba's source predates today's Python.
        import jieba
    # `initialize` would keep its dictionary in a shared temporary file, and be no faster.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    return tokenizer


def _is_simplified(line: str, script: Script) -> bool:
    leaning = _leaning(line)
    if script is Script.TRADITIONAL:
        return leaning > 1  # One odd character is likelier a variant, or part of a name.
    if leaning != 0:
        return leaning > 0
    if script is Script.SIMPLIFIED:
        return True
    suspects = _TELLING_IF_CONVERTED.findall(line)
    return bool(suspects) and suspects != _TELLING_IF_CONVERTED.findall(_convert_by_word(line))


def _leaning(line: str) -> int:
    """How many more of its characters are only Simplified than are only Traditional."""
    return sum(map(_character_leaning, line))


@cache
def _character_leaning(character: str) -> int:
    if not has_chinese(character):
        return 0
    # Big5 is Taiwan's character set. Its first part holds the characters in common use.
    is_common = b"" < character.encode("big5", "ignore") < _END_OF_COMMON_BIG5
    if character in _TELLING or (not is_common and _convert(character) != character):
        return 1
    return -1 if to_simplified(character) != character else 0


@cache
def _in_taiwan_form(character: str) -> str:
    """裡 for 裏: a variant or a stray Simplified character that Big5 does without is replaced."""
    if has_chinese(character) and not character.encode("big5", "ignore"):
        return _convert(character)
    return character


def _convert_by_word(line: str) -> str:
    """Given a whole line, OpenCC finds words that are not there: 被发 (被髮) in 信被发送了."""
    converted: list[str] = []
    for length, group in groupby(_cut(line), len):
        words = list(group)
        # Lone characters go together, since each may need its neighbour: 这只猫, 吃面.
        converted += map(_convert, ["".join(words)] if length == 1 else words)
    return "".join(converted)


@lru_cache(maxsize=100_000)
def _convert(simplified: str) -> str:
    return plain_tai(_converter("s2tw").convert(simplified))
