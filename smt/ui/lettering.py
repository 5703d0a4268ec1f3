"""Text in drawings, in SVG's own units. Whatever a visitor typed stays text."""

import textwrap
from collections.abc import Sequence
from html import escape

from smt.model.glossary import Word
from smt.text.characters import has_chinese

PADDING, CHINESE_SIZE, SMALL_SIZE = 5, 28, 14


def chinese_svg(words: Sequence[Word]) -> str:
    """Each word under its pinyin and over its gloss, from `PADDING` rightwards."""
    texts, left = [], float(PADDING)
    for word in words:
        centre = left + word_width(word) / 2
        left += word_width(word)
        texts.append(text_svg(word.pinyin, centre, 18, SMALL_SIZE, "pinyin"))
        texts.append(text_svg(word.text, centre, 49, CHINESE_SIZE, "characters"))
        for row, line in enumerate(_gloss_lines(word)):
            texts.append(text_svg(line, centre, 71 + 15 * row, SMALL_SIZE, "gloss"))
    return "".join(texts)


def text_svg(text: str, centre: float, baseline: int, size: int, kind: str) -> str:
    place = f'x="{centre:.0f}" y="{baseline}" font-size="{size}"'
    return f'<text class="{kind}" {place}>{escape(text)}</text>'


def word_width(word: Word) -> float:
    small = (text_width(line, SMALL_SIZE) for line in (word.pinyin, *_gloss_lines(word)))
    return max(text_width(word.text, CHINESE_SIZE), *small) + 4


def text_width(text: str, size: int) -> float:
    """An estimate, since only the browser knows the font."""
    wide = sum(has_chinese(c) or c > "\u2000" or c in "MWmw@" for c in text)
    return size * (wide + 0.5 * (len(text) - wide))


def _gloss_lines(word: Word) -> list[str]:
    return textwrap.wrap(word.gloss, 10, max_lines=2, placeholder="…", break_long_words=False)
