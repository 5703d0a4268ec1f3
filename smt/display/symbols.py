"""Chinese in SVG, with a column for each symbol, and a reading and gloss for each word."""

from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from smt.display.words import gloss_lines, text_width, word_width
from smt.model.glossary import Glossary, Word
from smt.text.characters import has_chinese

SIZE, SMALL = 32, 16  # of a symbol, and of its reading and gloss


class Column(NamedTuple):
    text: str
    left: float
    width: float

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def right(self) -> float:
        return self.left + self.width


class Row(NamedTuple):
    symbols: list[Column]
    words: list[tuple[Word, list[str], Column]]  # each with the lines of its gloss
    right: float


def row_of(
    glossary: Glossary,
    groups: Sequence[Sequence[str]],
    left: float,
    narrowest: int,
    names: Mapping[str, str] | None = None,
) -> Row:
    """Each group is one word's symbols. `names` stand in for symbols that are not text."""
    names = names or {}
    texts = ["" if group[0] in names else "".join(group) for group in groups]
    symbols, words = [], []
    for group, word in zip(groups, whole_words(glossary, texts), strict=True):
        shown = [names.get(symbol, symbol) for symbol in group]
        own = max(text_width(text, SIZE) + 8 for text in shown)
        width = max(narrowest, own, (word_width(word, SMALL) + 4) / len(group))
        words.append((word, gloss_lines(word), Column(word.text, left, width * len(group))))
        symbols += [Column(text, left + at * width, width) for at, text in enumerate(shown)]
        left += width * len(group)
    return Row(symbols, words, left)


def in_words(glossary: Glossary, characters: Sequence[str]) -> list[list[str]]:
    """The characters, grouped into words. A mark, a number or a Latin word stands alone."""
    groups = []
    for is_chinese, run in groupby(characters, lambda one: len(one) == 1 and has_chinese(one)):
        symbols = list(run)
        sizes = map(len, glossary.split("".join(symbols))) if is_chinese else [1] * len(symbols)
        rest = iter(symbols)
        groups += [list(islice(rest, size)) for size in sizes]
    return groups


def whole_words(glossary: Glossary, texts: Sequence[str], english: str = "") -> list[Word]:
    """Each text as one word, even if the glossary knows it only in parts."""
    annotated = glossary.annotate(texts, [english] * len(texts))
    return [
        Word(
            text,
            " ".join(part.pinyin for part in parts if part.pinyin),
            " ".join(part.gloss for part in parts if part.gloss),
        )
        for text, parts in zip(texts, annotated, strict=True)
    ]
