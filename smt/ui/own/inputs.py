"""Taking in a visitor's text, and showing what was read and what was left out."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from smt.corpus.files import BROWSER_LIMITS, Skipped, summarise
from smt.corpus.formats import FORMATS
from smt.corpus.pairs import Corpus, UsageText, read_parallel, read_usage
from smt.display.templating import macros
from smt.errors import InputError
from smt.jobs.training import MOST_MEGABYTES
from smt.text.chinese import normalize, script_of
from smt.ui.downloads import download_button
from smt.ui.markup import plain
from smt.ui.own import uploads

type Pairs = Corpus | InputError | None
type Usage = UsageText | InputError | None
_PREVIEW_ROWS = 50
_UPLOADERS = ("pair_file", "english_file", "chinese_file", "usage_file")
_FORMS = ("One file", "Two parallel files", "Paste")
# Model-written.
SAMPLE = """\
The pangolin sleeps in a burrow. = 穿山甲睡在洞穴裡。
The pangolin eats termites. = 穿山甲吃白蟻。
The muntjac eats ferns. = 山羌吃蕨類。
The muntjac sees the pangolin. = 山羌看見穿山甲。
The macaque sees the muntjac. = 獼猴看見山羌。
The macaque sleeps in a tree. = 獼猴睡在樹上。
Termites live in a tree. = 白蟻住在樹上。
The macaque eats guavas. = 獼猴吃芭樂。"""


def inputs(menus: DeltaGenerator) -> tuple[Pairs, Usage]:
    """The pairs are those of the form that is on show. Its choice of columns goes in `menus`."""
    form = st.segmented_control(
        "Form of the pairs",
        _FORMS,
        default=st.session_state.get("own_form", _FORMS[0]),
        required=True,
        key="own_form",
        label_visibility="collapsed",
        width="stretch",
        persist_state="session",
    )
    pairs: Pairs
    if form == _FORMS[0]:
        file = uploads.uploader(f"Pairs as {FORMATS}", "pair_file", BROWSER_LIMITS)
        with menus:
            pairs = uploads.read_columns("own_file", file, BROWSER_LIMITS, need_chinese=True)
    elif form == _FORMS[1]:
        files = [
            uploads.uploader("English, one sentence a line", "english_file", BROWSER_LIMITS),
            uploads.uploader("Chinese, line for line", "chinese_file", BROWSER_LIMITS),
        ]
        pairs = uploads.read_once("own_parallel", read_parallel, files, BROWSER_LIMITS)
    else:
        text = st.text_area(
            "Two spreadsheet columns, or English = Chinese; then Ctrl+Enter",
            st.session_state.get("pasted_pairs", ""),
            key="pasted_pairs",
            height=170,
            persist_state="session",
        )
        file = ("the pasted text", text.encode(errors="replace")) if text.strip() else None
        with menus:
            pairs = uploads.read_columns("own_pasted", file, BROWSER_LIMITS, need_chinese=True)
    label = "Optional: more Chinese text, raw or segmented, for the language model"
    file = uploads.uploader(label, "usage_file", BROWSER_LIMITS)
    return pairs, uploads.read_once("own_usage", read_usage, [file], BROWSER_LIMITS)


def forget() -> None:
    st.session_state["pasted_pairs"] = ""
    for key in _UPLOADERS:
        uploads.empty(key)
    for slot in ("own_file", "own_parallel", "own_pasted"):  # Only one of them is on show.
        uploads.release(slot)


def _use_sample() -> None:
    st.session_state.update(own_form=_FORMS[2], pasted_pairs=SAMPLE)


def preview(corpus: Pairs, usage: Usage) -> None:
    """The Chinese is shown as the trainer will see it."""
    html = macros("own.html")
    if corpus is None:
        st.html(html.invitation(BROWSER_LIMITS, MOST_MEGABYTES))
        st.button("Try a model-written sample", on_click=_use_sample, icon=":material/science:")
    for found in (corpus, usage):
        if isinstance(found, InputError):
            uploads.show_problem(found)
        elif isinstance(found, Corpus):
            script = script_of([pair.chinese for pair in found.pairs])
            first = found.pairs[:_PREVIEW_ROWS]
            st.html(html.corpus(found, [(en, normalize(zh[:999], script)) for en, zh in first]))
            _skipped(found.skipped, "pairs")
        elif isinstance(found, UsageText):
            st.html(html.usage(found))
            _skipped(found.skipped, "usage")


def _skipped(skipped: list[Skipped], kind: str) -> None:
    if not skipped:
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.warning("  \n".join(map(plain, summarise(skipped))), icon=":material/rule:")
        download_button(
            "List",
            lambda: "".join(f"Line {line}: skipped, {reason}\n" for line, reason in skipped),
            f"skipped-{kind}.txt",
            "text/plain",
            icon=":material/download:",
        )
