"""Prices, dates, times and measures, each read as one token and written in Chinese by rule.

No corpus holds every amount, and word by word they go wrong: "2 million" is 200萬, not 2萬. So,
like most statistical systems, this one leaves them to rules and lets the search place the result.
"""

import re
from collections.abc import Callable
from decimal import Decimal

from smt.text.numerals import (
    IN_WORDS,
    SCALES,
    VALUES,
    YEAR_IN_WORDS,
    in_characters,
    in_digits,
    value_of,
)
from smt.text.tokens import Token

_CURRENCIES = {
    "$": "{}美元", "us$": "{}美元", "nt$": "新台幣{}元", "hk$": "{}港幣", "€": "{}歐元",
    "£": "{}英鎊", "¥": "¥{}",  # yen or yuan
}  # fmt: skip
_MEASURES = {
    "km/h": "每小時{}公里", "mph": "每小時{}英里", "km": "{}公里", "cm": "{}公分", "mm": "{}公釐",
    "kg": "{}公斤", "mg": "{}毫克", "ml": "{}毫升", "lbs": "{}磅", "lb": "{}磅", "oz": "{}盎司",
    "ft": "{}英尺", "percent": "百分之{}", "per cent": "百分之{}",
}  # fmt: skip
_MONTHS = "jan(?:uary)? feb(?:ruary)? (?-i:Mar|MAR)(?:ch)? apr(?:il)? (?-i:May) june? july? "
_MONTHS += "aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?"
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9}

_END = r"(?![\w%]|[.,:/-]\d)"
_NUMBER = r"(?P<number>\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,9})?|\.\d{1,9})"
_RANGE = r"(?P<number>[-+]?\d[\d,.]{0,20}(?:[-–]\d[\d,.]{0,20})?)"
_SCALE = rf"[ -](?P<scale>{'|'.join(SCALES)})"
_SIGN = rf"(?P<sign>{'|'.join(map(re.escape, _CURRENCIES))})"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS.split())})(?:\b|(?=\d))"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)"
_CLOCK = r"(?:1[0-2]|0?[1-9])(?:[:.][0-5]\d)?"


def _quantity(match: re.Match[str]) -> str:
    parts = match.groupdict()
    scale = (parts.get("scale") or parts.get("short") or "").lower()
    if not scale:
        return match["number"]
    return in_digits(Decimal(match["number"].replace(",", "")) * (SCALES | _SHORT_SCALES)[scale])


def _price(match: re.Match[str]) -> str:
    return _CURRENCIES[match["sign"].lower()].format(_quantity(match))


def _date(match: re.Match[str]) -> str:
    parts = match.groupdict()
    names = enumerate(_MONTHS.split(), 1)
    month = next(n for n, name in names if re.fullmatch(name, match["month"], re.IGNORECASE))
    fields = (parts.get("year"), "年"), (month, "月"), (parts.get("day"), "日")
    return "".join(f"{int(number)}{unit}" for number, unit in fields if number)


def _time(match: re.Match[str]) -> str:
    first = re.split("[-–:.]", match["clock"])[0]
    hour = int(first) % 12 + 12 * (match["half"].lower() == "p")
    parts = (5, "凌晨"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上")
    clock = match["clock"].replace(".", ":")
    return next(part for end, part in parts if hour < end) + clock + "點" * (":" not in clock)


def _as_typed(match: re.Match[str]) -> str:
    return match.group().lower()


_Rule = Callable[[re.Match[str]], str]
_RULES: dict[str, _Rule] = {
    rf"{_SIGN} ?{_NUMBER}(?:{_SCALE}|(?P<short>k|m|bn))?{_END}": _price,
    rf"{_SIGN} ?{_RANGE}(?<=\d){_END}": _price,
    rf"[a-z]{{1,2}}\${_NUMBER}": _as_typed,  # some other dollar
    rf"{_NUMBER} ?(?P<sign>[$€£])(?! ?\d)": _price,
    rf"{_MONTH}\.? ?{_DAY}(?:,? {_YEAR})?{_END}(?! ?[ap]\.?m\b)": _date,
    rf"(?:the )?{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?{_END}": _date,
    rf"{_MONTH}\.?,? {_YEAR}{_END}": _date,
    r"(?:(?<=\bin )|(?<=\blast )|(?<=\bnext )|(?<=\buntil ))(?P<month>(?-i:May))\b": _date,
    rf"(?P<clock>{_CLOCK}(?:[-–]{_CLOCK})?) ?(?P<half>[ap])(?:\.m\b\.?|m\b)": _time,
    rf"(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil )){_YEAR}{_END}(?! \w+s\b)": lambda m: f"{m[0]}年",
    YEAR_IN_WORDS: lambda m: f"19{value_of(m[1])}年",
    r"(\d\d\d0)'?s\b": lambda m: f"{m[1]}年代",
    rf"(?<=\bon )the {_DAY}(?<=\D)(?! ?\w)": lambda m: f"{m['day']}日",
    r"(\d+)(?:st|nd|rd|th)\b": lambda m: f"第{m[1]}",
    r"(?:(?<=\w )(?-i:No)|no(?=\. ?\d+(?! ?\w)))\. ?(\d+)\b": lambda m: f"{m[1]}號",
    rf"{_RANGE} ?(?P<unit>{'|'.join(_MEASURES)})\b": (
        lambda m: _MEASURES[m["unit"].lower()].format(m["number"])
    ),
    rf"{_RANGE} ?(?:%|° ?[CF]\b|°)": _as_typed,  # 45 %, 30°C
    r"(\d)' ?(\d\d?)(?:”|'')": lambda m: f"{m[1]}英尺{m[2]}英寸",
    r"\d[\d:.]{0,20} ?– ?\d[\d:.]{0,20}(?<=\d)|\d+ \d/\d\b": _as_typed,  # 10–15, 1 1/2
    r"(?:\+\d{1,3}|\(\d{2,4}\)|0\d{1,3})(?:[ -]\d{1,8}){2,5}\b": _as_typed,  # telephone number
    r"\d[\d.]{0,20}(?: ?[-+*/×÷^] ?\d[\d.]{0,20}){0,9} ?[=<>] ?-?\d[\d.]{0,20}(?<=\d)": _as_typed,
}
_COMPILED = [(re.compile(rule, re.IGNORECASE | re.ASCII), write) for rule, write in _RULES.items()]
_SCALED = re.compile(rf"{_NUMBER}{_SCALE}\b", re.IGNORECASE | re.ASCII)
_IN_WORDS = re.compile(IN_WORDS, re.IGNORECASE | re.ASCII)
_HINT = re.compile(r".{0,11}\d|May|[Nn]ineteen")  # spares most words the rules


def read_amount(line: str, start: int) -> Token | None:
    """The amount that begins here. A plain count's form is a number, so phrases can take it in."""
    for pattern, write in _COMPILED if _HINT.match(line, start) else ():
        if match := pattern.match(line, start):
            written = write(match)
            # Its form has a digit, even for "May", so that no table is asked about it.
            form = match[0].lower() if re.search(r"\d", match[0]) else written
            return Token(match[0], form, written)
    if match := _SCALED.match(line, start):
        return Token(match[0], match["number"], _quantity(match))
    # The tables know the numbers that are one word.
    if (match := _IN_WORDS.match(line, start)) and match[0].lower() not in VALUES:
        value = value_of(match[0])
        return Token(match[0], str(value), in_characters(value))
    return None
