"""English text as tokens: plainly for training, and as sentences for translating.

Typed text is less tidy than a corpus. Before its words reach the tables, `sentences` keeps codes
and amounts whole, spells out shorthand, tells names from words, and finds where sentences end.
"""

import re
from collections.abc import Iterator

from smt.text.amounts import read_amount
from smt.text.names import mark_names
from smt.text.shorthand import ABBREVIATION, spelt_out
from smt.text.tokens import TITLES, WORD, Token, normalize, tokens_of

__all__ = ["Token", "sentences", "tokenize"]

_OPENER = r"(?:The|A|I|It|He|She|We|They|You|This|That|There|My|No|Nobody|But|Then)\b(?!\.)"
# What `WORD` would cut up, though it means nothing in parts.
_CODE = re.compile(
    r"""
      (?<!\S)[:;]-?[()DP](?!\S)                              # smiley
    | ^\d{1,2}[.)](?=\s+\D)                                  # a list's number
    | (?<!\w)[@\#]\w+ | [A-Za-z](?:\+\+|\#)                  # handle, tag, C++
    | (?![\w.+-]{1,64}@|www\.)(?:
          [\w-]{1,64}\.(?:pdf|txt|docx?|xlsx?|pptx?|csv|jpe?g|png|gif|mp[34]|zip|py|html?)\b
        | [a-z\d-]{2,63}(?:\.[a-z]{2,63}){2,4}\b(?:/[\w/-]*)?
        | [A-Za-z\d]{1,64}_\w+ )                             # file, domain, identifier
    | [B-HJ-Z]\.(?=\s[A-Z])                                  # initial
    """
    + rf"(?!\s{_OPENER})",
    re.VERBOSE,
)
_SINGLE_QUOTES = re.compile(
    r"(?<![^\s(“])'(?!(?:s|m|re|ve|ll|d|em|til|cause)\b)(?=\w)(.{1,300}?)(?<=\S)'(?!\w)"
)
_NUMERAL_SIGNS = re.compile("([²³¹¼-¾⁰-⁹⅐-⅞]+)")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # which cannot be encoded
_ALIKE = str.maketrans("«»−⁄", '""-/')
_STOPS = {".", "!", "?"}
# After an abbreviation's full stop, these show that it also ended the sentence.
_NEW_SENTENCE = re.compile(rf"$|\s+{_OPENER}")
_AUXILIARY = "am|is|are|was|were|can|could|will|would|shall|should|may|does|did"
_ASKING = re.compile(
    rf"((what|where|when|why|who|how)( \w+)? )?(({_AUXILIARY})( not)? (it|this|that|there)"
    rf"|({_AUXILIARY}|do|have|has)( not)? (i|you|he|she|we|they)) "
)


def tokenize(text: str) -> tuple[Token, ...]:
    """The tokens of `text`, whatever its number of sentences."""
    return tuple(token for word in WORD.findall(normalize(text)) for token in tokens_of(word))


def sentences(text: str) -> list[tuple[Token, ...]]:
    """Typed text as sentences. One ends with its line, or at a stop that a space follows."""
    found: list[list[Token]] = []
    for line in _tidy(text).splitlines():
        tokens: list[Token] = []
        stopped = False
        for spaced, word in _words(line.strip()):
            first = word[0].text
            # In `"Why?" she asked.` the lower case shows that the sentence goes on.
            continues = first[0].islower() and tokens and tokens[-1].form not in _STOPS
            if stopped and spaced and not continues:
                found.append(tokens)
                tokens, stopped = [], False
            stopped = word[-1].form in _STOPS or (stopped and first in "”')")
            tokens += word
        found.append(tokens)
    return [mark_names(_with_question_mark(tokens)) for tokens in found if tokens]


def _tidy(text: str) -> str:
    # Normalising would turn 10² into 102 and 1½ into 11⁄2, so those signs are kept from it.
    parts = _NUMERAL_SIGNS.split(_HALF_A_CHARACTER.sub("\ufffd", text).translate(_ALIKE))
    parts[::2] = map(normalize, parts[::2])
    return _SINGLE_QUOTES.sub(r"“\1”", "".join(parts))


def _words(line: str) -> Iterator[tuple[bool, tuple[Token, ...]]]:
    """Each word's tokens, with whether a space stands before it."""
    at = 0
    while match := WORD.search(line, at):
        spaced, start = match.start() > at, match.start()
        if code := _CODE.match(line, start):
            at, text = code.end(), code.group()
            tokens: tuple[Token, ...] = (Token(text, text.lower(), text.lower()),)
        elif amount := read_amount(line, start):
            at, tokens = start + len(amount.text), (amount,)
        else:
            at = (ABBREVIATION.match(line, start) or match).end()
            tokens = spelt_out(line, start, at)
        word = line[start:at]
        if word[-1] == "." and word[0].isalnum() and _NEW_SENTENCE.match(line, at):
            is_title = re.fullmatch(rf"({TITLES}|e\.g|i\.e|\d+)\.", word, re.IGNORECASE)
            tokens += () if is_title else tokens_of(".")
        if tokens:
            yield spaced, tokens


def _with_question_mark(tokens: list[Token]) -> list[Token]:
    """Chinese asks with a final particle, which the tables know as part of the question mark."""
    unmarked = tokens[-1].is_word and _ASKING.match(" ".join(t.form for t in tokens[:6]) + " ")
    return [*tokens, *tokens_of("?")] if unmarked else tokens
