"""Compare's side B: the settings that every page shares, or else a syntax method."""

import streamlit as st

from smt.evaluation.sentences import published_scores
from smt.methods import DRAFT_METHODS, FROM_CHINESE, METHODS, TREE_METHODS
from smt.settings import Settings
from smt.ui import state
from smt.ui.sidebar import settings_sidebar
from smt.ui.view import CompareView

_FAMILIES: dict[str, tuple[str, ...]] = {
    "Words and phrases": (),
    "Syntax, into Chinese": TREE_METHODS,
    "Syntax, into English": FROM_CHINESE,
}


def side_b() -> Settings:
    method = state.current(CompareView).b_method or ""
    return (
        Settings(method) if method in TREE_METHODS + FROM_CHINESE else state.current_view().settings
    )


def set_side_b(settings: Settings) -> None:
    state.change(
        CompareView, b_method=None if settings.method in DRAFT_METHODS else settings.method
    )
    if settings.method in DRAFT_METHODS:
        state.set_settings(settings)


def side_b_sidebar() -> None:
    method, names = side_b().method, list(_FAMILIES)
    family = next((name for name in names if method in _FAMILIES[name]), names[0])

    def open_family(name: str) -> None:
        state.change(CompareView, b_method=next(iter(_FAMILIES[name]), None))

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
        format_func=lambda name: METHODS[name].label + figures.get(name, ""),
        **state.bound(
            family, method, lambda name: set_side_b(Settings(name)), index=methods.index(method)
        ),
    )
    st.sidebar.caption(METHODS[method].about)
