"""Protected spans: amounts, codes and markup, each one token that brings its own translation.

No corpus holds every amount, and word by word they go wrong: "2 million" is 200萬, not 2萬. So, as
with Moses's XML input, rules translate them and the search only places the result. An amount's
form is its class, such as `<date>`, so that training learns where Chinese puts all dates alike.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from smt.text.characters import FOREIGN_WORD
from smt.text.numerals import (
    IN_WORDS,
    SCALES,
    VALUES,
    YEAR_IN_WORDS,
    in_characters,
    in_digits,
    value_of,
)
from smt.text.tokens import Kind, Token

_CURRENCIES = {
    "$": "{}美元", "us$": "{}美元", "nt$": "新台幣{}元", "hk$": "{}港幣", "€": "{}歐元",
    "£": "{}英鎊", "¥": "¥{}",  # yen or yuan
}  # fmt: skip
_MEASURES = {
    "km/h": "每小時{}公里", "mph": "每小時{}英里", "km": "{}公里", "cm": "{}公分", "mm": "{}公釐",
    "kg": "{}公斤", "mg": "{}毫克", "ml": "{}毫升", "lbs": "{}磅", "lb": "{}磅", "oz": "{}盎司",
    "ft": "{}英尺", "percent": "百分之{}", "per cent": "百分之{}",
}  # fmt: skip
_REFERENCES = {
    "fig": "圖{}", "figs": "圖{}", "p": "第{}頁", "pp": "第{}頁", "pg": "第{}頁", "vol": "第{}卷",
    "vols": "第{}卷", "ch": "第{}章", "chap": "第{}章", "sec": "第{}節", "para": "第{}段",
    "art": "第{}條", "eq": "式{}", "no": "{}號", "nos": "{}號",
}  # fmt: skip
_STREETS = {
    "street": "街", "st": "街", "road": "路", "rd": "路", "drive": "路", "way": "路", "lane": "巷",
    "avenue": "大道", "ave": "大道", "boulevard": "大道", "blvd": "大道",
}  # fmt: skip
_MONTHS = "jan(?:uary)? feb(?:ruary)? (?-i:Mar|MAR)(?:ch)? apr(?:il)? (?-i:May) june? july? "
_MONTHS += "aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?"
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9}

_END = r"(?![\w%]|[.,:/-]\d)"
_NUMBER = r"(?P<number>\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,9})?|\.\d{1,9})"
_RANGE = r"(?P<number>[-+]?\d[\d,.]{0,20}(?:[-–]\d[\d,.]{0,20})?(?<=\d))"
_SCALE = rf"[ -](?P<scale>{'|'.join(SCALES)})"
_SIGN = rf"(?P<sign>{'|'.join(map(re.escape, _CURRENCIES))})"
_MONTH = rf"(?P<month>{'|'.join(_MONTHS.split())})(?:\b|(?=\d))"
_DAY = r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)"
_CLOCK = r"(?:1[0-2]|0?[1-9])(?:[:.][0-5]\d)?"
# Case tells mm from mM and mg from Mg, so only the units that have no such twin may ignore it.
_MEASURE = r"(?P<unit>(?-i:mm|mg|m[lL])|mph|km|cm|kg|lbs?|oz|ft|per ?cent)"
_SI_UNIT = r"(?-i:[nμmckKMGT]?(?:[mMglLbBVWJ]|[WA]h|Hz|Pa|mol|bps|cal|iB)|[nμm][sA]|dB|[kMG]?eV)"
_PER = r"(?:[²³]|/[a-zμ]{1,4}[²³]?)"
_INCHES = r"\d{1,4}(?:\.\d{1,3}|[¼-¾]| \d/\d)?(?:\"|'')"
_LENGTH = rf"(?:{_INCHES}|\d{{1,5}}(?:\.\d{{1,3}})?'(?:[ -]?{_INCHES}|\d\d?\b)?)"
_STREET_WORD = r"(?-i:[A-Z]\.|[A-Z][A-Za-z']{0,20}|\d{1,3}[a-z]{2})"
_STREET = rf"(?=(?-i:[A-Z]))(?P<way>{'|'.join(_STREETS)})\b(?:(?<=st|rd|vd)\.|(?<=ave)\.)?"
_COUNTED = re.compile(r" (?:[a-z]{2,}[^\Waisu]s|people|men|women|children)\b")
_BEFORE_AN_ANSWER = re.compile(r"\b(?:sa(?:y|ys|id)|is|was|but|[Oo]h),? $")
_OPEN_QUOTATION = re.compile(r"""(?<![^\s(])(?:"[^"]*|'[^\W\d](?:[^']|'(?=\w))*)$""")

type Match = re.Match[str]


class Rule(NamedTuple):
    form: str
    pattern: re.Pattern[str]
    write: Callable[[Match], str | None]  # None if the match is no such span after all


def _quantity(match: Match) -> str:
    parts = match.groupdict()
    scale = (parts.get("scale") or parts.get("short") or "").lower()
    if not scale:
        return match["number"]
    return in_digits(Decimal(match["number"].replace(",", "")) * (SCALES | _SHORT_SCALES)[scale])


def _price(match: Match) -> str:
    return _CURRENCIES[match["sign"].lower()].format(_quantity(match))


def _date(match: Match) -> str:
    parts = match.groupdict()
    names = enumerate(_MONTHS.split(), 1)
    month = next(n for n, name in names if re.fullmatch(name, match["month"], re.IGNORECASE))
    fields = (parts.get("year"), "年"), (month, "月"), (parts.get("day"), "日")
    return "".join(f"{int(number)}{unit}" for number, unit in fields if number)


def _time(match: Match) -> str:
    hour = int(re.split("[-–:.]", match["clock"])[0]) % 12
    if match["half"].lower() == "p":
        hour += 12
    parts = (5, "凌晨"), (12, "上午"), (13, "中午"), (18, "下午"), (24, "晚上")
    clock = match["clock"].replace(".", ":")
    return next(part for end, part in parts if hour < end) + clock + ("" if ":" in clock else "點")


def _measure(match: Match) -> str:
    return _MEASURES[match["unit"].lower()].format(match["number"])


def _feet_and_inches(match: Match) -> str | None:
    opened = _OPEN_QUOTATION.search(match.string, 0, match.start())
    later = re.findall(rf"\B{match[0][-1]}|{match[0][-1]}\B", match.string[match.end() :])
    if opened and opened[0][0] == match[0][-1] and len(later) % 2 == 0:
        return None  # He said "I am 12".
    lengths = re.sub("\"|''", "英寸", match[0])
    lengths = re.sub(r"'(\d+)\b(?![.\d¼-¾]| \d/)", r"'\1英寸", lengths)
    return re.sub(" ?(?:x|X|×|by) ?", "×", re.sub(r"'(?:[ -](?=\d))?", "英尺", lengths))


def _address(match: Match) -> str:
    name = re.sub(r"(\d+)(?:st|nd|rd|th)", r"第\1", match["name"])
    return f"{name}{_STREETS[match['way'].lower()]}{match['number']}號"


def _reference(match: Match) -> str | None:
    word = match["word"]
    may_be_a_word = word in ("no", "art", "fig") or (word == "No" and match.start() == 0)
    if may_be_a_word and _COUNTED.match(match.string, match.end()):
        return None  # I ate a fig. 5 birds watched.
    if word == "no" and _BEFORE_AN_ANSWER.search(match.string, 0, match.start()):
        return None  # I said no. 5 left.
    return _REFERENCES[word.lower()].format(match["number"])


def _as_typed(match: Match) -> str:
    return match[0]


def _rules(*rows: tuple[str, str, Callable[[Match], str | None]]) -> list[Rule]:
    return [Rule(form, re.compile(rule, re.I | re.ASCII), write) for form, rule, write in rows]


# The first rule that matches wins.
_AFTER_A_WORD_OR_SIGN = _rules(
    ("<price>", rf"{_SIGN} ?{_NUMBER}(?:{_SCALE}|(?P<short>k|m|bn))?{_END}", _price),
    ("<price>", rf"{_SIGN} ?{_RANGE}{_END}", _price),
    ("<price>", rf"[a-z]{{1,2}}\${_NUMBER}", _as_typed),  # some other dollar
    ("<date>", rf"{_MONTH}\.? ?{_DAY}(?: ?,? {_YEAR})?{_END}(?! ?[ap]\.?m\b)", _date),
    ("<date>", rf"the {_DAY} (?:of )?{_MONTH}(?: ?,? {_YEAR})?{_END}", _date),
    ("<date>", rf"{_MONTH}\.?,? {_YEAR}{_END}", _date),
    ("<date>", rf"(?<=\bon )the {_DAY}(?<=\D)(?! ?\w)", lambda m: f"{m['day']}日"),
    (
        "<reference>",
        rf"(?P<word>{'|'.join(_REFERENCES)}) ?\. ?"
        r"(?P<number>\d{1,9}(?:[-–.]\d{1,9}){0,3}[a-z]?)\b",
        _reference,
    ),
    ("<number>", r"(?:\+\d{1,3}|\(\d{2,4}\))(?:[ -]\d{1,8}){2,5}\b", _as_typed),  # a telephone's
)
_FROM_A_DIGIT = _rules(
    ("<price>", rf"{_NUMBER} ?(?P<sign>[$€£])(?! ?\d)", _price),
    ("<date>", rf"{_DAY} (?:of )?{_MONTH}(?: ?,? {_YEAR})?{_END}", _date),
    ("<time>", rf"(?P<clock>{_CLOCK}(?:[-–]{_CLOCK})?) ?(?P<half>[ap])(?:\.m\b\.?|m\b)", _time),
    (
        "<address>",
        r"(?<!(?-i:In) )(?P<number>\d{1,5}[a-z]?) (?!the |a )"
        rf"(?P<name>{_STREET_WORD}(?: {_STREET_WORD}){{0,2}}) {_STREET}",
        _address,
    ),
    ("<number>", r"(?<=\w in )\d{4}(?= (?-i:(?!The |I\b)[A-Z]))", _as_typed),  # in 1900 Broadway
    ("<measure>", r"(\d) ?ft\.? (\d\d?) ?in\b", lambda m: f"{m[1]}英尺{m[2]}英寸"),
    ("<measure>", rf"{_RANGE} ?km/h\b", lambda m: _MEASURES["km/h"].format(m["number"])),
    ("<measure>", rf"{_RANGE} ?[a-zμ]{{1,4}}{_PER}{{1,3}}(?!\w)", _as_typed),  # 5 mg/kg, 9 km²
    ("<measure>", rf"{_RANGE}[ -]?{_MEASURE}\b", _measure),
    ("<measure>", rf"{_RANGE} ?{_SI_UNIT}(?![\w'-])", _as_typed),
    ("<measure>", r"\d{1,3}° ?\d\d?'(?: ?[\d.]{1,6}\")?(?: ?(?-i:[NSEW])\b)?", _as_typed),
    ("<measure>", rf"{_RANGE}(?: %| ?° ?[CF]\b| ?°)", _as_typed),
    ("<measure>", rf"{_LENGTH}(?: ?(?:x|×|by) ?{_LENGTH}){{0,2}}(?!\w)", _feet_and_inches),
    (
        "<date>",
        rf"(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil )){_YEAR}{_END}(?!{_COUNTED.pattern})",
        lambda m: f"{m[0]}年",
    ),
    ("<date>", r"(\d\d\d0)'?s\b", lambda m: f"{m[1]}年代"),
    ("<ordinal>", r"(\d+)(?:st|nd|rd|th)\b", lambda m: f"第{m[1]}"),
    ("<number>", r"\d[\d:.]{0,20} ?– ?\d[\d:.]{0,20}(?<=\d)|\d+ \d/\d\b", _as_typed),  # 1 1/2
    ("<number>", r"0\d{1,3}(?:[ -]\d{1,8}){2,5}\b", _as_typed),  # a telephone's
    (
        "<number>",
        r"\d[\d.]{0,20}(?: ?[-+*/×÷^] ?\d[\d.]{0,20}){0,9} ?[=<>] ?-?\d[\d.]{0,20}(?<=\d)",
        _as_typed,
    ),
)
_WITHOUT_A_DIGIT = _rules(
    (
        "<date>",
        r"(?:(?<=\bin )|(?<=\blast )|(?<=\bnext )|(?<=\buntil ))(?P<month>(?-i:May))\b",
        _date,
    ),
    ("<date>", YEAR_IN_WORDS, lambda m: f"19{value_of(m[1])}年"),
    ("<company>", r"(?-i:Co\.?(?: ?,)? )?(?:ltd\b\.?|(?-i:LLC)\b)", lambda m: "有限公司"),
    ("<company>", r"(?:inc|corp)\.|(?-i:Inc\b|Corp\b|(?<=[\w&] )Co\.)", lambda m: "公司"),
    ("<others>", r"et\.? al\b\.?", lambda m: "等人"),
)
_FIRST_WORD = re.compile(
    "|".join([*_MONTHS.split(), *_REFERENCES, *VALUES, "half|co|ltd|llc|inc|corp|et"]), re.I
)
_MARKUP = re.compile(
    r"""</?(?:[A-Za-z][\w:-]{0,30}|\d\d?)
          (?:\s[\w:-]{1,30}(?:=(?:"[^"]{0,300}"|'[^']{0,300}'|[^\s<>"']{1,300}))?){0,12}\s?/?>
      | <!--.{0,300}?--> | \[/?(?:[biu]|url)(?:=[^\]\s]{1,300})?\] | \\[nt]""",
    re.VERBOSE,
)
_CODE = re.compile(
    r"""
      (?i:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)']                  # web address
    | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+                              # e-mail address
    | %\{\w{1,40}\} | %[A-Z_]{2,40}%
    | %(?:\d\d?\$|\(\w{1,40}\))?[-+\#0]?\d{0,3}(?:\.\d\d?)?(?:l{0,2}|z)
      [sdifuxXegcr@](?:%%)?(?![a-z]{2})
    | %\d\d?\b | \$[A-Za-z_]\w{0,40}                                 # printf, shell
    | [$\#]?\{(?:[^{}]|\{[^{}]{0,80}\}){0,120}\}                     # {name}, {{x}}, ${x}
    | `{1,2}[^`\s][^`]{0,120}`{1,2}(?!\w)
    | (?<!\S)[:;]-?[()DP](?!\S)                                      # smiley
    | ^\d{1,2}[.)](?=\s\D)                                           # a list's number
    | (?<!\w)[@\#]\w+ | [A-Za-z](?:\+\+|\#)                          # handle, hashtag, C++
    | [\w-]{1,64}\.(?:pdf|txt|docx?|xlsx?|pptx?|csv|jpe?g|png|gif|mp[34]|zip|py|html?)\b
    | (?:(?:[\w-]{1,63}\.){1,4}(?i:com|org|net|edu|gov|io|tw)|[a-z\d-]{2,63}(?:\.[a-z]{2,63}){2,4})
      \b(?:/[\w/-]*)?
    | [A-Za-z]:\\[\w\\.-]*\w | (?<!\S)[~.]{0,2}(?:/[\w.-]*\w){2,20}   # path
    | [A-Za-z\d]{1,64}_\w+                                           # identifier
    """,
    re.VERBOSE,
)
_SCALED = re.compile(rf"{_NUMBER}{_SCALE}\b", re.I | re.ASCII)
_IN_WORDS = re.compile(IN_WORDS, re.I | re.ASCII)
_DIGIT = re.compile(r"[-+.]?\d")
_DIGIT_SOON = re.compile(r"\S{1,10}(?: \.)? ?\d")


def protected_span(line: str, start: int) -> Token | None:
    """The span that begins here, if there is one."""
    if match := _MARKUP.match(line, start):
        return Token(match[0], "<>", "<>", Kind.MARKUP, (match[0],))
    if match := _CODE.match(line, start):
        return Token(match[0], "<code>", "<code>", Kind.CODE, (match[0],))
    for form, pattern, write in _rules_for(line, start):
        if (match := pattern.match(line, start)) and (chinese := write(match)):
            return Token(match[0], form, form, Kind.AMOUNT, (chinese,))
    return _count(line, start)


def as_read(copied: str) -> str:
    """A copied span as the language model should meet it: a tag is nothing, and a code one word."""
    if _MARKUP.fullmatch(copied):
        return ""
    return FOREIGN_WORD if _CODE.fullmatch(copied) else copied


def may_begin_a_span(word: str) -> bool:
    """Whether a word of only letters can. An article can too, if a number follows it."""
    return _FIRST_WORD.fullmatch(word) is not None


def _rules_for(line: str, start: int) -> list[Rule]:
    if line[start].isdigit():
        return _FROM_A_DIGIT
    if _DIGIT.match(line, start):
        return _AFTER_A_WORD_OR_SIGN + _FROM_A_DIGIT
    if _DIGIT_SOON.match(line, start):
        return _AFTER_A_WORD_OR_SIGN + _WITHOUT_A_DIGIT
    return _WITHOUT_A_DIGIT


def _count(line: str, start: int) -> Token | None:
    """A count in several words. Its form is a number, so that phrases can take it in."""
    if match := _SCALED.match(line, start):
        return Token(match[0], match["number"], match["number"], Kind.NUMBER, (_quantity(match),))
    # The tables know the numbers that are one word.
    if (match := _IN_WORDS.match(line, start)) and match[0].lower() not in VALUES:
        value = value_of(match[0])
        return Token(match[0], str(value), str(value), Kind.NUMBER, (in_characters(value),))
    return None
