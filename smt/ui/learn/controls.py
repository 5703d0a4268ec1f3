"""Choosing an alignment model, and stepping through its iterations."""

import streamlit as st

from smt.display.em import ITERATIONS
from smt.training.classroom import Kind

_PLAY_MS = 1100


def controls() -> tuple[Kind, int]:
    number = st.session_state.setdefault("iteration", 1)
    playing = st.session_state["em_playing"] = bool(wait_ms()) and number < ITERATIONS
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        kind = st.segmented_control(
            "Alignment model",
            [kind.value for kind in Kind],
            default=Kind.MODEL_1.value,
            required=True,
            key="alignment_model",
            label_visibility="collapsed",
            persist_state="session",
        )
        with st.container(horizontal=True, gap="xsmall", width="content", wrap=False):
            _button("Back", "chevron_left", number - 1)
            name, symbol = ("Pause", "pause") if playing else ("Play", "play_arrow")
            st.button(name, "play_em", icon=f":material/{symbol}:", type="primary", on_click=_play)
            _button("Next", "chevron_right", number + 1)
        st.slider(
            "Iteration",
            1,
            ITERATIONS,
            number,
            format="Iteration %d",
            key="iteration",
            label_visibility="collapsed",
            persist_state="session",
        )
    return Kind(kind or Kind.MODEL_1), number


def wait_ms() -> int:
    """How long until `advance` is due, or 0 when not playing."""
    return _PLAY_MS if st.session_state.get("em_playing") else 0


def advance() -> None:
    if wait_ms():
        st.session_state["iteration"] = min(ITERATIONS, st.session_state["iteration"] + 1)


def skip_if_unstarted() -> None:
    """After one iteration no alignment is sure, so there would be no phrases to show."""
    if st.session_state.get("iteration", 1) == 1:
        st.session_state["iteration"] = ITERATIONS


def _button(name: str, symbol: str, number: int) -> None:
    st.button(
        name,
        icon=f":material/{symbol}:",
        disabled=not 1 <= number <= ITERATIONS,
        on_click=lambda: st.session_state.update(iteration=number, em_playing=False),
    )


def _play() -> None:
    st.session_state["em_playing"] = not wait_ms()
    if st.session_state["iteration"] == ITERATIONS:
        st.session_state["iteration"] = 1
