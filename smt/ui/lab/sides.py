"""Compare's two sides. B is set in the sidebar; A is a method, or a copy of B."""

import streamlit as st

from smt.display.lab import Sides, describe, side_b_heading_html
from smt.evaluation.sentences import Sentence
from smt.methods import FROM_CHINESE, METHODS, TREE_METHODS, request_for
from smt.settings import Settings
from smt.syntax.tables import syntax_of
from smt.ui import state
from smt.ui.sidebar import method_radio, settings_sidebar
from smt.ui.syntax.entry import open_syntax
from smt.ui.view import CompareView

_FAMILIES: dict[str, tuple[str, ...]] = {
    "Words and phrases": (),  # the settings that every page shares
    "Syntax, into Chinese": TREE_METHODS,
    "Syntax, into English": FROM_CHINESE,
}
_BASELINE_FROM_CHINESE = Settings("word-for-word")


def side_b() -> Settings:
    method = state.current(CompareView).b_method
    if method in TREE_METHODS + FROM_CHINESE:
        return Settings(method)
    return state.current_view().settings


def side_b_sidebar() -> None:
    method, names = side_b().method, list(_FAMILIES)
    family = next((name for name in names if method in _FAMILIES[name]), names[0])

    def open_family(name: str) -> None:
        state.change(CompareView, b_method=next(iter(_FAMILIES[name]), None))

    st.sidebar.html(side_b_heading_html())
    shown = state.bound("family", family, open_family, index=names.index(family))
    st.sidebar.selectbox("Kind of method", names, **shown)
    if not _FAMILIES[family]:
        settings_sidebar()
        return
    with st.sidebar:
        method_radio(family, _FAMILIES[family], method, lambda new: _set_side_b(Settings(new)))


def choose_sides() -> Sides:
    b = side_b()
    into_english = METHODS[b.method].from_chinese
    a = state.current(CompareView).side_a
    if METHODS[a.method].from_chinese != into_english:
        a = _BASELINE_FROM_CHINESE if into_english else CompareView().side_a
    baselines = [Settings(m.name) for m in METHODS.values() if m.from_chinese == into_english]
    named = {describe(settings): settings for settings in (*baselines, a)}
    st.selectbox(
        "Side A (B is in the sidebar)",
        list(named),
        **state.bound(
            "side_a",
            describe(a),
            lambda name: _set_side_a(named[name]),
            index=list(named).index(describe(a)),
        ),
    )
    st.button(
        "Copy B to A",
        icon=":material/push_pin:",
        help="To compare two settings: set one in the sidebar, copy it to A, then set the other.",
        disabled=a == b,
        on_click=_set_side_a,
        args=(b,),
    )
    st.button("Swap", icon=":material/swap_horiz:", disabled=a == b, on_click=_swap, args=(a, b))
    model = state.current_model()
    if METHODS[a.method].syntax or METHODS[b.method].syntax:
        syntax_of(model)  # A model with no parser is refused before any job begins.
        return Sides((a, b), share_a_score=False)
    of_a, of_b = request_for(model, a), request_for(model, b)
    return Sides((a, b), (of_a.features, of_a.weights) == (of_b.features, of_b.weights))


def open_trace(sentence: Sentence, settings: Settings) -> None:
    method = METHODS[settings.method]
    if method.from_chinese:
        open_syntax("charniak", "chinese", sentence.reference)
    elif method.syntax:
        open_syntax(method.name, "english", sentence.english)
    else:
        st.session_state["sides_left"] = settings, state.current_view().settings
        state.open_translation(sentence.english, settings)


def restore_side_b() -> None:
    """Opening A's trace made A's settings the shared ones. On the way back, B gets its own."""
    a, b = st.session_state.pop("sides_left", (None, None))
    if state.current_view().settings == a:
        state.set_settings(b)


def _set_side_a(settings: Settings) -> None:
    state.change(CompareView, side_a=settings)


def _set_side_b(settings: Settings) -> None:
    if METHODS[settings.method].syntax:
        state.change(CompareView, b_method=settings.method)
    else:
        state.change(CompareView, b_method=None)
        state.set_settings(settings)


def _swap(a: Settings, b: Settings) -> None:
    _set_side_a(b)
    _set_side_b(a)
