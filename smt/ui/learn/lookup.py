"""Looking inside the current model: an English word's translations, a Chinese context's sequel."""

from html import escape

import streamlit as st

from smt.display.words import words_html
from smt.model.layers import TOP_USAGE_SHARE
from smt.model.model import Model
from smt.model.ngrams import END, START
from smt.model.queries import Path, Translation, next_words, translations
from smt.text.characters import FOREIGN_WORD, NUMBER
from smt.ui.clickable import clickable

_MOST_TRANSLATIONS, _MOST_NEXT_WORDS, _LONGEST = 6, 10, 100
_SYMBOLS = {START: "the start", END: "the end", NUMBER: "a number", FOREIGN_WORD: "a Latin word"}
_TABLES = {
    "words": ("Word table", "by lemma"),
    "phrases": ("Phrase table", "as inflected; smoothed"),
    "dictionary": ("Dictionary", "for words that the pairs lack"),
}


def lookups(model: Model) -> None:
    left, right = st.columns([5, 6], gap="medium")
    with left:
        english = _box("English word or phrase", "miss", "look_english")
        st.html(_english_html(model, english))
    with right:
        label = "Chinese context. Empty it to begin a sentence; click a word to go on"
        chinese = _box(label, "我們喝", "look_chinese")
        clickable(_chinese_html(model, chinese), "next_words", _go_on)


def _box(label: str, example: str, key: str) -> str:
    return st.text_input(label, example, max_chars=_LONGEST, key=key, persist_state="session")


def _go_on(action: str) -> None:
    text = st.session_state["look_chinese"] + bytes.fromhex(action).decode()
    st.session_state["look_chinese"] = text[-_LONGEST:]


def _english_html(model: Model, english: str) -> str:
    if not english.strip():
        return '<p class="about">Type a word, such as “bank”, or a phrase, such as “give up”.</p>'
    tables = []
    for table, key, rows in translations(model, english):
        (title, kind), counted = _TABLES[table], table != "dictionary"
        shown = rows[:_MOST_TRANSLATIONS]
        about = f"Seen {_count(rows[0].english_times)}×. " * counted
        about += f"The likeliest {len(shown)} of {len(rows)}." * (shown != rows)
        tables.append(
            f'<section class="panel"><h4>{title}: “{escape(key)}”<small class="about">{kind}'
            f'</small></h4><p class="about">{about}</p><table class="entries"><tr>'
            "<th>Chinese <i>t</i></th><th>P(<i>t</i> | <i>s</i>)</th>"
            '<th class="number">P(<i>s</i> | <i>t</i>)</th>'
            f'<th class="number">{"Count" * counted}</th></tr>'
            + "".join(_translation(model, row, rows[0], counted) for row in shown)
            + "</table></section>"
        )
    return (
        "".join(tables) or f'<p class="about">This model has no entry for “{escape(english)}”.</p>'
    )


def _translation(model: Model, row: Translation, best: Translation, counted: bool) -> str:
    backward = _chance(row.backward) if row.chinese else ""
    return (
        f"<tr><td>{_words(model, row.chinese)}</td>{_bar(row.forward, best.forward)}"
        f'<td class="number">{backward}</td>'
        f'<td class="number">{_count(row.times) * counted}</td></tr>'
    )


def _chinese_html(model: Model, chinese: str) -> str:
    context, predictions = next_words(model, chinese, _MOST_NEXT_WORDS)
    rows = []
    for found in predictions:
        word = _words(model, found.word)
        if found.word not in _SYMBOLS:
            word = f'<button data-action="{found.word.encode().hex()}">{word}</button>'
        bar = _bar(found.probability, predictions[0].probability)
        rows.append(f"<tr><td>{word}</td>{bar}<td>{''.join(map(_path, found.paths))}</td></tr>")
    return (
        f'<section class="panel"><h4>After {"".join(_words(model, word) for word in context)}</h4>'
        '<p class="about">The word model looks two words back. With no count there it backs off: '
        "it pays a factor and forgets a word.</p>"
        '<table class="entries"><tr><th>Next word</th><th>Probability</th>'
        f"<th>Count and back-off</th></tr>{''.join(rows)}</table>"
        '<p class="about footnote">The order is not quite that of the counts: after backing off, '
        "Kneser-Ney smoothing asks how many different words a run has followed.</p></section>"
    )


def _path(path: Path) -> str:
    words = (_SYMBOLS.get(word, word) for word in path.context)
    where = " ".join(["after", *words]) if path.context else "anywhere"
    seen = f"{_count(path.times)}× {escape(where)}"
    factors = [f"{'back-off ' * (not n)}{factor:.2g}" for n, factor in enumerate(path.backoffs)]
    if path.share < 1:
        seen = f"{'Yours' if path.share == TOP_USAGE_SHARE else 'Built-in'}: {seen}"
        factors.insert(0, f"share {path.share:g}")
    if factors:
        seen += f'<br><span class="about">{" × ".join(factors)} × {_chance(path.stored)}</span>'
    return f"<div>{seen}</div>"


def _words(model: Model, chinese: str) -> str:
    if not chinese or chinese in _SYMBOLS:
        return f'<span class="symbol">{_SYMBOLS.get(chinese, "nothing")}</span>'
    return f'<span class="inline-words">{words_html(model.glossary, chinese)}</span>'


def _bar(value: float, full: float) -> str:
    return f'<td class="bar" style="--share:{value / full:.1%}"><span>{_chance(value)}</span></td>'


def _chance(value: float) -> str:
    return f"{value:.3f}" if value >= 0.001 else f"{value:.0e}"


def _count(count: float) -> str:
    """Counts are fractions where a source has a weight, or a word has several links."""
    return f"{count:,.0f}" if count >= 10 else f"{count:.2g}"
