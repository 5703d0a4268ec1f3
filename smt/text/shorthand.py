"""What people type, as the words that the corpus would have had. The lists are model-written."""

import re

from smt.text.tokens import Token, tokens_of


def _table(text: str) -> dict[str, str]:
    return dict(pair.strip().split("=") for pair in text.split(","))


_ANYWHERE = _table(
    """im=I'm, ive=I've, youre=you're, youve=you've, youll=you'll, youd=you'd, hes=he's,
    shes=she's, itll=it'll, weve=we've, theyre=they're, theyve=they've, theyll=they'll,
    theyd=they'd, thats=that's, theres=there's, heres=here's, whats=what's, wheres=where's,
    whos=who's, hows=how's, gonna=going to, gimme=give me, lemme=let me, dunno=do not know,
    idk=I do not know, nope=no, nah=no, yep=yes, yup=yes, pls=please, plz=please, thx=thanks,
    ur=your, cuz=because, btw=by the way, tmrw=tomorrow, ppl=people, w/o=without, w/=with,
    and/or=or, approx.=about, dept.=department, e.g.=for example, i.e.=that is, etc.=etc,
    u.k.=UK, u.s.a.=U.S., mr=Mr., mrs=Mrs., dr=Dr., prof=Prof."""
)
_CALENDAR = _table(
    """Jan=January, Feb=February, Apr=April, Aug=August, Sep=September, Sept=September,
    Oct=October, Nov=November, Dec=December, Mon=Monday, Tue=Tuesday, Tues=Tuesday, Wed=Wednesday,
    Thu=Thursday, Thur=Thursday, Thurs=Thursday, Fri=Friday"""
)
_EXACTLY = _CALENDAR | {"Jan": "Jan", "u": "you", "Ms": "Ms."}  # With no stop, Jan is a person.
_WEEKEND = _table("Sat=Saturday, Sun=Sunday")
_AT_THE_START = _table("lets=let's, ill=I'll, its=it's")
# What follows these words, when an apostrophe is missing, but never "lets", "ill" or "its".
_NEXT = re.compile(
    r"(?:lets|ill) (?!health|people|children)\w"
    r"|its (?:a|an|the|not|so|too|my|your|been|\w\w+ing)\b",
    re.IGNORECASE,
)
# Reading `dont` as "do" would reverse the sentence.
_NOT = re.compile(
    r"(do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should|must|need)n(t)",
    re.IGNORECASE,
)
# Shorthand that the tokeniser would cut at its stop or stroke.
ABBREVIATION = re.compile(
    rf"(?i:w/o\b|w/(?= )|and/or\b|(?:approx|dept|etc)\.)|(?:{'|'.join(_CALENDAR)})\."
    r"|[a-z]{2,20}in'(?!\w)"
)


def spelt_out(line: str, start: int, end: int) -> tuple[Token, ...]:
    """The tokens of the word `line[start:end]`."""
    word, before = line[start:end], line[max(0, start - 2) : start]
    lower = word.lower()
    if word == "-" and before[-1:].isdigit() and line[end : end + 1].isalpha():
        return ()  # 5-year-old
    if word == "'" and before[-1:] in ("s", "S"):
        return (Token(word, "'s", "'s"),)  # the teachers' room
    if lower.endswith("in'"):
        word = word[:-1] + "g"
    elif negation := _NOT.fullmatch(word):
        word = negation.expand(r"\1n'\2")
    elif word in _WEEKEND and line.endswith("on ", 0, start):
        word = _WEEKEND[word]
    elif lower in _AT_THE_START and not before.strip(" .!?,“") and _NEXT.match(line, start):
        word = _AT_THE_START[lower]
    elif word.endswith("."):
        word = _CALENDAR.get(word[:-1], word)
    full = _ANYWHERE.get(lower) or _EXACTLY.get(word, word)
    return tuple(token for part in full.split(" ") for token in tokens_of(part))
