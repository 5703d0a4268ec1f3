"""Compare's sides. A is a method, a copy of B or outside translations; B is the shared settings."""

import streamlit as st

from smt.display.lab import Sides, describe, side_heading_html
from smt.evaluation.outside import Outside
from smt.evaluation.sentences import Sentence
from smt.methods import FROM_CHINESE, METHODS, TREE_METHODS, request_for
from smt.settings import Settings
from smt.syntax.tables import syntax_of
from smt.ui import state
from smt.ui.sidebar import method_radio, settings_sidebar
from smt.ui.syntax.entry import open_syntax
from smt.ui.view import CompareView

_FAMILIES: dict[str, tuple[str, ...]] = {
    "Words, phrases, neural": (),  # the settings that every page shares
    "Syntax, into Chinese": TREE_METHODS,
    "Syntax, into English": FROM_CHINESE,
}
_OUTSIDE = {"pasted": "Outside: pasted translations", "file": "Outside: a file of translations"}
_BASELINE_FROM_CHINESE = Settings("word-for-word")


def side_b() -> Settings:
    method = state.current(CompareView).b_method
    if method in TREE_METHODS + FROM_CHINESE:
        return Settings(method)
    return state.current_view().settings


def sides_sidebar() -> None:
    with st.sidebar:
        _side_a_sidebar()
    _side_b_sidebar()


def _side_b_sidebar() -> None:
    method, names = side_b().method, list(_FAMILIES)
    family = next((name for name in names if method in _FAMILIES[name]), names[0])

    def open_family(name: str) -> None:
        state.change(CompareView, b_method=next(iter(_FAMILIES[name]), None))

    st.sidebar.html(side_heading_html(1))
    shown = state.bound("family", family, open_family, index=names.index(family))
    st.sidebar.selectbox("Kind of method", names, label_visibility="collapsed", **shown)
    if not _FAMILIES[family]:
        settings_sidebar()
        return
    with st.sidebar:
        method_radio(family, _FAMILIES[family], method, lambda new: _set_side_b(Settings(new)))


def side_a() -> Settings | None:
    """A method in side B's direction, or `None` for outside translations."""
    view, into_english = state.current(CompareView), METHODS[side_b().method].from_chinese
    if view.a_from:
        return None
    if METHODS[view.side_a.method].from_chinese == into_english:
        return view.side_a
    return _BASELINE_FROM_CHINESE if into_english else CompareView().side_a


def _side_a_sidebar() -> None:
    a, b = side_a(), side_b()
    into_english = METHODS[b.method].from_chinese
    baselines = [Settings(m.name) for m in METHODS.values() if m.from_chinese == into_english]
    changes: dict[str, dict[str, object]] = {
        describe(settings): {"side_a": settings, "a_from": None}
        for settings in (*baselines, a)
        if settings
    }
    changes |= {label: {"a_from": kind} for kind, label in _OUTSIDE.items()}
    chosen = describe(a) if a else _OUTSIDE[str(state.current(CompareView).a_from)]
    shown = state.bound(
        "side_a",
        chosen,
        lambda name: state.change(CompareView, **changes[name]),
        index=list(changes).index(chosen),
    )
    st.html(side_heading_html(0))
    st.selectbox("Side A", list(changes), label_visibility="collapsed", **shown)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Copy B to A",
            icon=":material/push_pin:",
            help="To compare two settings: set one as side B, copy it to A, then set the other.",
            size="small",
            disabled=a == b,
            on_click=_set_side_a,
            args=(b,),
        )
        st.button(
            "Swap",
            icon=":material/swap_vert:",
            size="small",
            disabled=a in (b, None),
            on_click=_swap,
            args=(a, b),
        )


def chosen_sides(outside: Outside | None) -> Sides:
    model, a, b = state.current_model(), side_a(), side_b()
    if any(METHODS[one.method].syntax for one in (a, b) if one):
        syntax_of(model)  # A model with no parser is refused before any job begins.
    elif a:
        of_a, of_b = request_for(model, a), request_for(model, b)
        return Sides(a, b, (of_a.features, of_a.weights) == (of_b.features, of_b.weights))
    first = outside or a
    assert first
    return Sides(first, b, share_a_score=False)


def open_trace(sentence: Sentence, settings: Settings, is_side_a: bool) -> None:
    method = METHODS[settings.method]
    if method.from_chinese:
        open_syntax("charniak", "chinese", sentence.reference)
    elif method.syntax:
        open_syntax(method.name, "english", sentence.english)
    else:
        if is_side_a:  # The first page will put A's settings in the place of B's.
            state.keep_settings_for_return()
        state.open_translation(sentence.english, settings)


def _set_side_a(settings: Settings) -> None:
    state.change(CompareView, side_a=settings, a_from=None)


def _set_side_b(settings: Settings) -> None:
    if METHODS[settings.method].syntax:
        state.change(CompareView, b_method=settings.method)
    else:
        state.change(CompareView, b_method=None)
        state.set_settings(settings)


def _swap(a: Settings, b: Settings) -> None:
    _set_side_a(b)
    _set_side_b(a)
