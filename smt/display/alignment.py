"""The alignment: which English words became which Chinese, at one moment of the search.

A sentence that is too wide is drawn in rows. Each row holds a stretch of the Chinese, under the
English that it translates, so no line runs from one row to another.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from markupsafe import Markup

from smt.display.templating import macros
from smt.display.timeline import Moment
from smt.display.wording import Wording, kind_of
from smt.display.words import PADDING, SMALL_SIZE, chinese_svg, text_width, word_width
from smt.model.glossary import Word
from smt.result import Draft, TranslationOption

GAP, ENGLISH_HEIGHT = 6, 34
SKIPPED = "…"  # stands for English words that are in another row


class Sheet(NamedTuple):
    """Sizes in the drawing's own units, which are pixels when it has just enough room."""

    name: str
    widest: int
    english: int = 20
    small: int = SMALL_SIZE
    lines: int = 64  # the height that the lines have to cross in

    @property
    def box(self) -> int:
        return 52 + 3 * self.small

    @property
    def row(self) -> int:
        return ENGLISH_HEIGHT + self.lines + self.box + 26


SCREEN, PAPER = Sheet("screen", 1120), Sheet("paper", 860, lines=48)
PHONE = Sheet("phone", 420, lines=44)
PROJECTOR = Sheet("projector", 1320, english=24, small=20, lines=60)


class Box(NamedTuple):
    left: float
    width: float

    @property
    def centre(self) -> float:
        return self.left + self.width / 2


class _Phrase(NamedTuple):
    option: TranslationOption
    words: list[Word]
    width: float


def alignment_width(wording: Wording, sheet: Sheet) -> float:
    """Room for the first draft and for the output, if each had one row."""
    drafts = wording.sentence.first.draft, wording.sentence.final.draft
    return max(_width(wording, _phrases(wording, draft, sheet), sheet) for draft in drafts)


def alignment_html(wording: Wording, now: Moment, sheet: Sheet, chosen: int = 0) -> Markup:
    """`chosen` counts English words from 1."""
    phrases = _phrases(wording, now.draft, sheet)
    rows = list(_rows(wording, phrases, sheet))
    # The scale stays steady from step to step.
    room = min(alignment_width(wording, sheet), sheet.widest)
    room = max(room, *(_width(wording, row, sheet) for row in rows))
    drawn = []
    for row in rows:
        english = _english(wording, row)
        tops = boxes([token_width(text, sheet) for _, text in english], room)
        above = {word: box for (word, _), box in zip(english, tops, strict=True)}
        phrase_pairs = []
        for (option, words, _), box in zip(row, boxes([p.width for p in row], room), strict=True):
            span = None  # An inserted word has no English.
            if option.end > option.start:
                first, last = above[option.start], above[option.end - 1]
                span = Box(first.left, last.left + last.width - first.left)
            phrase_pairs.append(
                (option, kind_of(option), span, box, chinese_svg(words, sheet.small))
            )
        drawn.append((zip(english, tops, strict=True), phrase_pairs))
    return macros("alignment.html").alignment(drawn, now, sheet, room, ENGLISH_HEIGHT, chosen)


def _phrases(wording: Wording, draft: Draft, sheet: Sheet) -> list[_Phrase]:
    return [
        _Phrase(option, words, sum(word_width(word, sheet.small) for word in words) + 2 * PADDING)
        for option, words in zip(draft, wording.words(draft), strict=True)
        if option.source or option.target
    ]


def _rows(wording: Wording, phrases: list[_Phrase], sheet: Sheet) -> Iterator[list[_Phrase]]:
    """Each row ends, if it can, where no word has been moved across the cut."""
    done = 0  # the coverage of the rows so far
    while phrases:
        most = 1
        while most < len(phrases) and _width(wording, phrases[: most + 1], sheet) <= sheet.widest:
            most += 1
        if most == len(phrases) - 1 and most > 1:  # A full stop gets no row to itself.
            most -= 1
        covered = list(accumulate((p.option.coverage for p in phrases[:most]), initial=done))
        clean = (n for n in range(most, most // 2, -1) if (covered[n] + 1).bit_count() == 1)
        size = next(clean, most)
        yield phrases[:size]
        phrases, done = phrases[size:], covered[size]


def _english(wording: Wording, row: Sequence[_Phrase]) -> list[tuple[int | None, str]]:
    """The tokens above a row, each with its number."""
    words = sorted(word for phrase in row for word in range(phrase.option.start, phrase.option.end))
    english: list[tuple[int | None, str]] = []
    for word in words:
        if english and english[-1][0] != word - 1:
            english.append((None, SKIPPED))
        english.append((word, wording.sentence.tokens[word].text))
    return english


def _width(wording: Wording, row: Sequence[_Phrase], sheet: Sheet) -> float:
    english = sum(token_width(text, sheet) + GAP for _, text in _english(wording, row))
    return max(english, sum(phrase.width + GAP for phrase in row))


def token_width(text: str, sheet: Sheet) -> float:
    return text_width(text, sheet.english) + 2 * PADDING + 4


def boxes(widths: Sequence[float], room: float) -> list[Box]:
    """Side by side, in a row that is centred."""
    margin = (room - sum(widths) - GAP * (len(widths) - 1)) / 2
    return list(
        map(
            Box, accumulate((width + GAP for width in widths), initial=margin), widths, strict=False
        )
    )
