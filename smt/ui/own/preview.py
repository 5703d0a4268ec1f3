"""What was read, as the trainer will see it, and what was left out."""

from html import escape

import streamlit as st

from smt.corpus.files import BROWSER_LIMITS
from smt.corpus.pairs import Corpus
from smt.corpus.skipped import Skipped, summarise
from smt.corpus.usage import UsageText
from smt.display.numbers import counted
from smt.errors import InputError
from smt.jobs.training import MOST_MEGABYTES
from smt.text.chinese import normalize
from smt.ui.markup import plain
from smt.ui.own import inputs

_ROWS, _CHARACTERS = 50, 300


def preview() -> None:
    corpus, usage = inputs.corpus(), inputs.usage()
    if corpus is None:
        _invitation()
    for found in (corpus, usage):
        if isinstance(found, InputError):
            st.error(plain(str(found)), icon=":material/error:")
        elif isinstance(found, Corpus):
            st.html(_corpus_html(found))
            _skipped(found.skipped, "pairs")
        elif isinstance(found, UsageText):
            size = counted(len(found.lines), "line")
            st.html(f'<p class="read"><b>{size} of usage text</b> in {escape(found.name)}.</p>')
            _skipped(found.skipped, "usage")


def _invitation() -> None:
    st.html(
        '<div class="invitation"><p>A pair is an English sentence and its Chinese translation. '
        "<b>Five are enough to see it learn.</b></p><ul>"
        "<li>Either column order, a header or none, and extra columns are fine.</li>"
        "<li>Traditional or Simplified, in UTF-8, UTF-16, Big5 or GB18030.</li>"
        f"<li>Up to {BROWSER_LIMITS.rows:,} rows and {BROWSER_LIMITS.megabytes} MB a file, "
        f"unpacked, and {MOST_MEGABYTES} MB of sentences in all. <code>smt train</code> takes "
        "more.</li>"
        "<li>No other visitor sees your text or your model, and neither is saved to disk.</li>"
        "</ul></div>"
    )
    label = "Try a model-written sample"
    st.button(label, on_click=inputs.use_sample, icon=":material/science:")


def _corpus_html(corpus: Corpus) -> str:
    rows = "".join(
        f"<tr><td>{escape(_cut(english))}</td>"
        f'<td lang="zh-Hant-TW">{escape(normalize(_cut(chinese)))}</td></tr>'
        for english, chinese in corpus.pairs[:_ROWS]
    )
    more = len(corpus.pairs) - _ROWS
    rows += f'<tr><td colspan="2" class="more">and {more:,} more</td></tr>' * (more > 0)
    return (
        f'<p class="read"><b>{counted(len(corpus.pairs), "pair")}</b> in {escape(corpus.name)}. '
        f"<span>{escape(corpus.layout)}.</span></p>"
        f'<div class="preview" tabindex="0"><table>{rows}</table></div>'
    )


def _cut(text: str) -> str:
    return text[:_CHARACTERS] + "…" * (len(text) > _CHARACTERS)


def _skipped(skipped: list[Skipped], kind: str) -> None:
    if not skipped:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.warning("  \n".join(map(plain, summarise(skipped))), icon=":material/rule:")
        st.download_button(
            "List",
            lambda: "".join(f"Line {line}: skipped, {reason}\n" for line, reason in skipped),
            f"skipped-{kind}.txt",
            on_click="ignore",
            icon=":material/download:",
        )
