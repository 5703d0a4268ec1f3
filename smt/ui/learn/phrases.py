"""One pair's links in both directions, their symmetrisation, and the phrases that follow."""

from html import escape

from smt.arrays import Flags
from smt.display.numbers import counted
from smt.model.table import LONGEST_PHRASE
from smt.training.alignment import POSTERIOR_THRESHOLD
from smt.training.classroom import PhrasePair, SentencePair, agreement, phrase_pairs
from smt.ui.learn.corpus import Lesson
from smt.ui.learn.heat import chinese_headings, heat_html, panel_html

_MOST_SHOWN = 60


def phrases_html(lesson: Lesson, number: int) -> str:
    pair = lesson.pairs[number]
    links = agreement(lesson.pairs, number, lesson.step(), lesson.step(reverse=True))
    labels = pair.english, chinese_headings(pair.chinese)
    panels = (
        panel_html(
            "English to Chinese",
            "Each Chinese word chooses a source",
            heat_html(links.forward, *labels),
            "1",
        ),
        panel_html(
            "Chinese to English",
            "Each English word chooses a source",
            heat_html(links.backward, *labels),
            "2",
        ),
        panel_html(
            "Symmetrise",
            f"Average them, and keep (✓) what is over {POSTERIOR_THRESHOLD}",
            heat_html(links.mean, *labels, marked=links.kept),
            "3",
        ),
    )
    found = phrase_pairs(links.kept)
    about = (
        "A box is a phrase pair if it holds a link, and no link lies outside it in its rows or "
        "columns."
        if found
        else "No link is sure enough yet. Step on a few iterations."
    )
    if len(found) > _MOST_SHOWN:
        about += f" These are the shortest {_MOST_SHOWN}."
    cards = "".join(_card(pair, links.kept, phrase) for phrase in found[:_MOST_SHOWN])
    return (
        f'<div class="panels spread">{"".join(panels)}</div>'
        + panel_html(f"Extract {counted(len(found), 'phrase pair')}", about, cards, "4")
        + '<div class="idea"><p class="about">Steps 3 and 4 are the real trainer’s code. It links '
        "Chinese characters as well as words, trains its two directions to agree, and keeps "
        f"phrases of up to {LONGEST_PHRASE} English words. Where a word’s chances "
        "add up to less than 1, the rest went to NULL.</p></div>"
    )


def _card(pair: SentencePair, kept: Flags, phrase: PhrasePair) -> str:
    """The phrase pair beside a thumbnail of its box."""
    cells = "".join(
        f'<i class="{"in" * (i in phrase.english and j in phrase.chinese)}{" on" * link}"></i>'
        for i, row in enumerate(kept.T.tolist())
        for j, link in enumerate(row)
    )
    english = " ".join(pair.english[i] for i in phrase.english)
    chinese = "".join(chinese_headings(pair.chinese[j] for j in phrase.chinese))
    return (
        f'<div class="phrase"><div class="box" style="--columns:{len(kept)}">{cells}</div>'
        f'<div><b>{escape(english)}</b><div class="words">{chinese}</div></div></div>'
    )
