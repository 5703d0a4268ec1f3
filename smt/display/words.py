"""Chinese words with their reading and gloss, in HTML and in SVG.

Each word carries both pinyin and zhuyin, and a style sheet shows one. So the reading switch holds
for every drawing, and none is made again when it changes. Templates import words.html instead.
"""

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from smt.display.templating import macros
from smt.model.glossary import Glossary, Word
from smt.text.characters import has_chinese, join

NOTHING = "∅"
PADDING, CHINESE_SIZE, SMALL_SIZE = 5, 28, 14  # in SVG's own units

_html = macros("words.html")


def words_of(glossary: Glossary, chinese: str) -> list[Word]:
    return glossary.annotate([chinese])[0]


@lru_cache(maxsize=4096)
def word_html(word: Word, marked: Markup | None = None) -> Markup:
    """`marked` is shown in place of the word's bare characters."""
    return _html.word(word, marked)


def chinese_html(glossary: Glossary, chinese: str, small: bool = False) -> Markup:
    return _html.chinese(words_of(glossary, chinese), small)


def inline_html(words: Sequence[Word]) -> Markup:
    """For the middle of an English sentence: the Chinese, and then its reading and gloss."""
    return _html.inline(join(word.text for word in words), words)


def reading_switch_html(reading: str, glosses: bool) -> Markup:
    return _html.switch(reading, glosses)


def chinese_svg(words: Sequence[Word], small: int = SMALL_SIZE) -> Markup:
    """A row of words, from `PADDING` rightwards. `small` is the size of readings and glosses."""
    return _row_svg(tuple(words), small)


@lru_cache(maxsize=4096)
def _row_svg(words: tuple[Word, ...], small: int) -> Markup:
    texts, left = [], float(PADDING)
    for word in words:
        width = word_width(word, small)
        centre = left + width / 2
        left += width
        texts.append(text_svg(word.pinyin, centre, small + 4, small, "pinyin"))
        squeezed_to = width - 3 if text_width(word.zhuyin, small) > width else 0
        texts.append(_html.svg_text(word.zhuyin, centre, small + 4, small, "zhuyin", squeezed_to))
        texts.append(text_svg(word.text, centre, small + 35, CHINESE_SIZE, "characters"))
        for row, line in enumerate(gloss_lines(word)):
            baseline = 2 * small + 43 + (small + 1) * row
            texts.append(text_svg(line, centre, baseline, small, "gloss"))
    return Markup().join(texts)


def text_svg(text: str, centre: float, baseline: int, size: int, kind: str) -> Markup:
    return _html.svg_text(text, centre, baseline, size, kind)


@lru_cache(maxsize=4096)
def word_width(word: Word, small: int = SMALL_SIZE) -> float:
    lines = (text_width(line, small) for line in (word.pinyin, *gloss_lines(word)))
    return max(text_width(word.text, CHINESE_SIZE), *lines) + 4


def text_width(text: str, size: int) -> float:
    """An estimate, since only the browser knows the font."""
    wide = sum(has_chinese(c) or c > "\u2000" or c in "MWmw@" for c in text)
    return size * (wide + 0.5 * (len(text) - wide))


def gloss_lines(word: Word) -> list[str]:
    return textwrap.wrap(word.gloss, 10, max_lines=2, placeholder="…", break_long_words=False)
