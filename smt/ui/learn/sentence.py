"""The class's sentence, which is the other pages' too, and the Chinese that is typed for it."""

from dataclasses import replace
from typing import Any

import streamlit as st

from smt.errors import InputError
from smt.evaluation.sentences import everyday
from smt.settings import MAX_CHARACTERS, Settings
from smt.text.chinese import normalize
from smt.text.english import sentences
from smt.ui import answers, state
from smt.ui.examples import EXAMPLES
from smt.ui.view import LearnView

MOST_TOKENS, MOST_CHINESE = 25, 60  # English words and marks, and Chinese characters
_UNTYPED: dict[str, Any] = {"chinese": "", "reference": "", "symbol": None}


def english_box(label: str = "English") -> None:
    st.text_input(
        label, autocomplete="off", **state.bound("english", state.current_view().text, _take)
    )


def english() -> str:
    """Call it after drawing the boxes, so that a sentence that is refused can be changed."""
    text = state.current_view().text
    found = list(sentences(text[: MAX_CHARACTERS + 1]))
    if not any(token.is_word for tokens in found for token in tokens):
        raise InputError("There are no words to translate. Type an English sentence.")
    if len(found) > 1 or len(found[0]) > MOST_TOKENS or len(text) > MAX_CHARACTERS:
        raise InputError(
            f"This topic takes one English sentence, of up to {MOST_TOKENS} words and marks."
        )
    return text


def chinese_box(label: str, field: str, default: str = "", placeholder: str = "") -> str:
    """What was typed in this field of the view, or else `default`."""
    text = getattr(state.current(LearnView), field).strip() or default
    shown = state.bound(
        field, text, lambda new: state.change(LearnView, **{field: new}, symbol=None)
    )
    st.text_input(label, autocomplete="off", placeholder=placeholder, **shown)
    if len(text) > MOST_CHINESE:
        raise InputError(f"“{label}” has {len(text):,} characters; the limit is {MOST_CHINESE}.")
    if text and not normalize(text).strip():
        raise InputError(f"“{label}” has nothing to score. Type some Chinese.")
    return text


def translation_box(label: str, settings: Settings) -> str:
    """The Chinese that was typed, or else what these settings make of the sentence."""
    if state.current(LearnView).chinese.strip():
        return chinese_box(label, "chinese")
    trace = answers.translation(state.current_model(), english(), settings)
    return chinese_box(label, "chinese", trace.text)


def known_reference() -> str:
    """The model-written one, if the sentence is an example or is in the built-in set."""
    text = state.current_view().text.strip()
    if text in EXAMPLES:
        return EXAMPLES[text].reference
    return next((one.reference for one in everyday() if one.english == text), "")


def forget_stale_chinese() -> None:
    """Chinese that was typed for one sentence goes when another page changes the sentence."""
    text, view = state.current_view().text, state.current(LearnView)
    last_text, last_view = st.session_state.get("learnt", (text, view))
    if last_text != text and last_view == view != replace(view, **_UNTYPED):
        state.change(LearnView, **_UNTYPED)
    st.session_state["learnt"] = text, state.current(LearnView)


def _take(text: str) -> None:
    state.change(LearnView, **_UNTYPED)
    view = state.current_view()
    state.set_view(view.of(text, view.settings))
