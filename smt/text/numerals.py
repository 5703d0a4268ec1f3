"""Numbers in words. English counts in thousands and Chinese in ten thousands (萬, then 億)."""

import re
from decimal import Decimal

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
_SMALL += "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
VALUES = {word: value for value, word in enumerate(_SMALL.split())}
VALUES |= {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}

_DIGITS = "零一二三四五六七八九"
_UNITS = {10**12: "兆", 10**8: "億", 10**4: "萬", 1000: "千", 100: "百", 10: "十"}


def _any(words: list[str]) -> str:
    return rf"(?:{'|'.join(words)})\b"


_TO_99 = rf"(?:{_any(_TENS.split())}(?:[ -]{_any(_SMALL.split()[1:10])})?|{_any(_SMALL.split())})"
_TO_999 = rf"(?:(?:an? |{_TO_99}[ -])hundred\b(?: (?:and )?{_TO_99})?|{_TO_99})"
_SCALED = rf"(?:an? |{_TO_999}[ -]){_any(list(SCALES))}"
_HALF = rf"(?:half a|{_TO_99} and a half) {_any(list(SCALES))}"
YEAR_IN_WORDS = rf"nineteen (?={_any(_TENS.split())})({_TO_99})"
IN_WORDS = rf"{_HALF}|{_SCALED}(?: {_SCALED}){{0,3}}(?: (?:and )?{_TO_999})?|{_TO_999}"


def value_of(words: str) -> int:
    """`three hundred and fifty` as 350."""
    total, group = 0.0, 0.0
    for word in re.findall("[a-z]+", words.lower()):
        if word in SCALES:
            total, group = total + (group or 1) * SCALES[word], 0
        elif word == "hundred":
            group = (group or 1) * 100
        else:
            group += 0.5 if word == "half" else VALUES.get(word, 0)
    return int(total + group)


def in_characters(number: int) -> str:
    """350 as 三百五十, and 20,005 as 兩萬零五."""
    return re.sub("^二(?=[百千萬億兆])", "兩", re.sub("^一十", "十", _spelt(number)))


def in_digits(number: Decimal) -> str:
    """3,500,000 as 350萬."""
    size = next((size for size in _UNITS if number >= size >= 10**4), 1)
    return f"{(number / size).normalize():f}{_UNITS.get(size, '')}"


def _spelt(number: int) -> str:
    for size, unit in _UNITS.items():
        if number >= size:
            many, rest = divmod(number, size)
            gap = "零" if rest < size // 10 else ""
            return _spelt(many) + unit + (gap + _spelt(rest) if rest else "")
    return _DIGITS[number]
