"""Compare's two sides. B is set in the sidebar; A is a method, or a copy of B."""

from typing import NamedTuple

import streamlit as st

from smt.decoding.features import feature_named
from smt.evaluation.sentences import Sentence
from smt.evaluation.sweep import CHANCES
from smt.methods import DRAFT_METHODS, FROM_CHINESE, METHODS, checked, live_moves
from smt.settings import Settings
from smt.syntax.tables import syntax_of
from smt.ui import state
from smt.ui.lab.side_b import set_side_b, side_b
from smt.ui.syntax.entry import open_syntax
from smt.ui.view import CompareView


class Sides(NamedTuple):
    settings: tuple[Settings, Settings]
    names: tuple[str, str]
    share_a_score: bool  # Only then can their model scores be compared.

    @property
    def into_english(self) -> bool:
        return self.settings[0].method in FROM_CHINESE


def choose_sides() -> Sides:
    b = side_b()
    rivals = [m for m in METHODS if (m in FROM_CHINESE) == (b.method in FROM_CHINESE)]
    a = _side_a(rivals)
    named = {describe(settings): settings for settings in (*map(Settings, rivals), a)}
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
    model, names = state.current_model(), (describe(a, b), describe(b, a))
    if a.method in DRAFT_METHODS and b.method in DRAFT_METHODS:
        return Sides((a, b), names, checked(a) == checked(b))
    syntax_of(model)  # A model with no parser is refused before any job begins.
    return Sides((a, b), names, share_a_score=False)


def open_trace(sentence: Sentence, settings: Settings) -> None:
    if settings.method in FROM_CHINESE:
        open_syntax("charniak", "chinese", sentence.reference)
    elif settings.method not in DRAFT_METHODS:
        open_syntax(settings.method, "english", sentence.english)
    else:
        st.session_state["sides_left"] = settings, state.current_view().settings
        state.open_translation(sentence.english, settings)


def restore_side_b() -> None:
    """Opening A's trace made A's settings the shared ones. On the way back, B gets its own."""
    a, b = st.session_state.pop("sides_left", (None, None))
    if state.current_view().settings == a:
        state.set_settings(b)


def describe(settings: Settings, rival: Settings | None = None) -> str:
    """The method, with whatever is not at its default or tells it from a rival of that method."""
    others = [Settings(), *([rival] if rival and rival.method == settings.method else [])]
    moves = [move.name for move in METHODS[settings.method].moves]
    numbers = [name for name in CHANCES if name in live_moves(settings)] + ["seed"] * bool(moves)
    parts = [
        f"{name} {getattr(settings, name)}"
        for name in numbers
        if any(getattr(settings, name) != getattr(other, name) for other in others)
    ]
    parts += [f"no {move}" for move in moves if move in settings.without]
    parts += [f"{feature_named(n).label.lower()} weight {w:g}" for n, w in settings.weights]
    return METHODS[settings.method].label + f" ({', '.join(parts)})" * bool(parts)


def _side_a(rivals: list[str]) -> Settings:
    """If B translates in the other direction, A is that direction's baseline."""
    a = state.current(CompareView).side_a
    if a.method in rivals:
        return a
    return Settings("word-for-word") if rivals[0] in FROM_CHINESE else CompareView().side_a


def _set_side_a(settings: Settings) -> None:
    state.change(CompareView, side_a=settings)


def _swap(a: Settings, b: Settings) -> None:
    _set_side_a(b)
    set_side_b(a)
