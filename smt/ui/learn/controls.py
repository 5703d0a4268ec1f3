"""Stepping through the iterations of EM, or the rounds of tuning."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from smt.ui import state
from smt.ui.clickable import clickable
from smt.ui.view import LearnView

_PLAY_MS = 1100


@dataclass(frozen=True)
class Stepper:
    field: str  # of `LearnView`
    steps: range
    default: int

    @property
    def number(self) -> int:
        wanted = getattr(state.current(LearnView), self.field)
        return self.default if wanted is None else min(wanted, self.steps[-1])

    @property
    def is_playing(self) -> bool:
        return st.session_state.get("playing") == self

    def controls(self) -> None:
        number, label = self.number, self.field.capitalize()
        with st.container(horizontal=True, gap="xsmall", width="content", wrap=False):
            self._button("Back", "chevron_left", number - 1)
            name, symbol = ("Pause", "pause") if self.is_playing else ("Play", "play_arrow")
            icon = f":material/{symbol}:"
            st.button(name, "play_steps", icon=icon, type="primary", on_click=self._play)
            self._button("Next", "chevron_right", number + 1)
        st.slider(
            label,
            self.steps[0],
            self.steps[-1],
            format=f"{label} %d",
            label_visibility="collapsed",
            **state.bound(self.field, number, self._go),
        )

    def show(self, html: str, on_action: Callable[[str], None] = lambda _: None) -> None:
        """The drawing of this step. While playing, it asks for the next."""

        def act(action: str) -> None:
            if action != "waited":
                on_action(action)
            elif self.is_playing:
                self._go(self.number + 1, keeps_playing=True)

        clickable(html, "learn_board", act, _PLAY_MS if self.is_playing else 0)

    def _button(self, name: str, symbol: str, number: int) -> None:
        icon, disabled = f":material/{symbol}:", number not in self.steps
        st.button(name, icon=icon, disabled=disabled, on_click=self._go, args=(number,))

    def _go(self, number: int, keeps_playing: bool = False) -> None:
        st.session_state["playing"] = self if keeps_playing and number < self.steps[-1] else None
        state.change(LearnView, **{self.field: None if number == self.default else number})

    def _play(self) -> None:
        number = self.steps[0] if self.number == self.steps[-1] else self.number
        self._go(number, keeps_playing=not self.is_playing)
