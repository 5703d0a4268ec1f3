"""The top of the page: the text box, the examples, the switches and the downloads."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from smt.display.convergence import convergence_svg
from smt.display.documents import handout_html
from smt.display.outputs import lesson_html, sentences_html
from smt.display.timeline import moments_of
from smt.display.wording import Wording
from smt.display.words import chinese_html
from smt.model.glossary import Glossary
from smt.result import Trace
from smt.settings import Settings
from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.downloads import download_button
from smt.ui.examples import EXAMPLES
from smt.ui.markup import plain
from smt.ui.translate.attempt import by_sentence, write_attempts

LONGEST_LINE = 90
_PHONETICS = {"pinyin": "Pinyin", "zhuyin": "Zhuyin", "none": "Neither"}


def text_box() -> None:
    """One line, where Enter translates, until the text would no longer fit on it."""
    text = state.current_view().text
    shown = state.bound("text", text, _translate)
    shown["label_visibility"] = "collapsed"
    if len(text) > LONGEST_LINE or "\n" in text:
        st.text_area("English", height=68, **shown)
    else:
        st.text_input(
            "English", placeholder="Type English and press Enter", autocomplete="off", **shown
        )


def example_menus() -> None:
    st.caption("Examples", width="content")
    for group in dict.fromkeys(example.group for example in EXAMPLES.values()):
        st.menu_button(
            group,
            [english for english, example in EXAMPLES.items() if example.group == group],
            key=group,
            format_func=plain,
            size="small",
            on_click=lambda key: _translate(st.session_state[key]),
            args=(group,),
        )


def present_switch() -> None:
    st.toggle("Present", **_bound("present"))


def reading_switch() -> None:
    with st.popover("Reading", icon=":material/text_fields:", size="small", type="tertiary"):
        index = list(_PHONETICS).index(state.current_view().phonetics)
        shown = _bound("phonetics", index=index)
        st.radio("Above each word", _PHONETICS, format_func=_PHONETICS.__getitem__, **shown)
        st.toggle("Meaning below each word", **_bound("glosses"))


def downloads(wording: Wording, trace: Trace) -> None:
    """Each file is made only when it is asked for."""

    def offer(label: str, make: Callable[[], str], name: str, kind: str) -> None:
        download_button(label, lambda: str(make()), name, kind, width=200)

    def as_json() -> str:
        return json.dumps(trace.as_dict(), ensure_ascii=False)

    def chart() -> str:
        return convergence_svg(wording.sentence, moments_of(wording.sentence))

    with st.popover("Download", icon=":material/download:", size="small", type="tertiary"):
        handout = partial(handout_html, wording.glossary, trace)
        offer("Handout (HTML)", handout, "handout.html", "text/html")
        if wording.sentence.steps:
            offer("Chart (SVG)", chart, "chart.svg", "image/svg+xml")
        offer("Trace (JSON)", as_json, "trace.json", "application/json")


def sentence_list(wording: Wording, trace: Trace) -> None:
    html = sentences_html(wording, trace, state.current_view().sentence)
    clickable(html, "sentences", lambda click: _show_sentence(int(click)))


def sentence_menu(wording: Wording, trace: Trace) -> None:
    """The list, where there is room for only one line."""

    def label(number: int) -> str:
        english = wording.source(trace.sentences[number - 1].final.draft)
        return f"{number} of {len(trace.sentences)}: {english}"

    shown = state.current_view().sentence
    st.selectbox(
        "Sentence",
        range(1, len(trace.sentences) + 1),
        format_func=label,
        label_visibility="collapsed",
        **state.bound("sentence", shown, _show_sentence, index=shown - 1),
    )


def example_html(glossary: Glossary) -> str:
    """An example's reference, and its lesson for as long as that holds."""
    view = state.current_view()
    example = EXAMPLES.get(view.text)
    if example is None:
        return ""
    holds = view.settings == Settings() and not view.start and not state.own_model()
    reference = chinese_html(glossary, example.reference, small=True)
    return lesson_html(example.lesson if holds else "", reference)


def _bound(name: str, **default: Any) -> dict[str, Any]:
    value = getattr(state.current_view(), name)
    return state.bound(name, value, lambda new: state.change_view(**{name: new}), **default)


def _show_sentence(number: int) -> None:
    """The visitor's own translations stay with the sentences that they were written for."""
    view = state.current_view()
    mine, start = (
        write_attempts(by_sentence(written, view.sentence), number)
        for written in (view.mine, view.start)
    )
    state.change_view(sentence=number, step=None, word=1, mine=mine, start=start)


def _translate(text: str) -> None:
    view = state.current_view()
    state.set_view(view.of(text, view.settings))
