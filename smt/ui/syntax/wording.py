"""How the Syntax page writes probabilities, Chinese inside English, and a method's output."""

import math
import re
from html import escape

from smt.display.numbers import from_log
from smt.display.wording import Wording
from smt.display.words import NOTHING, word_html
from smt.methods import METHODS
from smt.model.glossary import Glossary, Word
from smt.result import SentenceTrace
from smt.text.characters import HAN

_CHINESE = re.compile(f"[{HAN}]+")


def chance(probability: float) -> str:
    if probability >= 0.001:
        return f"{probability:.{2 + (probability < 0.01)}f}"
    return from_log(math.log(probability)) if probability else "0"


def bar(share: float) -> str:
    return f'<span class="bar whole"><span style="width:{100 * share:.1f}%"></span></span>'


def words_of(glossary: Glossary, chinese: str) -> tuple[Word, ...]:
    return tuple(glossary.explain(chinese)) or (Word(NOTHING, "", "nothing"),)


def glossed(glossary: Glossary, text: str) -> str:
    """Text as HTML, with the pinyin and meaning of any Chinese in it over and under each word."""
    return _CHINESE.sub(
        lambda run: "".join(map(word_html, glossary.explain(run[0]))), escape(text, quote=False)
    )


def spoken(glossary: Glossary, sentence: SentenceTrace, small: bool = False) -> str:
    """A translation without the words that became nothing."""
    draft = tuple(piece for piece in sentence.final.draft if piece.target)
    return Wording(glossary, sentence).large(draft, small=small)


def card(method: str, about: str, body: str, main: bool = False) -> str:
    return (
        f'<section class="output{" final" * main}"><header><h3>{METHODS[method].label}</h3>'
        f'<span>{about}</span></header><div class="sentences">{body}</div></section>'
    )


def table(headings: list[str], rows: list[str], kind: str = "") -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    return (
        f'<div class="scrolls"><table class="numbers {kind}"><tr>{head}</tr>{"".join(rows)}'
        "</table></div>"
    )
