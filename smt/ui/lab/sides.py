"""Compare's two sides. B is the settings that every page shares; A is a method, or a copy of B."""

from typing import NamedTuple

import streamlit as st

from smt.decoding.decode import weights_for
from smt.decoding.settings import METHODS, MOVES, Settings
from smt.decoding.terms import TERMS
from smt.evaluation.sweep import CHANCES
from smt.ui import state
from smt.ui.lab.choices import write_parameter
from smt.ui.markup import plain
from smt.ui.names import METHOD_NAMES
from smt.ui.view import PARAMETERS, View, read_view

_PREFIX = "a_"  # Side A's URL parameters are the first page's with this in front.
_BASELINE = Settings("greedy")


class Sides(NamedTuple):
    settings: tuple[Settings, Settings]
    names: tuple[str, str]
    share_a_score: bool  # Only then can their model scores be compared.


def choose_sides() -> Sides:
    a, b = _side_a(), state.current_view().settings
    named = {describe(settings): settings for settings in (*map(Settings, METHODS), a)}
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
    st.button("Swap", icon=":material/swap_horiz:", disabled=a == b, on_click=_swap)
    weights_a, weights_b = (weights_for(state.current_model(), side) for side in (a, b))
    return Sides((a, b), (describe(a, b), describe(b, a)), weights_a == weights_b)


def open_trace(english: str, sides: Sides, side: int) -> None:
    st.session_state["sides_left"] = sides.settings
    state.open_translation(english, sides.settings[side])


def restore_side_b() -> None:
    """Opening A's trace made A's settings the shared ones. On the way back, B gets its own."""
    a, b = st.session_state.pop("sides_left", (None, None))
    if state.current_view().settings == a:
        state.set_settings(b)


def describe(settings: Settings, rival: Settings | None = None) -> str:
    """The method, with whatever is not at its default or tells it from a rival of that method."""
    others = [Settings(), *([rival] if rival and rival.method == settings.method else [])]
    moves = MOVES.get(settings.method, ())
    numbers = [name for name in CHANCES if name in settings.moves] + ["seed"] * bool(moves)
    parts = [
        f"{name} {getattr(settings, name)}"
        for name in numbers
        if any(getattr(settings, name) != getattr(other, name) for other in others)
    ]
    parts += [f"no {move}" for move in moves if move in settings.without]
    parts += [f"{TERMS[n].label.lower()} weight {w:g}" for n, w in settings.weights if n in TERMS]
    return METHOD_NAMES[settings.method] + f" ({', '.join(parts)})" * bool(parts)


def _side_a() -> Settings:
    if "side_a" not in st.session_state:
        linked = {
            n: st.query_params[_PREFIX + n] for n in PARAMETERS if _PREFIX + n in st.query_params
        }
        view, problems = read_view({"method": _BASELINE.method} | linked)
        for problem in problems:
            st.toast(plain(f"Side A: {problem}"), duration="long")
        _set_side_a(view.settings)
    a = st.session_state["side_a"]
    written = {} if a == _BASELINE else View(settings=a).parameters() | {"method": a.method}
    for name in PARAMETERS:
        write_parameter(_PREFIX + name, None if name == "text" else written.get(name))
    return a


def _set_side_a(settings: Settings) -> None:
    st.session_state["side_a"] = settings


def _swap() -> None:
    a = st.session_state["side_a"]
    _set_side_a(state.current_view().settings)
    state.set_settings(a)
