"""Chinese text as a row of characters: the little that translating needs to know about it."""

import re
from collections.abc import Iterable

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
NUMBER, FOREIGN_WORD = "0", "a"

_PAUSES = "，、；："
_MARKS = _PAUSES + "。？！"
_HAN = re.compile(f"[{HAN}]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")
_CHARACTER = re.compile(rf"\d+(?:[.,:/-]\d+)*%?|[^\W\d_{HAN}]+|\S")


def encodable(text: str) -> str:
    """Half a surrogate pair, as a command line's stray byte becomes, can be written nowhere."""
    return _HALF_A_CHARACTER.sub("\ufffd", text)


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def characters(text: str) -> list[str]:
    """Split into characters, counting a number or a word in Latin letters as one."""
    return _CHARACTER.findall(text)


def ngram_symbol(unit: str) -> str:
    """What a language model sees of a character or word: all numbers alike, all Latin alike."""
    if not _is_spelt(unit[0]):
        return unit
    return NUMBER if unit[0].isdigit() else FOREIGN_WORD


def hide_number(word: str) -> str:
    return NUMBER if word[0].isdigit() else word


def join(parts: Iterable[str]) -> str:
    """Write parts as Chinese is written: a space only where two Latin words or numbers meet."""
    text = ""
    for part in filter(None, parts):
        if part[0] in _MARKS:
            text, part = _one_mark(text, part)
        elif text and _is_spelt(text[-1]) and _is_spelt(part[0]):
            text += " "
        text += part
    return text


def _one_mark(text: str, part: str) -> tuple[str, str]:
    """A phrase may bring its own comma, as ，但是 does. Beside a mark, or at the start, it goes."""
    if not text:
        return text, part.lstrip(_PAUSES) or part
    if text[-1] in _MARKS and part[0] in _PAUSES:
        return text, part[1:]
    return text.rstrip(_PAUSES + "。"), part


def _is_spelt(character: str) -> bool:
    return character.isalnum() and not _HAN.match(character)
