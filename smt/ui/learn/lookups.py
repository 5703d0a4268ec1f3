"""Looking inside the visitor's current model."""

import streamlit as st

from smt.display.lookup import next_words_html, translations_html
from smt.resources import ASSETS
from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.own.models import summary_html
from smt.ui.view import LearnView

LONGEST_LOOKUP = 100  # characters


def show_lookups() -> None:
    model = state.current_model()
    st.html(ASSETS / "own.css")
    st.sidebar.markdown("**Your model**" if state.own_model() else "**The built-in model**")
    st.sidebar.html(summary_html(model))
    left, right = st.columns([5, 6], gap="medium")
    with left:
        st.html(translations_html(model, _box("English word or phrase", "lookup")))
    with right:
        label = "Chinese context. Empty it to begin a sentence; click a word to go on"
        clickable(next_words_html(model, _box(label, "context")), "next_words", _go_on)


def _box(label: str, field: str) -> str:
    text = getattr(state.current(LearnView), field)[:LONGEST_LOOKUP]
    shown = state.bound(field, text, lambda new: state.change(LearnView, **{field: new}))
    st.text_input(label, max_chars=LONGEST_LOOKUP, **shown)
    return text


def _go_on(action: str) -> None:
    text = state.current(LearnView).context + bytes.fromhex(action).decode()
    state.change(LearnView, context=text[-LONGEST_LOOKUP:])
