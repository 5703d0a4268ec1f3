"""Stepping through one sentence's search. It is a fragment, so a step translates nothing again."""

from functools import partial

import streamlit as st

from smt.model.model import Model
from smt.result import Trace
from smt.ui import state
from smt.ui.charts.convergence import convergence_chart
from smt.ui.clickable import clickable
from smt.ui.translate import details, history
from smt.ui.translate.challenge import challenge_tab
from smt.ui.translate.links import links_html, links_width
from smt.ui.translate.narration import narration_html
from smt.ui.translate.timeline import Moment, moment_at, moments_of, neighbours
from smt.ui.translate.wording import Wording, badge
from smt.ui.view import TABS

KEPT_MS, REJECTED_MS = 2200, 700  # how long Play stays on a step
WIDEST_BESIDE_CHART = 850

_CHART_KEY = (
    '<p class="hint key">Large shapes are kept steps. Small ones are rejected '
    f"{badge('empty')} and {badge('usage')} offers. Click one to go there.</p>"
)
_SCROLL_TO_TABS = (  # a moment later, when the tab has been drawn
    "setTimeout(() => document.querySelector('.st-key-shown_tab')?.scrollIntoView(), 300)"
)
_TAB_NAMES = dict(
    zip(TABS, ("This step", "Candidates", "Swaps", "Passes", "Challenge the decoder"), strict=True)
)
_TABS = {name: tab for tab, name in _TAB_NAMES.items()}


@st.fragment
def player(model: Model, trace: Trace, start: str) -> None:
    """`start` is the visitor's translation that the trace began from, if any."""
    state.follow_url()
    view = state.current_view()
    if view.start != start:  # This changes the trace, which is made outside the fragment.
        st.rerun()
    chosen = min(view.sentence, len(trace.sentences))
    sentence = trace.sentences[chosen - 1]
    wording = Wording(model.glossary, sentence)
    moments = moments_of(sentence)
    now = moment_at(moments, view.step if sentence.passes else None)
    word = min(view.word, len(sentence.tokens))

    if len(trace.sentences) > 1:
        _sentence_picker(model, trace, chosen)
    if sentence.passes:
        with st.container(key="transport", horizontal=True, gap="medium"):
            _controls(wording, moments, now)

    room = links_width(wording, sentence.first.draft, sentence.final.draft)
    beside = bool(sentence.steps) and room <= WIDEST_BESIDE_CHART
    left, right = st.columns([3, 2]) if beside else (st.container(), st.container())
    with left.container(gap=None):
        links = links_html(wording, now, room, word if view.tab == "words" else 0)
        clickable(links, "links", lambda click: state.change_view(word=int(click), tab="words"))
        st.html('<p class="hint key">Click an English word to see its candidates below.</p>')
    if sentence.steps:
        with right.container(gap=None):
            convergence_chart(moments, now, "yours" if wording.began_as_yours else "greedy", _go)
            st.html(_CHART_KEY)

    name = _TAB_NAMES[view.tab]
    shown = state.bound("tab", name, lambda new: state.change_view(tab=_TABS[new]), default=name)
    with st.tabs(list(_TABS), **shown)[TABS.index(view.tab)]:
        match view.tab:
            case "step":
                st.html(details.step_html(wording, now))
            case "words":
                clickable(details.candidates_tab_html(wording, moments, now, word - 1), "word", _go)
            case "swaps":
                clickable(history.swaps_html(wording, moments, now), "swaps", _go)
            case "passes":
                clickable(history.passes_html(wording, moments, now), "passes", _go)
            case "challenge":
                challenge_tab(model, trace.settings, wording, word - 1)
    _reveal(view.tab)


def _reveal(tab: str) -> None:
    """A projector has no room for the tabs, so one that is read by itself is scrolled to."""
    if st.session_state.get("revealed") != tab and tab in ("swaps", "passes", "challenge"):
        st.html(f"<script>/* {tab} */{_SCROLL_TO_TABS}</script>", unsafe_allow_javascript=True)
    st.session_state["revealed"] = tab


def _sentence_picker(model: Model, trace: Trace, chosen: int) -> None:
    def label(number: int) -> str:
        sentence = trace.sentences[number - 1]
        english = Wording(model.glossary, sentence).source(sentence.final.draft)
        return f"Sentence {number} of {len(trace.sentences)}: {english}"

    def choose(number: int) -> None:
        state.change_view(sentence=number, step=None, word=1, mine="", start="")

    st.selectbox(
        "Sentence to step through",
        range(1, len(trace.sentences) + 1),
        format_func=label,
        label_visibility="collapsed",
        **state.bound("sentence", chosen, choose, index=chosen - 1),
    )


def _controls(wording: Wording, moments: list[Moment], now: Moment) -> None:
    view, end = state.current_view(), moments[-1]
    back, forward = neighbours(moments, now, view.walk == "kept")
    playing = st.session_state["playing"] = st.session_state.get("playing") and now is not end

    def play() -> None:
        st.session_state["playing"] = not playing
        if now is end:
            state.change_view(step=0)

    def advance(_: str) -> None:
        if st.session_state["playing"]:
            state.change_view(step=forward)

    with st.container(width="content", gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", width="content", wrap=False):
            _button("First", "first_page", 0, now.number == 0)
            _button("Back", "chevron_left", back, now.number == 0)
            name, symbol = ("Pause", "pause") if playing else ("Play", "play_arrow")
            st.button(name, "play", icon=f":material/{symbol}:", type="primary", on_click=play)
            _button("Next", "chevron_right", forward, now is end)
            _button("Last", "last_page", None, now is end)
        st.toggle(
            "Skip rejected steps",
            **state.bound(
                "walk",
                view.walk == "kept",
                lambda on: state.change_view(walk="kept" if on else "all"),
            ),
        )
    wait = (REJECTED_MS if now.is_rejection else KEPT_MS) if playing else 0
    clickable(narration_html(wording, now), "narration", advance, wait)


def _button(name: str, symbol: str, step: int | None, disabled: bool) -> None:
    st.button(
        name,
        name.lower(),
        icon=f":material/{symbol}:",
        disabled=disabled,
        on_click=partial(_go, step),
    )


def _go(step: int | str | None) -> None:
    st.session_state["playing"] = False
    state.change_view(step=None if step is None else int(step))
