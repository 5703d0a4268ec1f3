"""The controls for a `Settings`: method, the two chances, seed, moves and weights."""

import math
import random
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from smt.decoding.features import HEADINGS, NOISY_CHANNEL, feature_named
from smt.decoding.moves import MOVES, move_named
from smt.evaluation.sentences import published
from smt.methods import DRAFT_METHODS, METHODS, default_weights, live_moves
from smt.settings import Settings
from smt.ui import state
from smt.ui.url import LARGEST_NUMBER

_CHANCES = {
    "empty": "In each pass, the chance that a word that can mean nothing is offered nothing.",
    "usage": "In each pass, the chance that a word is offered the commonest Chinese word to "
    "follow the one before it. Such offers nearly always lose.",
}
# Each move's shape before its label. In the label itself, a screen reader would spell it out.
_SHAPES = "".join(
    f":is(.st-key-shown_{move}, .st-key-shown_{move}_on) [data-testid=stWidgetLabel] p::before"
    f'{{content: url("{look.icon}"); display: inline-block; width: 0.8em; margin-right: 0.4em}}'
    for move, look in MOVES.items()
)


def settings_sidebar() -> None:
    """The controls for the settings that every page shares."""
    st.html(f"<style>{_SHAPES}</style>")
    with st.sidebar:
        if state.own_model():
            st.badge("Using your own model", icon=":material/person:", color="orange")
        _Controls(state.current_view().settings).show()


@dataclass(frozen=True)
class _Controls:
    settings: Settings

    def show(self) -> None:
        self._method()
        self._chances()
        self._seed()
        if METHODS[self.settings.method].moves:
            self._moves()
        if tuned := _tuned(self.settings.method):
            self._weights(tuned)
        if self.settings != Settings():
            reset = partial(state.set_settings, Settings())
            st.button("Reset all", on_click=reset, icon=":material/restart_alt:", type="tertiary")

    def _change(self, **changes: Any) -> None:
        state.set_settings(replace(self.settings, **changes))

    def _bound(self, name: str) -> dict[str, Any]:
        value = getattr(self.settings, name)
        return state.bound(name, value, lambda new: self._change(**{name: new}))

    def _method(self) -> None:
        method = self.settings.method
        test = published()["sets"]["tatoeba"]
        # The published figures are the built-in model's, and say nothing about a visitor's own.
        scores = {} if state.own_model() else test["systems"]
        bleu = {name: scores[name]["bleu"][0] for name in DRAFT_METHODS if name in scores}

        def choose(new: str) -> None:
            same_score = _tuned(new) == _tuned(method)
            self._change(method=new, weights=self.settings.weights if same_score else ())

        figures = {name: f" :gray[· {figure:.1f} BLEU]" for name, figure in bleu.items()}
        st.radio(
            "Method",
            DRAFT_METHODS,
            format_func=lambda name: METHODS[name].label + figures.get(name, ""),
            help="BLEU, from 0 to 100, measures how well a method matches people's translations "
            "of sentences that training never saw.",
            **state.bound("method", method, choose, index=DRAFT_METHODS.index(method)),
        )
        about = METHODS[method].about
        if method in bleu and bleu[method] < bleu["greedy"]:
            about += (
                f" **On {test['sentences']:,} held-out sentences it loses to greedy**, "
                f"{bleu[method]:.1f} BLEU to {bleu['greedy']:.1f}."
            )
        st.caption(about)

    def _chances(self) -> None:
        for move, about in _CHANCES.items():
            st.slider(
                f"{move_named(move).label} probability",
                0.0,
                1.0,
                step=0.01,
                help=f"{about} An offer is kept only if it raises the score.",
                disabled=move not in live_moves(self.settings),
                **self._bound(move),
            )

    def _seed(self) -> None:
        live = (
            getattr(self.settings, move) for move in _CHANCES if move in live_moves(self.settings)
        )
        idle = not any(0 < chance < 1 for chance in live)
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.number_input(
                "Seed",
                -LARGEST_NUMBER,
                LARGEST_NUMBER,
                help="Decides which words get the two offers. It matters only while a probability "
                "is between 0 and 1.",
                disabled=idle,
                **self._bound("seed"),
            )
            st.button(
                "New",
                on_click=lambda: self._change(seed=random.randrange(10_000)),
                icon=":material/casino:",
                disabled=idle,
            )

    def _moves(self) -> None:
        def switch(move: str, on: bool) -> None:
            others = tuple(name for name in self.settings.without if name != move)
            self._change(without=others if on else (*others, move))

        moves, live = (
            tuple(move.name for move in METHODS[self.settings.method].moves),
            live_moves(self.settings),
        )
        label = "Moves" + f" ({len(moves) - len(live)} off)" * (live != moves)
        with st.expander(label, key="moves"):
            for move in moves:
                shown = state.bound(f"{move}_on", move in live, partial(switch, move))
                st.toggle(move_named(move).label, help=move_named(move).explanation, **shown)

    def _weights(self, tuned: dict[str, float]) -> None:
        weights = tuned | dict(self.settings.weights)

        def use(new: dict[str, float]) -> None:
            self._change(weights=tuple((n, new[n]) for n in tuned if new[n] != tuned[n]))

        def slide(name: str, weight: float) -> None:
            use(weights | {name: weight})

        label = "Weights" + " (changed)" * bool(self.settings.weights)
        panel = st.expander(label, key="weights", on_change="rerun")
        if not panel.open:  # Twenty sliders that nobody sees would slow every rerun.
            return
        with panel.container(horizontal=True, gap="xsmall"):
            st.button("Tuned", on_click=use, args=(tuned,), size="small")
            if self.settings.method == "words":
                about, noisy = "P(s|t) P(t), and nothing else.", partial(use, NOISY_CHANNEL)
                st.button("Noisy channel", help=about, on_click=noisy, size="small")
        for heading in HEADINGS:
            names = [name for name in tuned if feature_named(name).heading == heading]
            if names:
                panel.markdown(f"**{heading}**")
            for name in names:
                reach = float(math.ceil(max(3, 2 * abs(tuned[name]), abs(weights[name]))))
                panel.slider(
                    feature_named(name).label,
                    -reach,
                    reach,
                    step=0.01,
                    help=f"`{feature_named(name).formula}` {feature_named(name).explanation}",
                    **state.bound(f"{name}_by", weights[name], partial(slide, name)),
                )


def _tuned(method: str) -> dict[str, float]:
    return default_weights(state.current_model(), method)
