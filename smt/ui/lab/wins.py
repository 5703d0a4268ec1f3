"""The sentences behind a comparison: who wins each, what matched, and a way to its trace."""

import math
from collections.abc import Sequence
from html import escape

import streamlit as st
from markupsafe import Markup

from smt.display.words import chinese_html, word_html
from smt.evaluation.comparison import SIDES, Comparison, Row
from smt.evaluation.metrics import english_matches, longest_matches
from smt.evaluation.outcomes import MEASURES
from smt.model.glossary import Glossary
from smt.text.characters import characters
from smt.ui import state
from smt.ui.charts.wording import number
from smt.ui.choices import buttons, choose
from smt.ui.lab.sides import Sides, open_trace
from smt.ui.lab.summary import tag

ROWS_A_PAGE = 6
_MARKS = {0: "unmatched", 1: "alone"}  # Any longer match is a "run".
_KEY = (
    '<p class="about">Also in the reference: <span class="run">in a run</span> '
    '· <span class="alone">one alone</span></p>'
)


def show_wins(comparison: Comparison, sides: Sides, measure: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container(width="content")
        if groups := comparison.by_phenomenon:
            kinds = {"all": "Every phenomenon"} | {name: name for name in groups}
            kind = choose(st.selectbox, "Phenomenon", "kind", kinds, **_QUIET)
            comparison = groups.get(kind, comparison)
        lists = dict(zip(("a", "b", "tie"), comparison.wins(measure), strict=True))
        titles = {"a": "A wins", "b": "B wins", "tie": "Ties"}
        options = {key: f"{titles[key]} {len(lists[key]):,}" for key in ("b", "a", "tie")}
        with place:
            winner = choose(buttons, "Winner", "winner", options, **_QUIET)
        if comparison.scored:
            st.html(_KEY, width="content")
    if not comparison.scored:
        st.caption("With no references, the winner is the side with the higher model score.")
    _show_rows(lists[winner], sides, measure)


def show_differences(comparison: Comparison, sides: Sides) -> None:
    st.caption("With no references, and scores on different scales, nothing says which is better.")
    _show_rows(sorted(comparison.rows, key=lambda row: not row.differs), sides, None)


def marked_html(glossary: Glossary, translation: str, reference: str) -> str:
    """Like `chinese_html`, with each character marked by how it matches the reference."""
    lengths = iter(longest_matches(translation, reference))
    words = []
    for word in glossary.explain(translation):
        marked = "".join(
            f'<span class="{_MARKS.get(next(lengths, 0), "run")}">{escape(unit)}</span>'
            + " " * unit.isascii()
            for unit in characters(word.text)
        )
        words.append(word_html(word, Markup(marked)))
    return f'<div class="chinese small">{"".join(words)}</div>'


def _marked_english(translation: str, reference: str) -> str:
    words = " ".join(
        f'<span class="{_MARKS.get(length, "run")}">{escape(word)}</span>'
        for word, length in english_matches(translation, reference)
    )
    return f'<p class="sentence">{words}</p>'


def _show_rows(rows: Sequence[Row], sides: Sides, measure: str | None) -> None:
    if not rows:
        st.info("There are no such sentences.")
        return
    listing, pages = st.container(), math.ceil(len(rows) / ROWS_A_PAGE)
    # Another list has another key, and so opens at its first page.
    key = f"page_{hash(tuple(row.sentence for row in rows))}"
    start = (
        ROWS_A_PAGE * (st.pagination(pages, key=key, persist_state="session") - 1)
        if pages > 1
        else 0
    )
    for at, row in enumerate(rows[start : start + ROWS_A_PAGE]):
        with listing.container(border=True, gap="xsmall"):
            _show_row(row, sides, measure, at)


def _show_row(row: Row, sides: Sides, measure: str | None, at: int) -> None:
    glossary, (english, reference, phenomenon) = state.current_model().glossary, row.sentence
    with st.container(horizontal=True, vertical_alignment="center"):
        given = f"<b>{escape(english)}</b>"
        given = chinese_html(glossary, reference, small=True) if sides.into_english else given
        st.html(f'<div class="english">{given} <span>{phenomenon}</span></div>')
        for side, letter in enumerate(SIDES):
            if st.button(f"Trace {letter}", key=f"trace_{at}_{letter}", size="small"):
                open_trace(row.sentence, sides.settings[side])
    cells = []
    for side, outcome in enumerate(row.outcomes):
        score = (
            f"{MEASURES[measure]} {number(row.scores[side][measure], measure)}" if measure else ""
        )
        if sides.into_english:
            marked = _marked_english(outcome.text, english)
        else:
            marked = marked_html(glossary, outcome.text, reference)
        cells.append((f"{tag(side)} {score}", marked))
    if sides.into_english:
        cells.append(("Reference", f'<p class="sentence">{escape(english)}</p>'))
    elif reference:
        cells.append(("Reference", chinese_html(glossary, reference, small=True)))
    columns = "".join(f'<div><div class="about">{head}</div>{body}</div>' for head, body in cells)
    st.html(f'<div class="versions">{columns}</div>')


_QUIET: dict = {"label_visibility": "collapsed"}
