"""Taught terms: English that must become exactly this Chinese, and the other way round.

A table offers translations, and the search may refuse them all. A term is no offer. It is found
before the search, in any inflection, and becomes one token that carries its translations, as with
Moses's XML input. `smt.training.terms` decides which rows of a file are terms.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from smt.arrays import Arrays
from smt.model.strings import pack, unpack
from smt.model.table import Entry
from smt.text.characters import join
from smt.text.english import tokenize
from smt.text.tokens import Kind, Token

LONGEST_TERM = 5  # English words
LONGEST_CHINESE_TERM = 12  # characters
FAMILIAR = 3  # times seen

# Each regular ending, and what the stem ended with. They serve where the lemmatiser fails.
_ENDINGS = (
    *(("s$", ""), ("(?<=[sxzho])es$", ""), ("ie[sd]$", "y"), ("ves$", "f"), ("ves$", "fe")),
    *(("i$", "us"), ("ae$", "a"), ("a$", "um"), ("a$", "on"), ("es$", "is"), ("men$", "man")),
    *(("(ed|ing)$", ""), ("(ed|ing)$", "e"), (r"(.)\1(es|ed|ing)$", r"\1")),
)
_BEFORE_A_PLURAL = {"the", "these", "those", "my", "your", "his", "her", "its", "our", "their"}
_BEFORE_A_PLURAL |= {"some", "many", "few", "no", "of", "two", "three"}


class Term(NamedTuple):
    english: str  # as it was taught
    chinese: str


def term_arrays(terms: Sequence[Term]) -> Arrays:
    return {
        "english": pack(term.english for term in terms),
        "chinese": pack(term.chinese for term in terms),
    }


def read_terms(arrays: Arrays) -> list[Term]:
    rows = zip(unpack(arrays["english"]), unpack(arrays["chinese"]), strict=True)
    terms = list(map(Term._make, rows))
    if not all(side.strip() for term in terms for side in term):
        raise ValueError("a term is blank")
    return terms


class Terms:
    def __init__(
        self, terms: Iterable[Term], learnt: Callable[[str], Sequence[Entry]] = lambda word: ()
    ) -> None:
        """`learnt` looks a word up in the phrase table of the text that came before the terms."""
        self.all, self._learnt = tuple(dict.fromkeys(terms)), learnt
        self._by_english: dict[str, list[Term]] = defaultdict(list)
        self._by_chinese: dict[str, list[str]] = defaultdict(list)
        for term in self.all:
            self._by_english[_spelling(tokenize(term.english))].append(term)
            self._by_chinese[term.chinese].append(term.english)
        self._longest = max((key.count(" ") + 1 for key in self._by_english), default=0)

    def marked(self, tokens: Sequence[Token]) -> tuple[Token, ...]:
        """A sentence in which each term is one token. The longest term at a place wins."""
        if not self.all:
            return tuple(tokens)
        marked: list[Token] = []
        start = 0
        while start < len(tokens):
            for end in range(min(len(tokens), start + self._longest), start, -1):
                before = tokens[start - 1] if start else None
                if found := self._matching(tokens[start:end], before):
                    marked.append(as_token(_typed(tokens[start:end]), found))
                    break
            else:
                marked.append(tokens[start])
            start = end
        return tuple(marked)

    def english_for(self, chinese: str) -> Sequence[str]:
        return self._by_chinese.get(chinese, ())

    def rejoined(self, words: Sequence[str]) -> list[str]:
        """Segmented Chinese in which each term is one word."""
        joined: list[str] = []
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + LONGEST_CHINESE_TERM), start + 1, -1)
            end = next((e for e in ends if self.english_for(join(words[start:e]))), start + 1)
            joined.append(join(words[start:end]))
            start = end
        return joined

    def _is_familiar(self, word: str) -> bool:
        """Whether it is a word in its own right, spelt just so."""
        return any(entry.english_count >= FAMILIAR for entry in self._learnt(word)[:1])

    def _matching(self, tokens: Sequence[Token], before: Token | None) -> list[Term]:
        typed = _typed(tokens)
        for key in self._keys(tokens, before):
            terms = self._by_english.get(key, [])
            # A capital tells "IT" from "it", and "Turkey" from "turkey".
            with_capitals = [term for term in terms if _has_capitals_of(term.english, typed)]
            plain = [term for term in terms if term.english.islower()]
            if len(tokens) > 1 or not (terms and self._is_familiar(key)):
                plain = plain or terms
            if before and before.kind is Kind.TITLE and tokens[0].kind is Kind.NAME:
                plain = []  # Mr. Brown has no colour.
            if with_capitals or plain:
                return with_capitals or plain
        return []

    def _keys(self, tokens: Sequence[Token], before: Token | None) -> Iterator[str]:
        """The tokens as typed; then with the last word uninflected; then the first: "gave up"."""
        words = _spelling(tokens).split()
        yield " ".join(words)
        if not words or not all(token.is_word for token in (tokens[0], tokens[-1])):
            return
        if len(words) > 1:
            for last in (tokens[-1].lemma, *_stems(words[-1]), words[-1] + "s"):
                yield " ".join([*words[:-1], last])
            for first in (tokens[0].lemma, *_stems(words[0])):
                yield " ".join([first, *words[1:]])
            return
        (token,), (word,) = tokens, words
        yield token.lemma
        # "News" is no plural of "new", and "he leaves" has no leaf, but "the leaves" has.
        if not self._is_familiar(token.lemma) or _must_be_inflected(token, before):
            yield from _stems(word)
        if not self._is_familiar(word):  # It was taught in the plural.
            yield from (word + "s", word + "es", re.sub("y$", "ies", word))


def as_token(text: str, terms: Sequence[Term]) -> Token:
    chinese = tuple(dict.fromkeys(term.chinese for term in terms))
    return Token(text, text.lower(), terms[0].english.lower(), Kind.TERM, chinese)


def _typed(tokens: Sequence[Token]) -> str:
    return " ".join([token.text for token in tokens])


def _spelling(tokens: Sequence[Token]) -> str:
    """In lower case, and alike with a hyphen or a space."""
    return " ".join(_typed(tokens).lower().replace("-", " ").split())


def _has_capitals_of(taught: str, typed: str) -> bool:
    capitals = [
        theirs.isupper() for ours, theirs in zip(taught, typed, strict=False) if ours.isupper()
    ]
    return bool(capitals) and all(capitals)


def _stems(word: str) -> list[str]:
    stems = (re.sub(ending, replacement, word) for ending, replacement in _ENDINGS)
    return [stem for stem in stems if stem != word and len(stem) > 1]


def _must_be_inflected(token: Token, before: Token | None) -> bool:
    if before is None:
        return False
    if token.form.endswith("ing"):
        return before.lemma == "be"
    return token.lemma != token.form and before.form in _BEFORE_A_PLURAL
