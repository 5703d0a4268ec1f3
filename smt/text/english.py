"""English text as sentences of tokens, for training and for translating alike.

    tidy the characters -> find protected spans and words -> end sentences -> mark names

Most words are plain, and are the same tokens wherever they stand. Only the others are read with
an eye on their neighbours.
"""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from smt.text.characters import encodable
from smt.text.names import mark_names
from smt.text.numerals import SCALES
from smt.text.shorthand import CUT_SHORT, OPENER, SHORT_WORDS, owns_its_stop, spelt_out
from smt.text.spans import may_begin_a_span, protected_span
from smt.text.tokens import BEFORE_A_NAME, WORD, Kind, Token, tokens_of

__all__ = ["Token", "sentences", "tokenize", "tokenized"]

_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_ALIKE = str.maketrans("‘’ʼ´′“”„«»″‐‑−⁄", '\'\'\'\'\'""""""---/', "\u200b\ufeff\u00ad\u2060\0")
_KEPT_SIGNS = re.compile("([²³¹¼-¾⁰-₎⅐-⅞①-⑳™℠]+)")  # Normalising would turn 10² into 102.
# What the tokenisers of Moses and the Penn Treebank do to text, and how to undo it.
_TOKENISED = re.compile(r"[`@]| '| \. | n't|''|-[LR]RB-", re.IGNORECASE)
_DETOKENISE = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"(?<=\w)`(?=(?:t|s|m|re|ve|ll|d)\b)", "'"),
        (r"(?<=\w) ' ?(?=(?:t|s|m|re|ve|ll|d|clock|am)\b(?!'))", "'"),
        (r"(?<=\bO) '(?=(?-i:[A-Z]))", "'"),
        (r"(?<=\w) (?=n't\b)|(?<=\w)@@ ", ""),
        (rf"\b({BEFORE_A_NAME}|ltd|inc|et al) \.(?= )", r"\1."),
        (r" @([-,./])@ ", r"\1"),
        (r"``(?!\S[^`]*``)(?<!\S``)|(?<!\d)''", '"'),
        ("-LRB-", "("),
        ("-RRB-", ")"),
    )
]
_TREEBANK_MARKS = {"-LRB-": "(", "-RRB-": ")", "``": "“", "''": "”"}

_PLAIN = re.compile(r"\(?([A-Za-z]+)(?:['-][A-Za-z]+)*\)?[,;:.?!]?")
_NOT_PLAIN = SHORT_WORDS | SCALES.keys() | {"hundred"}
_ARTICLES = {"a", "an", "the", "A", "An", "The", "AN", "THE", "(a", "(the"}
_STOPS = {".", "!", "?"}
# After an abbreviation's stop, these show that it also ended the sentence.
_NEW_SENTENCE = re.compile(rf"$| \"?(?=[A-Z])(?i:{OPENER})")
_NEVER_LAST = re.compile(rf"(?:{BEFORE_A_NAME}|e\.g|i\.e|cf|approx|incl|esp|\d+)\.", re.IGNORECASE)
_UNIT_GOES_ON = re.compile(rf"(?<=ft|in|oz|lb|bs)\.(?= (?!{OPENER})[a-z\d]|,)")
_CLOSING_QUOTE = re.compile(r".{1,300}?'(?!\w)")
_AFTER_A_PLURAL = re.compile(r"(?:(?<=s)|(?<=s ))'(?!\w)", re.IGNORECASE)
_AUXILIARY = "am|is|are|was|were|can|could|will|would|shall|should|may|does|did"
_ASKING = re.compile(
    rf"((what|where|when|why|who|how)( \w+)? )?(({_AUXILIARY})( not)? (it|this|that|there)"
    rf"|({_AUXILIARY}|do|have|has)( not)? (i|you|he|she|we|they)) "
)


def sentences(text: str) -> list[tuple[Token, ...]]:
    """Typed text as sentences. Each gains the final mark that it implies but does not show."""
    return [mark_names(tokens + _implied_mark(tokens, last)) for tokens, last in _sentences(text)]


def tokenize(text: str) -> tuple[Token, ...]:
    """The same tokens in one row, with no mark added."""
    return tuple(chain.from_iterable([mark_names(tokens) for tokens, _ in _sentences(text)]))


def tokenized(text: str) -> list[Token]:
    """Exactly one token for each word of a text that another tool has cut at its spaces."""
    tokens: list[Token] = []
    for word in text.split():
        token = _whole(word)
        if tokens and "'" in token.text[:2]:
            pair = tokenize(tokens[-1].text + token.text)  # don 't, ca n't
            if len(pair) == 2:
                tokens[-1], token = pair
        tokens.append(token)
    return tokens


def _unescape(text: str) -> str:
    """`&apos;` as an apostrophe. Without its semicolon, as in a web address, `&copy` stays."""
    return _ENTITY.sub(lambda match: html.unescape(f"&{match[1]};"), text) if "&" in text else text


@lru_cache(maxsize=200_000)
def _whole(word: str) -> Token:
    """With its lemma, unless our own tokeniser would have cut it up."""
    word = _TREEBANK_MARKS.get(word) or re.sub("^@(.)@$", r"\1", _unescape(word).strip() or word)
    tokens = tokenize(word)
    return tokens[0] if len(tokens) == 1 else Token(word, word.lower(), word.lower())


def _tidy(text: str) -> str:
    text = _unescape(text)
    if not (text.isascii() and text.isprintable()):
        parts = _KEPT_SIGNS.split(encodable(text).translate(_ALIKE))
        parts[::2] = [unicodedata.normalize("NFKC", part) for part in parts[::2]]
        text = "".join(parts)
    if _TOKENISED.search(text):
        for pattern, replacement in _DETOKENISE:
            text = pattern.sub(replacement, text)
    return text


def _sentences(text: str) -> Iterator[tuple[list[Token], str]]:
    """Each sentence's tokens, with its last word as typed."""
    for line in _tidy(text).splitlines():
        if chunks := line.split():
            yield from _Line(chunks).sentences()


@lru_cache(maxsize=200_000)
def _plain(chunk: str) -> tuple[Token, ...]:
    """The tokens of what stands between two spaces, or none if they depend on its neighbours."""
    match = _PLAIN.fullmatch(chunk)
    if not match or match[1].lower() in _NOT_PLAIN or may_begin_a_span(match[1]):
        return ()
    return tuple([token for word in WORD.findall(chunk) for token in tokens_of(word)])


class _Line:
    """Reads one line from left to right. A sentence ends at a stop that a space follows."""

    def __init__(self, chunks: list[str]) -> None:
        self._chunks, self._line = chunks, " ".join(chunks)
        self._open_quotes: set[str] = set()

    def sentences(self) -> Iterator[tuple[list[Token], str]]:
        chunks, line = self._chunks, self._line
        plain = list(map(_plain, chunks))
        tokens: list[Token] = []
        at, end, stopped, word = 0, -1, False, ""
        for chunk, own, following in zip(chunks, plain, [*plain[1:], True], strict=True):
            start, end = end + 1, end + 1 + len(chunk)
            if stopped and at <= start and not self._goes_on(start, tokens[-1]):
                yield tokens, word
                tokens, stopped = [], False
            is_plain = own and (following or chunk not in _ARTICLES)  # the 3rd of May, a hundred
            if is_plain and at <= start and (chunk[-1] != "." or end == len(line)):
                tokens += own
                stopped, word = chunk[-1] in "?!", chunk
                continue
            at = max(at, start)
            while at < end:
                found, word = self._read(at)
                at += len(word)
                if found and found[0].form == "<company>" and tokens and tokens[-1].form == ",":
                    tokens.pop()  # Acme, Inc. is one name.
                tokens += found
                stopped = self._stops(word, at) or (stopped and self._closes(tokens[-1]))
        if tokens:
            yield tokens, word

    def _read(self, start: int) -> tuple[tuple[Token, ...], str]:
        """The tokens that begin here, and the text that they stand for."""
        line = self._line
        if span := protected_span(line, start):
            end = start + len(span.text)
            return (span,), span.text + ("." if _UNIT_GOES_ON.match(line, end) else "")
        match = CUT_SHORT.match(line, start) if "'" not in self._open_quotes else None
        match = match or WORD.match(line, start)
        assert match, "WORD matches all but a space"
        word, end = match[0], match.end()
        if word in ('"', "'"):
            return self._quote(word, start), word
        if word == "-" and line[start - 1 : start].isdigit() and line[end : end + 1].isalpha():
            return (), word  # 5-year-old
        if line.startswith(".", end) and owns_its_stop(line, start, end):
            end += 1
        return spelt_out(line, start, end), line[start:end]

    def _quote(self, mark: str, start: int) -> tuple[Token, ...]:
        """Chinese has no straight quotation mark, so each must be told as opening or closing."""
        before, after = self._line[start - 1 : start], self._line[start + 1 : start + 2]
        is_open = mark in self._open_quotes
        opens = before in " ([:—-" or (before == ">" and not is_open)
        if after in " ":  # In tokenised text, which has a space on both sides, they take turns.
            opens = before in " " and bool(after) and not is_open
        if mark == "'" and not (is_open or (opens and _CLOSING_QUOTE.match(self._line, start + 1))):
            is_possessive = _AFTER_A_PLURAL.match(self._line, start)  # the teachers' room
            return (Token(mark, "'s", "'s"),) if is_possessive else tokens_of(mark)
        if opens:
            self._open_quotes.add(mark)
        else:
            self._open_quotes.discard(mark)
        return tokens_of("“" if opens else "”")

    def _stops(self, word: str, end: int) -> bool:
        return word in _STOPS or (_may_end(word) and bool(_NEW_SENTENCE.match(self._line, end)))

    def _goes_on(self, start: int, last: Token) -> bool:
        """Whether what begins here belongs with the stop before it."""
        first = self._line[start]
        if first in ")?!" or first in self._open_quotes or self._line.startswith("</", start):
            return True
        return first.islower() and last.form not in _STOPS  # "Why?" she asked.

    @staticmethod
    def _closes(token: Token) -> bool:
        return token.text in ("”", "'", ")") or token.kind is Kind.MARKUP


def _may_end(word: str) -> bool:
    """Whether this is an abbreviation whose stop can also be the sentence's."""
    return word.endswith(".") and word[0].isalnum() and not _NEVER_LAST.fullmatch(word)


def _implied_mark(tokens: list[Token], last_word: str) -> list[Token]:
    if not tokens[-1].is_word:
        return []
    if _may_end(last_word):
        return [*tokens_of(".")]
    # Chinese asks with a final particle, which the tables know as part of the question mark.
    asks = _ASKING.match(" ".join([token.form for token in tokens[:6]]) + " ")
    return [*tokens_of("?")] if asks else []
