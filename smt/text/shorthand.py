"""Abbreviations and shorthand, as the words that they stand for. The lists are model-written."""

import re

from smt.text.names import is_common_word
from smt.text.tokens import Token, tokens_of


def _table(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


_SHORTHAND = _table(
    """im=I'm, ive=I've, youre=you're, youve=you've, youll=you'll, youd=you'd, hes=he's,
    shes=she's, itll=it'll, weve=we've, theyre=they're, theyve=they've, theyll=they'll,
    theyd=they'd, thats=that's, theres=there's, heres=here's, whats=what's, wheres=where's,
    whos=who's, hows=how's, gonna=going to, gimme=give me, lemme=let me, dunno=do not know,
    idk=I do not know, nope=no, nah=no, yep=yes, yup=yes, pls=please, plz=please, thx=thanks,
    u=you, ur=your, cuz=because, btw=by the way, tmrw=tomorrow, ppl=people, w/o=without, w/=with,
    and/or=or, mr=Mr., mrs=Mrs., dr=Dr., prof=Prof., approx=about"""
)
# These are never words, so their stop is their own.
_ABBREVIATIONS = _table(
    """approx.=about, dept.=department, e.g.=for example, i.e.=that is, etc.=etc, cf.=see,
    u.k.=UK, u.s.a.=U.S., ave.=avenue, rd.=road, blvd.=boulevard, univ.=university, bros.=brothers,
    govt.=government, assn.=association, vol.=volume, incl.=including, esp.=especially,
    hr.=hour, hrs.=hours, mins.=minutes, yrs.=years, tbsp.=tablespoon, tsp.=teaspoon"""
)
_AFTER_A_NUMBER = _table("min.=minutes, sec.=seconds, in.=inches, mi.=miles, yr.=years")
_CALENDAR = _table(
    """Jan.=January, Feb=February, Apr=April, Aug=August, Sep=September, Sept=September,
    Oct=October, Nov=November, Dec=December, Mon=Monday, Tue=Tuesday, Tues=Tuesday, Wed=Wednesday,
    Thu=Thursday, Thur=Thursday, Thurs=Thursday, Fri=Friday"""
)
_AFTER_ON = _table("Sat=Saturday, Sun=Sunday")
_AT_THE_START = _table("lets=let's, ill=I'll, its=it's")
# What follows these words, when an apostrophe is missing, but never "lets", "ill" or "its".
_NEXT = re.compile(
    r"(?:lets|ill) (?!health|people|children)\w"
    r"|its (?:a|an|the|not|so|too|my|your|been|\w\w+ing)\b",
    re.IGNORECASE,
)
# Reading `dont` as "do" would reverse the sentence.
_VERBS = "do does did is are was were has have had ca wo ai could would should must need"
_NEGATIONS = {f"{verb}nt": f"{verb}n't" for verb in _VERBS.split()}
_TABLES = (_SHORTHAND, _ABBREVIATIONS, _CALENDAR, _AFTER_ON, _AT_THE_START, _NEGATIONS)
SHORT_WORDS = frozenset(word.lower().rstrip(".") for table in _TABLES for word in table) | {"ms"}

CUT_SHORT = re.compile(r"(?i:w/o\b|w/(?= )|and/or\b)|[a-z]{2,20}in'(?!\w)")
"""Shorthand that the tokeniser would cut at its stroke or apostrophe."""

OPENER = (
    r"(?:the|a|i|it|he|she|we|they|you|this|that|these|there|my|our|his|her|its|their|no|nobody"
    r"|but|then|what|how|why|do|please)\b(?!\.)"
)
"""Words that often begin a sentence, and seldom follow an abbreviation inside one."""
_GOES_ON = re.compile(rf"\. ?[,;:]|\. (?!{OPENER})[a-z\d(]")
# The lexicon has "mr" and "ed" too. A word has a vowel, and few words have only two letters.
_WORD_SHAPE = re.compile(
    "(?=.*[aeiouy]).{3,}|i[fnst]?|a[mst]?|o[fknrx]|[bhmw]e|[dgnst]o|u[ps]|[bm]y|hi"
)
_BEFORE_A_NAME = re.compile(rf"\. (?!(?i:{OPENER}))[A-Z]")


def owns_its_stop(line: str, start: int, end: int) -> bool:
    """Whether `line[start:end]` is an abbreviation, and the stop after it therefore part of it.

    An unlisted one gives itself away as in Punkt (Kiss and Strunk 2006): it is short, it is no
    word, and a writer who uses capitals goes on without one.
    """
    word = line[start:end]
    if line.startswith("..", end) or not word.isalpha():
        return False
    if f"{word.lower()}." in _ABBREVIATIONS or word in _CALENDAR:
        return True
    if len(word) == 1 and word.isupper() and _BEFORE_A_NAME.match(line, end):
        return word != "I"  # an initial
    if len(word) > 6 or not _GOES_ON.match(line, end):
        return False
    if line[end + 1] in ",;:" or (f"{word}." in _AFTER_A_NUMBER and _follows_a_number(line, start)):
        return True
    is_a_word = _WORD_SHAPE.fullmatch(word.lower()) and is_common_word(word.lower())
    return (word.istitle() or not is_a_word) and not line[0].islower()


def spelt_out(line: str, start: int, end: int) -> tuple[Token, ...]:
    """The tokens of the word `line[start:end]`."""
    words = _in_full(line, start, line[start:end]).split(" ")
    return tuple([token for word in words for token in tokens_of(word)])


def _in_full(line: str, start: int, word: str) -> str:
    lower = word.lower()
    if lower in _NEGATIONS:
        return f"{word[:-1]}'{word[-1]}"
    if lower in _ABBREVIATIONS:
        return _ABBREVIATIONS[lower]
    if word in _AFTER_A_NUMBER and _follows_a_number(line, start):
        return _AFTER_A_NUMBER[word]
    if word in _AFTER_ON and line.endswith("on ", 0, start):
        return _AFTER_ON[word]
    if lower.endswith("in'"):
        return word[:-1] + "g"
    if lower in _AT_THE_START and not line[max(0, start - 2) : start].strip(' .!?,"'):
        return _AT_THE_START[lower] if _NEXT.match(line, start) else word
    if word == "U" or (word.isupper() and not line.isupper()):
        return word  # an acronym
    if word == "Ms":
        return "Ms."
    return _SHORTHAND.get(lower) or _CALENDAR.get(word) or _CALENDAR.get(word.rstrip("."), word)


def _follows_a_number(line: str, start: int) -> bool:
    return line[max(0, start - 2) : start].strip()[-1:].isdigit()
