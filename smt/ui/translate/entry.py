"""The top of the page: the text box, the examples and what they teach, and the downloads."""

import json
from html import escape

import streamlit as st

from smt.display.words import chinese_html
from smt.model.glossary import Glossary
from smt.result import Trace
from smt.settings import Settings
from smt.ui import state
from smt.ui.examples import EXAMPLES
from smt.ui.markup import plain
from smt.ui.translate.handout import handout_html
from smt.ui.view import View

LONGEST_LINE = 90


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


def downloads(glossary: Glossary, trace: Trace) -> None:
    """Each file is made only when it is asked for."""
    st.space("stretch")
    with st.popover("Download", icon=":material/download:", size="small", type="tertiary"):
        st.download_button(
            "Handout (HTML)",
            lambda: handout_html(glossary, trace),
            "handout.html",
            "text/html",
            on_click="ignore",
            width="stretch",
        )
        st.download_button(
            "Trace (JSON)",
            lambda: json.dumps(trace.as_dict(), ensure_ascii=False),
            "trace.json",
            "application/json",
            on_click="ignore",
            width="stretch",
        )


def lesson_html(glossary: Glossary, view: View) -> str:
    example = EXAMPLES.get(view.text)
    if example is None:
        return ""
    holds = view.settings == Settings() and not view.start and not state.own_model()
    return (
        f'<div class="lesson"><p>{escape(example.lesson) * holds}</p>'
        "<span>Reference<small>model-written</small></span>"
        f"{chinese_html(glossary, example.reference, small=True)}</div>"
    )


def _translate(text: str) -> None:
    view = state.current_view()
    state.set_view(View(text, view.settings, walk=view.walk, tab=view.tab))
