"""The controls for a `Settings`. Only those that can change the method's output are live."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from smt.decoding.features import HEADINGS, NOISY_CHANNEL, feature_named
from smt.decoding.moves import MOVES
from smt.evaluation.sentences import published_scores
from smt.methods import DRAFT_METHODS, METHODS, default_weights, live_controls, live_moves
from smt.settings import (
    EXPERIMENTS,
    FOLLOW,
    KEEP,
    LABELS,
    MAX_DISTORTION_LIMIT,
    MAX_STACK_SIZE,
    REJECT,
    Settings,
)
from smt.ui import state
from smt.ui.url import LARGEST_NUMBER

_BASELINE = "greedy"
_STACK_SIZES = (1, 2, 3, 5, 10, 20, 50, 100, MAX_STACK_SIZE)
_HELP = {
    "empty": "Some English words need no Chinese. This is the chance, in each pass, that the "
    "search tries to drop such a word.",
    "usage": "The chance, in each pass, that the search looks only at the Chinese, and tries a "
    "word that often comes next.",
    "fluency": "At 0, only the **translation model** counts: does it mean the same? At 1, only "
    "the **language model** counts: does it sound like Chinese? At 0.5, both count, as tuned.",
    "stack_size": "How many hypotheses each stack keeps. A larger stack is slower, but it loses "
    "fewer good ones.",
    "distortion_limit": "How many words the search may jump over, to translate a later word "
    "first. At 0, the phrases stay in English order.",
    "experiments": "An **experiment** is an empty or usage step. Most of them lower the score at "
    "first. This says what happens then.",
    "seed": "The seed decides which words get an experiment. It matters only when the empty or "
    "usage probability is between 0 and 1.",
}
_FATES = {
    REJECT: "Do not use it. The score never goes down.",
    FOLLOW: "Use it, and repair the words near it. If the result is not better, go back.",
    KEEP: "Use it, and never go back. The result can be worse than greedy.",
}
# Each move's shape before its label. In the label itself, a screen reader would spell it out.
_SHAPES = "".join(
    f":is(.st-key-shown_{move}, .st-key-shown_{move}_on) [data-testid=stWidgetLabel] p::before"
    f'{{content: url("{look.icon}"); display: inline-block; width: 0.8em; margin-right: 0.4em}}'
    for move, look in MOVES.items()
)


def settings_sidebar() -> None:
    """The controls for the settings that every page shares."""
    settings = _settings()
    controls = METHODS[settings.method].controls
    st.html(f"<style>{_SHAPES}</style>")
    with st.sidebar:
        if state.own_model():
            st.badge("Using your own model", icon=":material/person:", color="orange")
        method_radio("method", DRAFT_METHODS, settings.method, _change_method)
        sliders()
        if "experiments" in controls:
            _experiments()
        if "seed" in controls:
            _seed()
        if "without" in controls:
            _moves()
        if "weights" in controls:
            _weights()
        if settings != Settings():
            reset = partial(state.set_settings, Settings())
            st.button("Reset all", on_click=reset, icon=":material/restart_alt:", type="tertiary")


def method_radio(
    key: str, methods: Sequence[str], chosen: str, changed: Callable[[str], None]
) -> None:
    # The published figures are the built-in model's, and say nothing about a visitor's own.
    scores = {} if state.own_model() else published_scores(chosen)
    bleu = {name: scores[name]["bleu"][0] for name in methods if name in scores}
    figures = {name: f" :gray[· {figure:.1f} BLEU]" for name, figure in bleu.items()}
    st.radio(
        "Method :gray[· BLEU on Tatoeba’s test set]" if figures else "Method",
        methods,
        format_func=lambda name: METHODS[name].label + figures.get(name, ""),
        help="BLEU goes from 0 to 100. It shows how close a method is to people's translations. "
        "These figures are for test sentences from Tatoeba, which were not used in training, at "
        "default settings. Compare and Explore use other sentences, so their figures differ.",
        **state.bound(key, chosen, changed, index=methods.index(chosen)),
    )
    about = METHODS[chosen].about
    if chosen in bleu and bleu[chosen] < bleu.get(_BASELINE, 0):
        about += (
            f" **On test sentences it loses to greedy**, "
            f"{bleu[chosen]:.1f} BLEU to {bleu[_BASELINE]:.1f}."
        )
    st.caption(about)


def sliders() -> None:
    """The method's three sliders, in the current container. A page can have them only once."""
    if "stack_size" in METHODS[_settings().method].controls:
        sizes = sorted({*_STACK_SIZES, _settings().stack_size})
        st.select_slider(options=sizes, **_control("stack_size"))
        st.slider(min_value=0, max_value=MAX_DISTORTION_LIMIT, **_control("distortion_limit"))
    else:
        _share_slider("empty")
        _share_slider("usage")
    _share_slider("fluency")


def _share_slider(name: str) -> None:
    st.slider(min_value=0.0, max_value=1.0, step=0.01, **_control(name))


def _experiments() -> None:
    fate = _settings().experiments
    shown = _control("experiments", default=fate)
    shown["label"] = "If an experiment lowers the score"
    with st.container(gap="xsmall"):
        st.segmented_control(
            options=EXPERIMENTS, format_func=str.capitalize, required=True, width="stretch", **shown
        )
        st.caption(_FATES[fate])


def _seed() -> None:
    shown = _control("seed")
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        st.number_input(min_value=-LARGEST_NUMBER, max_value=LARGEST_NUMBER, **shown)
        st.button(
            "New",
            on_click=lambda: _change(seed=random.randrange(10_000)),
            icon=":material/casino:",
            disabled=shown["disabled"],
        )


def _moves() -> None:
    def switch(move: str, on: bool) -> None:
        others = tuple(name for name in _settings().without if name != move)
        _change(without=others if on else (*others, move))

    moves, live = METHODS[_settings().method].moves, live_moves(_settings())
    off = len(moves) - len(live)
    with st.expander(f"Moves ({off} off)" if off else "Moves", key="moves"):
        for move in moves:
            shown = state.bound(f"{move.name}_on", move.name in live, partial(switch, move.name))
            st.toggle(move.label, help=move.explanation, **shown)


def _weights() -> None:
    settings = _settings()
    tuned = _tuned(settings.method)
    weights = tuned | dict(settings.weights)

    def use(new: dict[str, float]) -> None:
        _change(weights=tuple((name, new[name]) for name in tuned if new[name] != tuned[name]))

    def slide(name: str, weight: float) -> None:
        use(weights | {name: weight})

    label = "Weights (changed)" if settings.weights else "Weights"
    panel = st.expander(label, key="weights", on_change="rerun")
    if not panel.open:  # Twenty sliders that nobody sees would slow every rerun.
        return
    with panel.container(horizontal=True, gap="xsmall"):
        st.button("Tuned", on_click=use, args=(tuned,), size="small")
        if NOISY_CHANNEL.keys() == tuned.keys():
            about, noisy = "P(s|t) P(t), and nothing else.", partial(use, NOISY_CHANNEL)
            st.button("Noisy channel", help=about, on_click=noisy, size="small")
    for heading in HEADINGS:
        features = [f for f in map(feature_named, tuned) if f.heading == heading]
        if features:
            panel.markdown(f"**{heading}**")
        for feature in features:
            name = feature.name
            reach = float(math.ceil(max(3, 2 * abs(tuned[name]), abs(weights[name]))))
            panel.slider(
                feature.label,
                -reach,
                reach,
                step=0.01,
                help=f"`{feature.formula}` {feature.explanation}",
                **state.bound(f"{name}_by", weights[name], partial(slide, name)),
            )


def _change_method(method: str) -> None:
    """Changed weights go along only to a method with the same score."""
    same_score = METHODS[method].score == METHODS[_settings().method].score
    _change(method=method, weights=_settings().weights if same_score else ())


def _settings() -> Settings:
    return state.current_view().settings


def _change(**changes: Any) -> None:
    state.set_settings(replace(_settings(), **changes))


def _control(name: str, **default: Any) -> dict[str, Any]:
    """The arguments of the widget for one setting."""
    settings = _settings()
    shown = state.bound(
        name, getattr(settings, name), lambda new: _change(**{name: new}), **default
    )
    is_live = name in live_controls(settings)
    return shown | {"label": LABELS[name], "help": _HELP[name], "disabled": not is_live}


def _tuned(method: str) -> dict[str, float]:
    return default_weights(state.current_model(), method)
