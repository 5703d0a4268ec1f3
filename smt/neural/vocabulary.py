"""Text as the numbers that the network reads and writes.

It writes one Chinese character at a time. It reads each English token as a row of numbers:

    its form, its lemma, and a hint: the first characters of its commonest translation

A network learns little from a word that it meets twice, and nothing about one that it never meets.
The hint lets it write such a word all the same (compare Arthur et al. 2016).

What must not change, such as a number, an address or a taught term, is hidden from it. It writes
a placeholder there, which is filled in afterwards (Luong et al. 2015).
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from smt.text.characters import has_chinese
from smt.text.english import Token
from smt.text.tokens import Kind

PAD, UNKNOWN, EDGE, PLACEHOLDER = range(4)  # `EDGE` both starts and ends a sentence
RESERVED = ("", "�", "\n", "□")
HIDDEN = -1e4  # a bias that leaves no attention
HINT_LENGTH = 4
ROW_LENGTH = 2 + HINT_LENGTH


@dataclass(frozen=True)
class Vocabulary:
    english: Sequence[str]  # forms and lemmas alike
    chinese: Sequence[str]  # characters
    hints: Mapping[str, str]

    def hint(self, token: Token) -> str:
        if token.translations:
            return token.translations[0]
        return self.hints.get(token.form) or self.hints.get(token.lemma, "")

    def to_copy(self, tokens: Sequence[Token]) -> dict[int, tuple[str, ...]]:
        """The tokens that are hidden, by their places, each with what it may become."""
        return {
            at: token.translations or (token.text,)
            for at, token in enumerate(tokens)
            if token.is_literal or token.taught or (token.is_word and not self._knows(token))
        }

    def source(self, tokens: Sequence[Token], hidden: Collection[int]) -> list[list[int]]:
        rows = []
        for at, token in enumerate(tokens):
            if at in hidden:
                row = [PLACEHOLDER, self._english.get(kind_of(token), UNKNOWN), PLACEHOLDER]
            else:
                row = [self._english.get(word, UNKNOWN) for word in (token.form, token.lemma)]
                row += self.target(self.hint(token)[:HINT_LENGTH])
            rows.append(row)
        return [row + [PAD] * (ROW_LENGTH - len(row)) for row in (*rows, [EDGE])]

    def target(self, chinese: str) -> list[int]:
        return [self._chinese.get(character, UNKNOWN) for character in chinese if character != " "]

    def _knows(self, token: Token) -> bool:
        is_listed = token.form in self._english and not token.translations
        return is_listed or has_chinese(self.hint(token))

    @cached_property
    def _english(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.english)}

    @cached_property
    def _chinese(self) -> dict[str, int]:
        return {character: number for number, character in enumerate(self.chinese)}


def kind_of(token: Token) -> str:
    """All that the network is told of a hidden token."""
    if token.kind is Kind.AMOUNT:
        return token.form  # such as <price>
    return "<number>" if token.kind is Kind.NUMBER else "<name>"


def with_placeholders(chinese: str, copies: Mapping[int, Sequence[str]]) -> tuple[str, set[int]]:
    """The text with a placeholder for each of these tokens that it holds, and which those are."""
    found = set()
    for at in sorted(copies, key=lambda at: -len(copies[at][0])):
        for copy in filter(chinese.__contains__, copies[at]):
            whole = rf"(?<![A-Za-z\d]){re.escape(copy)}(?![A-Za-z\d])"  # 3 is not in 13
            chinese, times = re.subn(whole, RESERVED[PLACEHOLDER], chinese, count=1)
            if times:
                found.add(at)
                break
    return chinese, found
