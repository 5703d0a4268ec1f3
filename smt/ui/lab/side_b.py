"""Compare's side B: the settings that every page shares, or else a syntax method."""

import streamlit as st

from smt.decoding.settings import FROM_CHINESE, METHODS, TREE_METHODS, Settings
from smt.evaluation.sentences import published_scores
from smt.ui import state
from smt.ui.choices import remember, remembered
from smt.ui.names import METHOD_NAMES
from smt.ui.sidebar import settings_sidebar

_PARAMETER = "b_method"
_FAMILIES: dict[str, tuple[str, ...]] = {
    "Words and phrases": (),
    "Syntax, into Chinese": TREE_METHODS,
    "Syntax, into English": FROM_CHINESE,
}
_ABOUT = {
    "tree": "Parses the English, then reorders, inserts and translates by learnt tables.",
    "rules": "Parses the English, then follows written rules and a dictionary.",
    "charniak": "Finds the English trees that fit the Chinese, and lets the parser judge them.",
    "charniak-trigram": "The same trees, judged by a trigram model instead.",
    "word-for-word": "The commonest English for each Chinese word, in Chinese order.",
}


def side_b() -> Settings:
    method = remembered(_PARAMETER, "")
    return Settings(method) if method in _ABOUT else state.current_view().settings


def set_side_b(settings: Settings) -> None:
    remember(_PARAMETER, None if settings.method in METHODS else settings.method)
    if settings.method in METHODS:
        state.set_settings(settings)


def side_b_sidebar() -> None:
    method, names = side_b().method, list(_FAMILIES)
    family = next((name for name in names if method in _FAMILIES[name]), names[0])

    def open_family(name: str) -> None:
        remember(_PARAMETER, next(iter(_FAMILIES[name]), None))

    st.sidebar.html('<div class="heading"><b class="tag b">B</b> Settings of side B</div>')
    shown = state.bound("family", family, open_family, index=names.index(family))
    st.sidebar.selectbox("Kind of method", names, **shown)
    if not (methods := _FAMILIES[family]):
        settings_sidebar()
        return
    scores = {} if state.own_model() else published_scores(method)
    figures = {name: f" :gray[· {one['bleu'][0]:.1f} BLEU]" for name, one in scores.items()}
    st.sidebar.radio(
        "Method",
        methods,
        format_func=lambda name: METHOD_NAMES[name] + figures.get(name, ""),
        **state.bound(
            family, method, lambda name: set_side_b(Settings(name)), index=methods.index(method)
        ),
    )
    st.sidebar.caption(_ABOUT[method])
