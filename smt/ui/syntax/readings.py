"""Chinese to English: the English trees that could have become the Chinese, and which wins."""

import math
from collections.abc import Sequence
from html import escape

import streamlit as st

from smt.display.numbers import from_log
from smt.display.words import chinese_html
from smt.model.glossary import Glossary
from smt.syntax.derivations import ForestDerivation, Reading
from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.syntax import entry
from smt.ui.syntax.drawing import tree_html
from smt.ui.syntax.labels import show_key
from smt.ui.syntax.stages import parse_drawing
from smt.ui.syntax.wording import card, chance, glossed, table
from smt.ui.view import SyntaxView

READINGS_SHOWN = 6
_HEADINGS = [
    "",
    "English, t<small>s is the Chinese</small>",
    "P(s|t)<small>fits the Chinese</small>",
    "P(t)<small>is good English</small>",
    "Product<small>decides</small>",
]


def show_readings() -> None:
    glossary, methods = (
        state.current_model().glossary,
        ("charniak", "charniak-trigram", "word-for-word"),
    )
    forest, by_trigram, baseline = entry.translations(entry.chinese(), *methods)
    found, reranked = forest.derivation, by_trigram.derivation
    assert isinstance(found, ForestDerivation) and isinstance(reranked, ForestDerivation)
    readings = found.readings[:READINGS_SHOWN]
    rank = state.current(SyntaxView).reading
    chosen = readings[rank - 1] if rank <= len(readings) else readings[0]

    cards = (
        card(method, about, f'<p class="said">{escape(one.text)}</p>', one is forest)
        for method, about, one in (
            ("charniak", "parser as P(t)", forest),
            ("charniak-trigram", "trigram as P(t)", by_trigram),
            ("word-for-word", "", baseline),
        )
    )
    st.html(
        f'<div class="outputs brief"><div class="given">{chinese_html(glossary, found.chinese)}'
        f"</div><div class='outputs'>{''.join(cards)}</div></div>{_seen_html(found.readings)}"
    )
    drawing = parse_drawing(chosen.tree, [leaf.word for leaf in chosen.tree.leaves])
    clickable(
        '<div class="halves"><div><h4>Which English became this Chinese?'
        f"<span>click one for its tree</span></h4>{_readings_html(readings, chosen)}</div>"
        f'<div class="aside"><h4>The tree of “{escape(chosen.text)}”</h4>'
        f"{tree_html(drawing, 'The tree of the chosen English')}</div></div>",
        "readings",
        lambda action: state.change(SyntaxView, reading=int(action)),
    )
    st.html(
        '<div class="halves"><div><h4>The same forest, ranked by a trigram model</h4>'
        f'<p class="hint">The chart packs all its trees into a forest, with one edge for each way '
        f"to build a phrase. It found {found.edges_found:,} edges, and pruning kept "
        f"{found.edges_kept:,}. Here P(t) sees no tree, only three words at a time.</p>"
        f"{_readings_html(reranked.readings[:READINGS_SHOWN])}</div>"
        f'<div class="aside">{_recipes_html(chosen, glossary)}</div></div>'
    )
    show_key([*drawing.labels, *(use.category for use in chosen.uses)])


def _seen_html(readings: Sequence[Reading]) -> str:
    seen = [f"“{escape(reading.text)}”" for reading in readings if reading.seen]
    if not seen:
        return ""
    return (
        f'<p class="note"><b>This pair is in the training data:</b> the model saw this Chinese '
        f"beside {' and '.join(seen)}. So it shows memory, more than skill.</p>"
    )


def _readings_html(readings: Sequence[Reading], chosen: Reading | None = None) -> str:
    """With `chosen`, the rows can be clicked."""
    columns = [[r.log_channel, r.log_language, r.log_product] for r in readings]
    highest = [max(column) for column in zip(*columns, strict=True)]
    rows = []
    for rank, (reading, logs) in enumerate(zip(readings, columns, strict=True), 1):
        cells = "".join(
            f'<td class="{"highest" * (log == top)}">{from_log(log)}</td>'
            for log, top in zip(logs, highest, strict=True)
        )
        english = escape(reading.text) + " <small>in training</small>" * bool(reading.seen)
        action = f' data-action="{rank}"' * bool(chosen)
        if chosen:
            pressed = str(reading is chosen).lower()
            english = f'<button{action} aria-pressed="{pressed}">{english}</button>'
        rows.append(
            f'<tr class="{"winner" * (rank == 1)}{" now" * (reading is chosen)}"{action}>'
            f'<td class="tick">{"✓" * (rank == 1)}</td><td class="words">{english}</td>{cells}</tr>'
        )
    key = '<p class="hint">Bold is the highest in its column.</p>' * bool(chosen)
    return table(_HEADINGS, rows, "readings") + key


def _recipes_html(reading: Reading, glossary: Glossary) -> str:
    rows = [
        f'<tr><th>{escape(use.category)}</th><td class="words">{escape(use.english)}</td>'
        f'<td class="words line">{glossed(glossary, use.chinese) or "nothing"}</td>'
        f"<td>{chance(math.exp(use.log_probability))}</td>"
        f"<td>{f'{use.count:,.{int(use.count < 1)}f}' if use.count else 'a guess'}</td></tr>"
        for use in reading.uses
        if use.log_probability or use.chinese != use.english  # The rest only rename a phrase.
    ]
    return (
        f"<h4>How “{escape(reading.text)}” becomes the Chinese</h4>"
        '<p class="hint">Each recipe reorders, inserts and translates for one phrase. Brackets '
        "hold a smaller phrase. Their probabilities multiply to P(s|t).</p>"
    ) + table(["Phrase", "English", "Chinese", "P", "Seen"], rows, "recipes")
